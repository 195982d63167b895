/* Finds every driver that is on the machine, registered or not, and tries each alone. */
#include "grader/doctor/internal.h"

#include <stdlib.h>

static void add_all(Drivers *found, Drivers drivers, Origin origin)
{
    LIST_EACH (driver, drivers)
        list_add(*found, *driver)->origin = origin;
    g_free(drivers.items);
}

static void add_neighbours(Drivers *found, const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    Drivers misnamed = {0};
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            add_all(found, vendors_in_folder(path), ORIGIN_UNREAD_FOLDER);
        else if (!g_str_has_suffix(name, ".icd"))
            vendors_add_file(&misnamed, path);
    }
    add_all(found, misnamed, ORIGIN_MISNAMED);
}

static void add_unread_folders(Drivers *found, const char *loader)
{
    static const char *const variables[] = {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_auto(GStrv) folders =
            g_strsplit(g_getenv(variables[i]) ? g_getenv(variables[i]) : "", ":", -1);
        for (char **folder = folders; *folder; folder++)
            add_all(found, vendors_in_folder(*folder), ORIGIN_UNREAD_FOLDER);
    }
    g_autofree char *usual = vendors_default_folder(loader);
    add_all(found, vendors_in_folder(usual), ORIGIN_UNREAD_FOLDER);
    g_auto(GStrv) folders = machine_glob(
        "{/etc,/usr/etc,/usr/share,/usr/local/etc,/opt/*/etc}/[Oo]pen[Cc][Ll]{/[Vv]endor*,}");
    for (char **folder = folders; *folder; folder++)
        add_all(found, vendors_in_folder(*folder), ORIGIN_UNREAD_FOLDER);
    if (vendors_setting("CONDA_PREFIX")) {
        g_autofree char *conda = g_strconcat(g_getenv("CONDA_PREFIX"), SYSTEM_VENDORS, NULL);
        add_all(found, vendors_in_folder(conda), ORIGIN_UNREAD_FOLDER);
    }
}

/* Vendors install into folders of their own, and register only the library's name. */
static char *search_for(const char *library, const char *source)
{
    g_autofree char *name = g_path_get_basename(library);
    g_autofree char *folder = g_path_get_dirname(source);
    g_autofree char *beside =
        g_canonicalize_filename(name, g_path_is_absolute(folder) ? folder : "/");
    if (g_file_test(beside, G_FILE_TEST_IS_REGULAR) && !g_str_equal(beside, source))
        return g_steal_pointer(&beside);
    g_auto(GStrv) folders = machine_glob(
        "{/opt/{*,*/*,*/*/*}/lib{,64},/usr/local/{,*/}lib{,64},/usr/lib{,64}/{*,*/*}}/");
    for (char **place = folders; *place; place++) {
        g_autofree char *path = g_build_filename(*place, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static void try_loading(const Doctor *doctor, Driver *driver)
{
    const char *library = driver->library;
    driver->load = probe_ask(&doctor->paths, "load", library);
    if (!driver->source || !driver->load.failure || driver->load.ending != PROBE_ANSWERED ||
        (strchr(library, '/') && g_file_test(library, G_FILE_TEST_EXISTS)))
        return;
    char *found = search_for(library, driver->source);
    if (!found)
        return;
    driver->written = driver->library;
    driver->library = found;
    probe_answer_clear(&driver->load);
    driver->load = probe_ask(&doctor->paths, "load", found);
}

static bool is_new(const Driver *driver, GHashTable *libraries)
{
    char *real = realpath(driver->load.path, NULL);
    return !real || g_hash_table_add(libraries, real);
}

void find_drivers(Doctor *doctor)
{
    Drivers found = {0};
    add_all(&found, vendors_registered(doctor->loader), ORIGIN_REGISTERED);
    add_neighbours(&found, doctor->folder);
    add_unread_folders(&found, doctor->loader);
    add_all(&found, vendors_well_known(), ORIGIN_UNREGISTERED);

    g_autoptr(GHashTable) libraries = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LIST_EACH (driver, found) {
        const char *source = driver->source;
        const bool is_repeat =
            source && strchr(source, '/') && !g_hash_table_add(files, g_strdup(source));
        if (!is_repeat && driver->library)
            try_loading(doctor, driver);
        /* Of what nobody asked the loader to load, only a driver that is really there matters. */
        if (!is_repeat && (driver_loads(driver) ? is_new(driver, libraries)
                                                : driver->origin == ORIGIN_REGISTERED))
            list_add(doctor->drivers, *driver);
        else
            driver_clear(driver);
    }
    g_free(found.items);
    survey_each(&doctor->paths, doctor->drivers, &doctor->together);
}

bool driver_loads(const Driver *driver)
{
    return driver->load.path && !driver->load.failure;
}

bool driver_works(const Driver *driver)
{
    return driver->listing.devices.count > 0;
}

const char *driver_platform(const Driver *driver)
{
    return driver->listing.platforms.count > 0 ? driver->listing.platforms.items[0] : NULL;
}

bool driver_is_seen(const Doctor *doctor, const Driver *driver)
{
    if (driver_works(driver))
        return devices_include(doctor->together.devices, &driver->listing.devices.items[0]);
    return list_find(platform, doctor->together.platforms,
                     g_strcmp0(*platform, driver_platform(driver)) == 0);
}

bool driver_is_repaired(const Doctor *doctor, const Driver *driver)
{
    return list_find(repaired, doctor->repaired,
                     driver->load.path && g_strcmp0(repaired->library, driver->load.path) == 0);
}
