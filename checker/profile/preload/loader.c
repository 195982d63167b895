/* Puts the profiler between a program and OpenCL's loader, however the program came by that. */
#include "checker/profile/preload/preload.h"

#include <link.h>
#include <pthread.h>
#include <string.h>

static const cl_icd_dispatch *profiler;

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

static void find_loader(void)
{
    cl_icd_dispatch table = {0};
    dispatch_fill(&table, RTLD_NEXT);
    /* A plug-in, such as a Python module, keeps its libraries to itself. */
    const char *loaded = NULL;
    dl_iterate_phdr(note_loader, (void *)&loaded);
    void *loader = open_library(loaded ? loaded : "libOpenCL.so.1", RTLD_LAZY);
    if (loader)
        dispatch_fill(&table, loader);
    profiler = profiler_over(&table);
}

static const cl_icd_dispatch *dispatch_table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_loader);
    return profiler;
}

DEFINE_TRAMPOLINES()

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
__attribute__((visibility("default"))) void *dlopen(const char *file, int mode)
{
    return is_loader(file) ? open_profiler_instead(file, mode) : open_library(file, mode);
}
