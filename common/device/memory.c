#include "common/device/memory.h"

#include "common/device/machine.h"
#include "common/device/probe.h"
#include "common/device/vendors.h"
#include "grader/course/places.h"

#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

static void add_file(GString *state, const char *path)
{
    struct stat file = {0};
    stat(path, &file);
    g_string_append_printf(state, "%s %ju %jd %jd.%ld %d\n", path, (uintmax_t)file.st_ino,
                           (intmax_t)file.st_size, (intmax_t)file.st_ctim.tv_sec,
                           file.st_ctim.tv_nsec, access(path, R_OK));
}

static char *fingerprint(const json_t *files)
{
    g_autofree char *boot = NULL;
    g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL);
    g_autoptr(GString) state = g_string_new(boot);
    g_string_append(state, g_get_host_name());
    for (char **setting = environ; *setting; setting++)
        if (vendors_steered_by(*setting))
            g_string_append_printf(state, "%s\n", *setting);
    g_auto(GStrv) machine = machine_glob("{/dev/{nvidia*,kfd,dxg,dri/render*},/etc/ld.so.cache}");
    for (char **path = machine; *path; path++)
        add_file(state, *path);
    for (size_t i = 0; i < json_array_size(files); i++)
        if (json_is_string(json_array_get(files, i)))
            add_file(state, json_string_value(json_array_get(files, i)));
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, state->str, state->len);
}

static json_t *files_behind(const json_t *survey)
{
    g_autofree char *probe = probe_path();
    g_autofree char *repaired = vendors_private_folder();
    g_autofree char *folder = vendors_default_folder(answer_text(survey, "loader"));
    json_t *files = json_pack("[s s s s* s*]", probe, repaired, folder, g_getenv("OCL_ICD_VENDORS"),
                              g_getenv("OPENCL_VENDOR_PATH"));
    json_array_extend(files, json_object_get(survey, "libraries"));
    size_t i;
    json_t *driver;
    json_array_foreach (json_object_get(survey, "drivers"), i, driver) {
        json_array_append(files, json_object_get(driver, "source"));
        json_array_append(files, json_object_get(driver, "library"));
    }
    return files;
}

static char *memory_path(const char *selector)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_MD5, selector, -1);
    return g_build_filename(places()->state, "devices", name, NULL);
}

json_t *memory_recall(const char *selector)
{
    g_autofree char *path = memory_path(selector);
    json_auto_t *memory = json_load_file(path, 0, NULL);
    if (!memory)
        return NULL;
    g_autofree char *now = fingerprint(json_object_get(memory, "files"));
    if (g_strcmp0(now, answer_text(memory, "fingerprint")) != 0)
        return NULL;
    return json_incref(json_object_get(memory, "device"));
}

void memory_store(const char *selector, const json_t *survey, json_t *device)
{
    json_t *files = files_behind(survey);
    g_autofree char *now = fingerprint(files);
    json_auto_t *memory =
        json_pack("{ss so sO}", "fingerprint", now, "files", files, "device", device);
    g_autofree char *text = json_dumps(memory, 0);
    g_autofree char *path = memory_path(selector);
    g_autofree char *folder = g_path_get_dirname(path);
    if (text && g_mkdir_with_parents(folder, 0777) == 0)
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL);
}
