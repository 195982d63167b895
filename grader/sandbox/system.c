/* Finds the files that compilers and OpenCL drivers need, wherever they were installed. */
#include "grader/sandbox/view.h"

#include <dlfcn.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* Not all of /etc: root owns its secrets, and so could read them without any privilege. */
static const char SYSTEM_FILES[] =
    "/{usr,bin,sbin,lib,lib32,lib64,opt,sys,nix/store,gnu/store,run/opengl-driver,"
    "etc/{ld.so.cache,ld.so.conf,ld.so.conf.d,alternatives,OpenCL,clang,env.d}}";
static const char PLAIN_DEVICES[] = "/dev/{null,zero,full,random,urandom}";
/* NVIDIA, AMD and Intel, WSL, then Arm and Jetson boards. */
static const char GPU_DEVICES[] = "/dev/{nvidia*,kfd,dri/renderD*,dxg,mali*,nvgpu,nvhost*,nvmap}";
static const char TOOLS[] = "{cc,gcc,clang,as,ld,nm,addr2line,sh}";
static const char TOOLCHAIN_FOLDERS[] = "{bin,lib,lib64,libexec,include,share/pocl}";

static const char *const LIBRARY_VARIABLES[] = {
    "LD_LIBRARY_PATH",    "LIBRARY_PATH",     "CPATH",
    "C_INCLUDE_PATH",     "LD_PRELOAD",       "OCL_ICD_VENDORS",
    "OPENCL_VENDOR_PATH", "OCL_ICD_FILENAMES"};

typedef void Adder(View *view, const char *path);

static void add_matches(View *view, const char *folder, const char *pattern, Adder *add)
{
    g_autoptr(GString) full = g_string_new(NULL);
    for (const char *c = folder; *c; c++)
        g_string_append_printf(full, strchr("\\*?[]{},", *c) ? "\\%c" : "%c", *c);
    g_string_append_printf(full, *folder ? "/%s" : "%s", pattern);
    glob_t found;
    if (glob(full->str, GLOB_BRACE | GLOB_NOSORT, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        add(view, found.gl_pathv[i]);
    globfree(&found);
}

static void add_implied(View *view, const char *path)
{
    view_add(view, path, ACCESS_IMPLIED);
}

static void add_device(View *view, const char *path)
{
    view_add(view, path, ACCESS_DEVICE);
}

bool path_is_system(const char *path)
{
    return path_is_within(path, "/usr") || path_is_within(path, "/lib") ||
           path_is_within(path, "/bin") || path_is_within(path, "/sys");
}

/* Adds the whole conda environment that `folder` is directly in, if it is in one. */
static bool add_conda_environment(View *view, const char *folder)
{
    g_autofree char *prefix = g_canonicalize_filename("..", folder);
    g_autofree char *marker = g_build_filename(prefix, "conda-meta", NULL);
    const bool found = g_file_test(marker, G_FILE_TEST_IS_DIR);
    if (found)
        add_implied(view, prefix);
    return found;
}

static void add_tool(View *view, const char *tool)
{
    add_implied(view, tool);
    g_autofree char *real = realpath(tool, NULL);
    if (!real)
        return;
    g_autofree char *folder = g_path_get_dirname(real);
    g_autofree char *prefix = g_path_get_dirname(folder);
    if (!add_conda_environment(view, folder) && !path_is_system(real) &&
        g_str_has_suffix(folder, "/bin"))
        add_matches(view, prefix, TOOLCHAIN_FOLDERS, add_implied);
}

void view_add_program(View *view, const char *program)
{
    g_autofree char *folder = g_path_get_dirname(program);
    add_implied(view, program);
    add_conda_environment(view, folder);
}

static void add_library(View *view, const char *path);

static void add_vendor_file(View *view, const char *path)
{
    g_autofree char *library = NULL;
    add_implied(view, path);
    if (g_file_get_contents(path, &library, NULL, NULL) && !strstr(library, ".icd"))
        add_library(view, g_strstrip(library));
}

/* `path` is a library, a vendor file, or a folder of either. */
static void add_library(View *view, const char *path)
{
    if (!g_path_is_absolute(path) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    if (g_str_has_suffix(path, ".icd")) {
        add_vendor_file(view, path);
        return;
    }
    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    add_implied(view, path);
    if (is_folder && !path_is_system(path))
        add_matches(view, path, "*.icd", add_vendor_file);
    if (add_conda_environment(view, folder))
        return;
    /* A driver keeps its parts beside it, and PoCL its kernel library in ../share. */
    g_autofree char *prefix = g_path_get_dirname(folder);
    add_implied(view, folder);
    add_matches(view, prefix, "share/pocl", add_implied);
}

static void add_tool_folder(View *view, const char *folder)
{
    if (g_path_is_absolute(folder) && !add_conda_environment(view, folder) &&
        !path_is_system(folder))
        add_matches(view, folder, TOOLS, add_tool);
}

static void add_each(View *view, const char *list, Adder *add)
{
    g_auto(GStrv) paths = g_strsplit(list ? list : "", ":", -1);
    for (char **path = paths; *path; path++)
        add(view, *path);
}

void view_add_system(View *view, char **environment, bool uses_device)
{
    add_matches(view, "", SYSTEM_FILES, add_implied);
    add_matches(view, "", PLAIN_DEVICES, add_device);
    add_each(view, g_environ_getenv(environment, "PATH"), add_tool_folder);
    /* The simulator calls these by their paths, whatever PATH is now. */
    add_tool(view, SIM_CLANG);
    add_tool(view, SIM_LINKER);
    for (size_t i = 0; i < G_N_ELEMENTS(LIBRARY_VARIABLES); i++)
        add_each(view, g_environ_getenv(environment, LIBRARY_VARIABLES[i]), add_library);
    /* The grader's helper programs take their libraries from where the grader took GLib. */
    Dl_info glib;
    if (dladdr(dlsym(RTLD_DEFAULT, "g_free"), &glib))
        add_library(view, glib.dli_fname);
    if (uses_device) {
        add_matches(view, "", GPU_DEVICES, add_device);
        add_matches(view, "/etc/OpenCL/vendors", "*.icd", add_vendor_file);
    }
}
