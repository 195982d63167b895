/* The one thing that the doctor changes: the workspace's own vendors folder. */
#include "grader/doctor/internal.h"

#include <glib/gstdio.h>

static bool write_vendor_file(const char *folder, size_t index, const char *library, GError **error)
{
    g_autofree char *name = vendors_file_name(library);
    g_autofree char *file = g_strdup_printf("%s/%02zu-%s", folder, index, name);
    g_autofree char *line = g_strconcat(library, "\n", NULL);
    g_mkdir_with_parents(folder, 0777);
    return g_file_set_contents(file, line, -1, error);
}

bool repair_vendors(const Doctor *doctor, GError **error)
{
    g_autofree char *folder = vendors_private_folder(&doctor->paths);
    g_auto(Drivers) old = vendors_in_folder(folder);
    LIST_EACH (driver, old)
        g_remove(driver->source);
    g_rmdir(folder);
    /* The folder helps only where the loader misses a driver that works. */
    if (!list_find(driver, doctor->drivers,
                   driver_works(driver) && !driver_is_seen(doctor, driver)))
        return true;
    for (size_t i = 0; i < doctor->drivers.count; i++) {
        const Driver *driver = &doctor->drivers.items[i];
        if (driver_works(driver) && !write_vendor_file(folder, i, driver->load.path, error))
            return false;
    }
    return true;
}
