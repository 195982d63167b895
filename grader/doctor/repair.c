/* The one thing that the doctor changes: the workspace's own vendors folder. */
#include "grader/doctor/exam.h"

#include <glib/gstdio.h>

static bool would_help(const Exam *exam)
{
    for (size_t i = 0; i < json_array_size(exam->drivers); i++) {
        const json_t *driver = json_array_get(exam->drivers, i);
        if (survey_found_device(driver) && !driver_is_seen(exam, driver))
            return true;
    }
    return false;
}

static bool write_vendor_file(const char *folder, size_t index, const char *library, GError **error)
{
    g_autofree char *name = vendors_file_name(library);
    g_autofree char *file = g_strdup_printf("%s/%02zu-%s", folder, index, name);
    g_autofree char *line = g_strconcat(library, "\n", NULL);
    g_mkdir_with_parents(folder, 0777);
    return g_file_set_contents(file, line, -1, error);
}

bool repair_vendors(const Exam *exam, GError **error)
{
    g_autofree char *folder = vendors_private_folder();
    json_auto_t *old = vendors_in_folder(folder);
    for (size_t i = 0; i < json_array_size(old); i++)
        g_remove(answer_text(json_array_get(old, i), "source"));
    g_rmdir(folder);
    if (!would_help(exam))
        return true;
    size_t i;
    json_t *driver;
    json_array_foreach (exam->drivers, i, driver) {
        const char *library = answer_text(json_object_get(driver, "load"), "path");
        if (survey_found_device(driver) && !write_vendor_file(folder, i, library, error))
            return false;
    }
    return true;
}
