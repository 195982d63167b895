#include "common/device/machine.h"

#include <glob.h>
#include <string.h>

char *machine_path(const char *path)
{
    const char *root = g_getenv("CLBOOK_SYSROOT");
    return g_strconcat(root ? root : "", path, NULL);
}

char **machine_glob(const char *pattern)
{
    g_autofree char *rooted = machine_path(pattern);
    glob_t found;
    char **paths =
        glob(rooted, GLOB_BRACE, NULL, &found) == 0 ? g_strdupv(found.gl_pathv) : g_new0(char *, 1);
    globfree(&found);
    return paths;
}

char **machine_gpu_nodes(void)
{
    return machine_glob("/dev/{nvidia[0-9]*,kfd,dxg,dri/renderD*}");
}

char *machine_text(const char *path)
{
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : g_strdup("");
}

bool machine_is_container(void)
{
    g_auto(GStrv) signs =
        machine_glob("{/.dockerenv,/run/.containerenv,/.singularity.d,/run/secrets/kubernetes.io}");
    return signs[0] != NULL;
}

bool machine_is_wsl(void)
{
    g_autofree char *path = machine_path("/proc/sys/kernel/osrelease");
    g_autofree char *release = machine_text(path);
    return strcasestr(release, "microsoft") != NULL;
}
