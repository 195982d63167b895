/* Which loader is really loaded, and where it looks for drivers. */
#include "grader/doctor/internal.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void examine_limits(Doctor *doctor)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return;
    suggest(add_note(doctor, "loader", "address-limit",
                     "Address space is limited to %llu MB. Drivers reserve far more than "
                     "they use, and give -1001 or failed builds under such a limit.",
                     (unsigned long long)limit.rlim_cur >> 20),
            "ulimit -v unlimited");
}

void examine_loader(Doctor *doctor)
{
    g_auto(ProbeAnswer) answer = probe_ask(&doctor->paths, "loader", NULL);
    doctor->loader = g_strdup(answer.path);
    if (!doctor->loader) {
        suggest_installing(
            add_fault(doctor, "loader", "no-loader",
                      "OpenCL programs cannot start (%s). They need the loader, libOpenCL.so.1, "
                      "which in turn finds the drivers.",
                      answer.output ? answer.output : answer.failure),
            "opencl");
        return;
    }
    doctor->is_ocl_icd = loader_obeys(doctor->loader, "OPENCL_VENDOR_PATH");
    const bool is_khronos = loader_obeys(doctor->loader, "OCL_ICD_FILENAMES");
    doctor->folder = vendors_active_folder(doctor->loader);
    add_ok(doctor, "loader", "%s (%s)", doctor->loader,
           doctor->is_ocl_icd ? "ocl-icd"
           : is_khronos       ? "Khronos's, as in CUDA"
                              : "a vendor's own");
    examine_limits(doctor);
}

/* OCL_ICD_VENDORS is set, and is not a folder. */
static void examine_single_choice(Doctor *doctor, const char *chosen)
{
    const bool exists = g_file_test(chosen, G_FILE_TEST_EXISTS);
    if (doctor->is_ocl_icd && (exists || !strpbrk(chosen, "/:"))) {
        add_ok(doctor, "vendors", "only %s, as OCL_ICD_VENDORS says", chosen);
        return;
    }
    const char *fault = exists                ? "is a file, and this loader takes only a folder"
                        : strchr(chosen, ':') ? "is a list, and no loader takes one"
                        : chosen[0] == '~'    ? "holds a ~ that the shell did not expand"
                                              : "does not exist";
    suggest(add_fault(doctor, "vendors", "bad-vendors-variable",
                      "OCL_ICD_VENDORS=%s %s. So no vendor file is read.", chosen, fault),
            "unset OCL_ICD_VENDORS");
}

static void examine_folder(Doctor *doctor)
{
    if (g_file_test(doctor->folder, G_FILE_TEST_EXISTS) &&
        access(doctor->folder, R_OK | X_OK) != 0) {
        suggest(add_fault(doctor, "vendors", "unreadable-folder", "You may not read %s.",
                          doctor->folder),
                "%schmod a+rx %s", sudo_for(doctor->folder), doctor->folder);
        return;
    }
    g_auto(Drivers) drivers = vendors_in_folder(doctor->folder);
    g_autoptr(GString) names = g_string_new(NULL);
    LIST_EACH (driver, drivers) {
        g_autofree char *name = g_path_get_basename(driver->source);
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
    }
    if (names->len > 0)
        add_ok(doctor, "vendors", "%s: %s", doctor->folder, names->str);
    else
        add_note(doctor, "vendors", "no-vendor-files",
                 "The loader reads %s, where there is no .icd file.", doctor->folder);
}

void examine_vendors(Doctor *doctor)
{
    const char *chosen = vendors_setting("OCL_ICD_VENDORS");
    if (chosen && !g_str_equal(chosen, doctor->folder))
        examine_single_choice(doctor, chosen);
    else
        examine_folder(doctor);
    if (doctor->repaired.count > 0) {
        g_autofree char *folder = vendors_private_folder(&doctor->paths);
        suggest(add_note(doctor, "vendors", "private-folder",
                         "The course uses the drivers that were registered in its own folder. "
                         "For other programs to use them too:"),
                "export OCL_ICD_VENDORS=%s/", folder);
    }
}
