/* Which loader is really loaded, and where it looks for drivers. */
#include "grader/doctor/exam.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void examine_limits(Exam *exam)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return;
    exam_repair(exam_note(exam, "loader", "address-limit",
                          "Address space is limited to %llu MB. Drivers reserve far more than "
                          "they use, and give -1001 or failed builds under such a limit.",
                          (unsigned long long)limit.rlim_cur >> 20),
                "ulimit -v unlimited");
}

void examine_loader(Exam *exam)
{
    json_auto_t *answer = probe_ask(NULL, "loader");
    exam->loader = g_strdup(answer_text(answer, "path"));
    if (!exam->loader) {
        const char *output = answer_text(answer, "output");
        exam_repair_by_installing(
            exam_fault(exam, "loader", "no-loader",
                       "OpenCL programs cannot start (%s). They need the loader, libOpenCL.so.1, "
                       "which in turn finds the drivers.",
                       output ? output : answer_text(answer, "failure")),
            "opencl");
        return;
    }
    exam->is_ocl_icd = loader_obeys(exam->loader, "OPENCL_VENDOR_PATH");
    const bool is_khronos = loader_obeys(exam->loader, "OCL_ICD_FILENAMES");
    exam->folder = vendors_active_folder(exam->loader);
    exam_ok(exam, "loader", "%s (%s)", exam->loader,
            exam->is_ocl_icd ? "ocl-icd"
            : is_khronos     ? "Khronos's, as in CUDA"
                             : "a vendor's own");
    examine_limits(exam);
}

/* OCL_ICD_VENDORS is set, and is not a folder. */
static void examine_single_choice(Exam *exam, const char *chosen)
{
    const bool exists = g_file_test(chosen, G_FILE_TEST_EXISTS);
    if (exam->is_ocl_icd && (exists || !strpbrk(chosen, "/:"))) {
        exam_ok(exam, "vendors", "only %s, as OCL_ICD_VENDORS says", chosen);
        return;
    }
    const char *fault = exists                ? "is a file, and this loader takes only a folder"
                        : strchr(chosen, ':') ? "is a list, and no loader takes one"
                        : chosen[0] == '~'    ? "holds a ~ that the shell did not expand"
                                              : "does not exist";
    exam_repair(exam_fault(exam, "vendors", "bad-vendors-variable",
                           "OCL_ICD_VENDORS=%s %s. So no vendor file is read.", chosen, fault),
                "unset OCL_ICD_VENDORS");
}

static void examine_folder(Exam *exam)
{
    if (g_file_test(exam->folder, G_FILE_TEST_EXISTS) && access(exam->folder, R_OK | X_OK) != 0) {
        exam_repair(
            exam_fault(exam, "vendors", "unreadable-folder", "You may not read %s.", exam->folder),
            "%schmod a+rx %s", exam_sudo(exam->folder), exam->folder);
        return;
    }
    json_auto_t *drivers = vendors_in_folder(exam->folder);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(drivers); i++) {
        g_autofree char *name =
            g_path_get_basename(answer_text(json_array_get(drivers, i), "source"));
        g_string_append_printf(names, "%s%s", i ? ", " : "", name);
    }
    if (names->len > 0)
        exam_ok(exam, "vendors", "%s: %s", exam->folder, names->str);
    else
        exam_note(exam, "vendors", "no-vendor-files",
                  "The loader reads %s, where there is no .icd file.", exam->folder);
}

void examine_vendors(Exam *exam)
{
    const char *chosen = vendors_setting("OCL_ICD_VENDORS");
    if (chosen && !g_str_equal(chosen, exam->folder))
        examine_single_choice(exam, chosen);
    else
        examine_folder(exam);
    if (json_array_size(exam->repaired) > 0) {
        g_autofree char *folder = vendors_private_folder();
        exam_repair(exam_note(exam, "vendors", "private-folder",
                              "The course uses the drivers that were registered in its own folder. "
                              "For other programs to use them too:"),
                    "export OCL_ICD_VENDORS=%s/", folder);
    }
}
