/* Finds every driver that is on the machine, registered or not, and tries each alone.
 *
 * Besides the members of vendors.h and survey.h, a candidate has:
 *   "place"    how it was found: "registered", "misnamed", "stray" or "unregistered"
 *   "load"     the probe's answer to loading it
 *   "written"  the name as it was registered, where the library turned out to lie elsewhere */
#include "grader/doctor/exam.h"

#include <stdlib.h>
#include <string.h>

static void add_all(json_t *candidates, json_t *drivers, const char *place)
{
    for (size_t i = 0; i < json_array_size(drivers); i++)
        json_object_set_new(json_array_get(drivers, i), "place", json_string(place));
    json_array_extend(candidates, drivers);
    json_decref(drivers);
}

static void add_neighbours(json_t *candidates, const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    json_t *misnamed = json_array();
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            add_all(candidates, vendors_in_folder(path), "stray");
        else if (!g_str_has_suffix(name, ".icd"))
            vendors_add_file(misnamed, path);
    }
    add_all(candidates, misnamed, "misnamed");
}

static void add_strays(json_t *candidates, const char *loader)
{
    static const char *const variables[] = {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_auto(GStrv) folders =
            g_strsplit(g_getenv(variables[i]) ? g_getenv(variables[i]) : "", ":", -1);
        for (char **folder = folders; *folder; folder++)
            add_all(candidates, vendors_in_folder(*folder), "stray");
    }
    g_autofree char *usual = vendors_default_folder(loader);
    add_all(candidates, vendors_in_folder(usual), "stray");
    g_auto(GStrv) folders = machine_glob(
        "{/etc,/usr/etc,/usr/share,/usr/local/etc,/opt/*/etc}/[Oo]pen[Cc][Ll]{/[Vv]endor*,}");
    for (char **folder = folders; *folder; folder++)
        add_all(candidates, vendors_in_folder(*folder), "stray");
    if (vendors_setting("CONDA_PREFIX")) {
        g_autofree char *conda = g_strconcat(g_getenv("CONDA_PREFIX"), SYSTEM_VENDORS, NULL);
        add_all(candidates, vendors_in_folder(conda), "stray");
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

static void try_loading(json_t *driver)
{
    const char *library = answer_text(driver, "library");
    const char *source = answer_text(driver, "source");
    json_t *load = probe_ask(NULL, "load", library);
    json_object_set_new(driver, "load", load);
    if (!source || !answer_text(load, "failure") || answer_text(load, "ending") ||
        (strchr(library, '/') && g_file_test(library, G_FILE_TEST_EXISTS)))
        return;
    g_autofree char *found = search_for(library, source);
    if (!found)
        return;
    json_object_set_new(driver, "written", json_string(library));
    json_object_set_new(driver, "library", json_string(found));
    json_object_set_new(driver, "load", probe_ask(NULL, "load", found));
}

static bool is_new(const json_t *driver, GHashTable *seen)
{
    const char *path = answer_text(json_object_get(driver, "load"), "path");
    char *real = path ? realpath(path, NULL) : NULL;
    return !real || g_hash_table_add(seen, real);
}

void find_candidates(Exam *exam)
{
    json_auto_t *found = json_array();
    add_all(found, vendors_registered(exam->loader), "registered");
    add_neighbours(found, exam->folder);
    add_strays(found, exam->loader);
    add_all(found, vendors_well_known(), "unregistered");

    g_autoptr(GHashTable) libraries = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    json_auto_t *to_list = json_pack("[O]", exam->together);
    size_t i;
    json_t *driver;
    json_array_foreach (found, i, driver) {
        const char *source = answer_text(driver, "source");
        if (source && strchr(source, '/') && !g_hash_table_add(files, (char *)source))
            continue;
        if (answer_text(driver, "library"))
            try_loading(driver);
        const bool loads = answer_text(driver, "library") &&
                           !answer_text(json_object_get(driver, "load"), "failure");
        /* Of what nobody asked the loader to load, only a driver that is really there matters. */
        if (loads ? !is_new(driver, libraries)
                  : !g_str_equal(answer_text(driver, "place"), "registered"))
            continue;
        json_array_append(exam->drivers, driver);
        if (loads)
            json_array_append(to_list, driver);
    }
    survey_each(to_list);
}

const char *driver_platform(const json_t *driver)
{
    const json_t *platforms = json_object_get(json_object_get(driver, "listing"), "platforms");
    return answer_text(json_array_get(platforms, 0), "name");
}

bool driver_is_seen(const Exam *exam, const json_t *driver)
{
    const json_t *listing = json_object_get(exam->together, "listing");
    const json_t *device = json_array_get(survey_devices_of(driver), 0);
    if (device)
        return survey_holds(listing, device);
    size_t i;
    json_t *platform;
    json_array_foreach (json_object_get(listing, "platforms"), i, platform)
        if (g_strcmp0(answer_text(platform, "name"), driver_platform(driver)) == 0)
            return true;
    return false;
}

bool driver_is_repaired(const Exam *exam, const json_t *driver)
{
    const char *path = answer_text(json_object_get(driver, "load"), "path");
    size_t i;
    json_t *repaired;
    json_array_foreach (exam->repaired, i, repaired)
        if (path && g_strcmp0(answer_text(repaired, "library"), path) == 0)
            return true;
    return false;
}
