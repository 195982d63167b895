/* Finds OpenCL's real loader, however the program came by it. */
#include "checker/profile/preload/preload.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_loader(const char *path)
{
    return path && strncmp(basename(path), "libOpenCL", strlen("libOpenCL")) == 0;
}

static void *open_library(const char *path, int flags)
{
    return ((__typeof__(dlopen) *)dlsym(RTLD_NEXT, "dlopen"))(path, flags);
}

static int note_loader(struct dl_phdr_info *library, size_t size, void *path)
{
    (void)size;
    if (is_loader(library->dlpi_name))
        *(const char **)path = library->dlpi_name;
    return *(const char **)path != NULL;
}

static void *find(const char *name)
{
    void *function = dlsym(RTLD_NEXT, name);
    if (function)
        return function;
    /* A plug-in, such as a Python module, keeps its libraries to itself. */
    const char *path = "libOpenCL.so.1", *loaded = NULL;
    dl_iterate_phdr(note_loader, (void *)&loaded);
    void *loader = open_library(loaded ? loaded : path, RTLD_LAZY);
    function = loader ? dlsym(loader, name) : NULL;
    if (!function) {
        fprintf(stderr, "clbook profile: the program calls %s, which OpenCL lacks here.\n", name);
        abort();
    }
    return function;
}

void *loader_function(const char *name, void *_Atomic *kept)
{
    if (!*kept)
        *kept = find(name);
    return *kept;
}

__attribute__((noinline)) static void *open_profiler_instead(const char *path, int flags)
{
    Dl_info self;
    void *loader = open_library(path, flags);
    return loader && dladdr((void *)open_profiler_instead, &self)
               ? open_library(self.dli_fname, RTLD_LAZY)
               : loader;
}

/* A program that opens the loader by itself, as OpenCV does, is handed this library instead. Any
 * other call must be a jump, since dlopen searches the folders of whoever it returns to. */
EXPORT void *dlopen(const char *file, int mode)
{
    return is_loader(file) ? open_profiler_instead(file, mode) : open_library(file, mode);
}
