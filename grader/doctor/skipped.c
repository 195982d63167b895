/* Why the loader does not load a driver that works. */
#include "grader/doctor/internal.h"

#include <string.h>

/* How a vendor file differs from the library's name and one line feed, or NULL. */
static const char *oddity(const char *file, const char *library)
{
    g_autofree char *bytes = NULL;
    if (!g_file_get_contents(file, &bytes, NULL, NULL))
        return NULL;
    if (g_str_has_prefix(bytes, library)) {
        const char *rest = bytes + strlen(library);
        if (!*rest || g_str_equal(rest, "\n"))
            return NULL;
    }
    if (g_str_has_prefix(bytes, "\xFF\xFE"))
        return "is saved as UTF-16";
    if (g_str_has_prefix(bytes, "\xEF\xBB\xBF"))
        return "starts with a byte-order mark (BOM)";
    if (strchr(bytes, '\r'))
        return "has Windows line endings (CRLF)";
    if (strpbrk(bytes, "\"'"))
        return "has quotes round the name";
    if (bytes[0] == '\n')
        return "starts with a blank line";
    return strpbrk(bytes, " \t") ? "has spaces round the name" : "holds more than the name";
}

static void repair_by_writing(Step *step, const char *file, const char *library)
{
    g_autofree char *folder = g_path_get_dirname(file);
    const char *sudo = sudo_for(g_file_test(file, G_FILE_TEST_EXISTS) ? file : folder);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        suggest(step, "echo %s | %stee %s", library, sudo, file);
    else
        suggest(step, "%smkdir -p %s && echo %s | %stee %s", sudo, folder, library, sudo, file);
}

static void repair_by_registering(const Doctor *doctor, Step *step, const char *path)
{
    g_autofree char *name = vendors_file_name(path);
    g_autofree char *file = g_build_filename(doctor->folder, name, NULL);
    repair_by_writing(step, file, path);
}

/* The variable that turns the loader away from its usual folder, or NULL. */
static const char *redirection(const Doctor *doctor)
{
    if (vendors_setting("OCL_ICD_VENDORS"))
        return "OCL_ICD_VENDORS";
    return doctor->is_ocl_icd && vendors_setting("OPENCL_VENDOR_PATH") ? "OPENCL_VENDOR_PATH"
                                                                       : NULL;
}

static Step *explain_unread_folder(Doctor *doctor, const char *what, const char *source,
                                   const char *path)
{
    g_autofree char *usual = vendors_default_folder(doctor->loader);
    g_autofree char *folder = g_path_get_dirname(source);
    if (redirection(doctor) && g_str_equal(folder, usual)) {
        Step *step = add_fault(doctor, "driver", "hidden-by-variable",
                               "%s is registered in %s, but %s sends the loader elsewhere.", what,
                               source, redirection(doctor));
        suggest(step, "unset %s", redirection(doctor));
        return step;
    }
    Step *step = add_fault(doctor, "driver", "unread-folder",
                           "%s is registered in %s, a folder that this loader never reads. It "
                           "reads only %s.",
                           what, source, doctor->folder);
    repair_by_registering(doctor, step, path);
    return step;
}

/* The loader was told of the driver, but not in a way that it understands. */
static Step *explain_registered(Doctor *doctor, const Driver *driver, const char *what,
                                const char *path)
{
    const char *source = driver->source;
    const char *written = driver->written;
    const char *odd = oddity(source, written ? written : driver->library);
    Step *step;
    if (written) {
        step = add_fault(doctor, "driver", "not-on-path",
                         "%s names %s, which the dynamic linker cannot find. It lies at %s.",
                         source, written, path);
    } else if (odd) {
        step = add_fault(doctor, "driver", "oddly-saved",
                         "%s %s. The loader takes that for part of the library's name, so it "
                         "misses %s.",
                         source, odd, what);
    } else if (g_str_equal(source, "OCL_ICD_FILENAMES")) {
        step = add_fault(doctor, "driver", "ignored-variable",
                         "%s is registered only through OCL_ICD_FILENAMES, which this loader "
                         "ignores.",
                         what);
    } else if (!doctor->is_ocl_icd && redirection(doctor) &&
               !g_str_has_suffix(doctor->folder, "/") &&
               !has_cause(doctor, "bad-vendors-variable")) {
        step = add_fault(doctor, "driver", "no-trailing-slash",
                         "This loader misses %s, as it needs a / at the end of OCL_ICD_VENDORS.",
                         what);
        suggest(step, "export OCL_ICD_VENDORS=%s/", doctor->folder);
        return step;
    } else {
        return add_fault(doctor, "driver", "not-loaded", "%s works alone, but the loader skips %s.",
                         what, source);
    }
    if (strchr(source, '/'))
        repair_by_writing(step, source, path);
    else
        repair_by_registering(doctor, step, path);
    return step;
}

void explain_skipped(Doctor *doctor, const Driver *driver)
{
    const char *source = driver->source;
    const char *path = driver->load.path;
    const Device *device = &driver->listing.devices.items[0];
    g_autofree char *what = g_strconcat("the driver for ", device->info.name, NULL);
    Step *step;
    if (driver->origin == ORIGIN_REGISTERED) {
        step = explain_registered(doctor, driver, what, path);
    } else if (driver->origin == ORIGIN_UNREAD_FOLDER) {
        step = explain_unread_folder(doctor, what, source, path);
    } else {
        step = source ? add_fault(doctor, "driver", "misnamed-file",
                                  "The loader skips %s, as it reads only names that end in .icd. "
                                  "So it misses %s.",
                                  source, what)
                      : add_fault(doctor, "driver", "not-registered",
                                  "%s is installed (%s) but not registered: no .icd file names it.",
                                  what, path);
        repair_by_registering(doctor, step, path);
    }
    if (driver_is_repaired(doctor, driver))
        step->status = STEP_FIXED;
    else
        suggest(step, FIX_COMMAND);
}
