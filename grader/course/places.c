#include "grader/course/places.h"

/* `start`, or the nearest folder above it, that holds `name`; or NULL. */
static char *folder_that_holds(const char *start, const char *name)
{
    g_autofree char *path = g_build_filename(start, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(start);
    g_autofree char *parent = g_path_get_dirname(start);
    return g_str_equal(parent, start) ? NULL : folder_that_holds(parent, name);
}

/* What CLBOOK_WORKSPACE names; else the workspace that the current folder is in; else the checkout.
 * An installed course is everyone's, so it is no one's workspace. */
static char *find_workspace(const char *home)
{
    const char *chosen = g_getenv("CLBOOK_WORKSPACE");
    if (chosen && *chosen)
        return g_canonicalize_filename(chosen, NULL);
    g_autofree char *here = g_get_current_dir();
    char *workspace = folder_that_holds(here, WORKSPACE_RECORD);
    g_autofree char *marker = g_build_filename(home, "installed", NULL);
    return workspace || g_file_test(marker, G_FILE_TEST_EXISTS) ? workspace : g_strdup(home);
}

const Places *places(void)
{
    static Places found;
    if (!found.home) {
        g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
        g_autofree char *bin = g_path_get_dirname(program);
        found.build = g_path_get_dirname(bin);
        found.libexec = g_build_filename(found.build, "libexec", NULL);
        found.home = folder_that_holds(found.build, "solutions");
        if (!found.home)
            found.home = g_path_get_dirname(found.build);
        found.toolchain = g_build_filename(found.home, ".toolchain", NULL);
        if (!g_file_test(found.toolchain, G_FILE_TEST_IS_DIR))
            g_clear_pointer(&found.toolchain, g_free);
        found.workspace = find_workspace(found.home);
        found.is_outside = !found.workspace;
        if (found.is_outside)
            found.workspace = g_build_filename(g_get_user_cache_dir(), "clbook", NULL);
        found.state = g_build_filename(found.workspace, ".clbook", NULL);
    }
    return &found;
}
