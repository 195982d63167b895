#include "common/device/vendors.h"

#include "common/device/machine.h"
#include "common/text.h"

#include <string.h>

enum { LARGEST_VENDOR_FILE = 4096 };

/* The first text built into the loader at this path that ends so, or NULL. */
static char *loader_text_ending(const char *loader, const char *ending)
{
    g_autoptr(GMappedFile) file = loader ? g_mapped_file_new(loader, FALSE, NULL) : NULL;
    const char *bytes = file ? g_mapped_file_get_contents(file) : NULL;
    const char *text =
        bytes ? memmem(bytes, g_mapped_file_get_length(file), ending, strlen(ending) + 1) : NULL;
    while (text && text > bytes && (unsigned char)text[-1] >= ' ')
        text--;
    return g_strdup(text);
}

bool loader_obeys(const char *loader, const char *variable)
{
    g_autofree char *mention = loader_text_ending(loader, variable);
    return mention != NULL;
}

char *vendors_default_folder(const char *loader)
{
    /* The folder is built into the loader, and conda's and Nix's have their own. */
    g_autofree char *plain = loader_text_ending(loader, "/OpenCL/vendors");
    g_autofree char *slashed = loader_text_ending(loader, "/OpenCL/vendors/");
    const char *text = plain ? plain : slashed ? slashed : SYSTEM_VENDORS;
    char *folder = g_canonicalize_filename(strchr(text, '/'), NULL);
    if (!g_str_equal(folder, SYSTEM_VENDORS))
        return folder;
    g_free(folder);
    return machine_path(SYSTEM_VENDORS);
}

char *vendors_private_folder(const DevicePaths *paths)
{
    return g_build_filename(paths->state, "vendors", NULL);
}

char *vendors_library_in(const char *file)
{
    g_autofree char *text = text_read(file, NULL);
    if (!text || strlen(text) > LARGEST_VENDOR_FILE)
        return NULL;
    char *start = text + strspn(text, " \t\n\"'");
    start[strcspn(start, "\n\"'")] = '\0';
    for (char *c = g_strchomp(start); *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = '?';
    return *start ? g_strdup(start) : NULL;
}

static void add_driver(Drivers *drivers, const char *source, const char *library)
{
    list_add(*drivers, {.source = g_strdup(source), .library = g_strdup(library)});
}

void driver_clear(Driver *driver)
{
    g_free(driver->source);
    g_free(driver->library);
    g_free(driver->written);
    probe_answer_clear(&driver->load);
    probe_answer_clear(&driver->listing);
}

void drivers_clear(Drivers *drivers)
{
    LIST_EACH (driver, *drivers)
        driver_clear(driver);
    g_free(drivers->items);
    *drivers = (Drivers){0};
}

void vendors_add_file(Drivers *drivers, const char *file)
{
    g_autofree char *library = vendors_library_in(file);
    add_driver(drivers, file, library);
}

Drivers vendors_in_folder(const char *folder)
{
    Drivers drivers = {0};
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GSList *files = NULL;
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_str_has_suffix(name, ".icd"))
            files = g_slist_insert_sorted(files, g_build_filename(folder, name, NULL),
                                          (GCompareFunc)strcmp);
    for (GSList *file = files; file; file = file->next)
        vendors_add_file(&drivers, file->data);
    g_slist_free_full(files, g_free);
    return drivers;
}

const char *vendors_setting(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

char *vendors_active_folder(const char *loader)
{
    const char *chosen = vendors_setting("OCL_ICD_VENDORS");
    if (chosen && g_file_test(chosen, G_FILE_TEST_IS_DIR))
        return g_strdup(chosen);
    chosen =
        loader_obeys(loader, "OPENCL_VENDOR_PATH") ? vendors_setting("OPENCL_VENDOR_PATH") : NULL;
    return chosen ? g_strdup(chosen) : vendors_default_folder(loader);
}

static Drivers registered_by_file(const char *loader)
{
    const char *chosen = vendors_setting("OCL_ICD_VENDORS");
    g_autofree char *folder = vendors_active_folder(loader);
    if (!chosen || g_str_equal(chosen, folder))
        return vendors_in_folder(folder);
    Drivers drivers = {0};
    g_autofree char *beside = g_build_filename(folder, chosen, NULL);
    if (!g_str_has_suffix(chosen, ".icd"))
        add_driver(&drivers, "OCL_ICD_VENDORS", chosen);
    else if (!strchr(chosen, '/') && g_file_test(beside, G_FILE_TEST_EXISTS))
        vendors_add_file(&drivers, beside);
    else
        vendors_add_file(&drivers, chosen);
    return drivers;
}

Drivers vendors_registered(const char *loader)
{
    Drivers drivers = registered_by_file(loader);
    const char *listed = vendors_setting("OCL_ICD_FILENAMES");
    g_auto(GStrv) libraries = g_strsplit(listed ? listed : "", ":", -1);
    for (char **library = libraries; *library; library++)
        if (**library)
            add_driver(&drivers, "OCL_ICD_FILENAMES", *library);
    return drivers;
}

Drivers vendors_well_known(void)
{
    static const char *const on_the_search_path[] = {"libnvidia-opencl.so.1", "libamdocl64.so",
                                                     "libRusticlOpenCL.so.1", "libpocl.so.2"};
    Drivers drivers = {0};
    for (size_t i = 0; !g_getenv("CLBOOK_SYSROOT") && i < G_N_ELEMENTS(on_the_search_path); i++)
        add_driver(&drivers, NULL, on_the_search_path[i]);
    g_auto(GStrv) elsewhere =
        machine_glob("{/usr/{lib,lib64,lib/*-linux-gnu,local/lib}/intel-opencl/libigdrcl.so,"
                     "/opt/rocm/{lib,opencl/lib}/libamdocl64.so,"
                     "/usr/local/nvidia/lib64/libnvidia-opencl.so.1}");
    for (char **library = elsewhere; *library; library++)
        add_driver(&drivers, NULL, *library);
    return drivers;
}

char *vendors_file_name(const char *library)
{
    g_autofree char *name = g_path_get_basename(library);
    const char *stem = g_str_has_prefix(name, "lib") ? name + 3 : name;
    return g_strdup_printf("%.*s.icd", (int)strcspn(stem, ".-"), stem);
}

bool vendors_steered_by(const char *variable)
{
    /* These go into reports that students send on, so no prefix is wide enough to take in keys. */
    static const char *const prefixes[] = {"OCL_ICD_",        "OPENCL_",      "POCL_",
                                           "CUDA_VISIBLE_",   "CUDA_DEVICE_", "NVIDIA_VISIBLE_",
                                           "NVIDIA_DRIVER_",  "RUSTICL_",     "MESA_",
                                           "GPU_DEVICE_",     "HSA_",         "HIP_VISIBLE_",
                                           "ROCR_",           "ZE_",          "DRI_PRIME",
                                           "LD_LIBRARY_PATH", "LD_PRELOAD",   "CLBOOK_SYSROOT"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(variable, prefixes[i]))
            return true;
    return false;
}
