/* Why the loader does not load a driver that works. */
#include "grader/doctor/exam.h"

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

static void repair_by_writing(json_t *line, const char *file, const char *library)
{
    g_autofree char *folder = g_path_get_dirname(file);
    const char *sudo = exam_sudo(g_file_test(file, G_FILE_TEST_EXISTS) ? file : folder);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        exam_repair(line, "echo %s | %stee %s", library, sudo, file);
    else
        exam_repair(line, "%smkdir -p %s && echo %s | %stee %s", sudo, folder, library, sudo, file);
}

static void repair_by_registering(const Exam *exam, json_t *line, const char *path)
{
    g_autofree char *name = vendors_file_name(path);
    g_autofree char *file = g_build_filename(exam->folder, name, NULL);
    repair_by_writing(line, file, path);
}

/* The variable that turns the loader away from its usual folder, or NULL. */
static const char *redirection(const Exam *exam)
{
    if (vendors_setting("OCL_ICD_VENDORS"))
        return "OCL_ICD_VENDORS";
    return exam->is_ocl_icd && vendors_setting("OPENCL_VENDOR_PATH") ? "OPENCL_VENDOR_PATH" : NULL;
}

static json_t *explain_stray(Exam *exam, const char *what, const char *source, const char *path)
{
    g_autofree char *usual = vendors_default_folder(exam->loader);
    g_autofree char *folder = g_path_get_dirname(source);
    if (redirection(exam) && g_str_equal(folder, usual)) {
        json_t *line = exam_fault(exam, "driver", "hidden-by-variable",
                                  "%s is registered in %s, but %s sends the loader elsewhere.",
                                  what, source, redirection(exam));
        exam_repair(line, "unset %s", redirection(exam));
        return line;
    }
    json_t *line = exam_fault(exam, "driver", "unread-folder",
                              "%s is registered in %s, a folder that this loader never reads. It "
                              "reads only %s.",
                              what, source, exam->folder);
    repair_by_registering(exam, line, path);
    return line;
}

/* The loader was told of the driver, but not in a way that it understands. */
static json_t *explain_registered(Exam *exam, const json_t *driver, const char *what,
                                  const char *path)
{
    const char *source = answer_text(driver, "source");
    const char *written = answer_text(driver, "written");
    const char *odd = oddity(source, written ? written : answer_text(driver, "library"));
    json_t *line;
    if (written) {
        line = exam_fault(exam, "driver", "not-on-path",
                          "%s names %s, which the dynamic linker cannot find. It lies at %s.",
                          source, written, path);
    } else if (odd) {
        line = exam_fault(exam, "driver", "oddly-saved",
                          "%s %s. The loader takes that for part of the library's name, so it "
                          "misses %s.",
                          source, odd, what);
    } else if (g_str_equal(source, "OCL_ICD_FILENAMES")) {
        line = exam_fault(exam, "driver", "ignored-variable",
                          "%s is registered only through OCL_ICD_FILENAMES, which this loader "
                          "ignores.",
                          what);
    } else if (!exam->is_ocl_icd && redirection(exam) && !g_str_has_suffix(exam->folder, "/") &&
               !exam_found(exam, "bad-vendors-variable")) {
        line = exam_fault(exam, "driver", "no-trailing-slash",
                          "This loader misses %s, as it needs a / at the end of OCL_ICD_VENDORS.",
                          what);
        exam_repair(line, "export OCL_ICD_VENDORS=%s/", exam->folder);
        return line;
    } else {
        return exam_fault(exam, "driver", "not-loaded", "%s works alone, but the loader skips %s.",
                          what, source);
    }
    if (strchr(source, '/'))
        repair_by_writing(line, source, path);
    else
        repair_by_registering(exam, line, path);
    return line;
}

void explain_hidden(Exam *exam, const json_t *driver)
{
    const char *place = answer_text(driver, "place");
    const char *source = answer_text(driver, "source");
    const char *path = answer_text(json_object_get(driver, "load"), "path");
    const json_t *device = json_array_get(survey_devices_of(driver), 0);
    g_autofree char *what = g_strconcat("the driver for ", answer_text(device, "name"), NULL);
    json_t *line;
    if (g_str_equal(place, "registered")) {
        line = explain_registered(exam, driver, what, path);
    } else if (g_str_equal(place, "stray")) {
        line = explain_stray(exam, what, source, path);
    } else {
        line = source
                   ? exam_fault(exam, "driver", "misnamed-file",
                                "The loader skips %s, as it reads only names that end in .icd. "
                                "So it misses %s.",
                                source, what)
                   : exam_fault(exam, "driver", "not-registered",
                                "%s is installed (%s) but not registered: no .icd file names it.",
                                what, path);
        repair_by_registering(exam, line, path);
    }
    if (driver_is_repaired(exam, driver))
        json_object_set_new(line, "status", json_string("fixed"));
    else
        exam_repair(line, FIX_COMMAND);
}
