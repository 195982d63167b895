#include "grader/course/places.h"
#include "grader/doctor/internal.h"

static DevicePaths workspace_paths(void)
{
    return (DevicePaths){.libexec = places()->libexec, .state = places()->state};
}

static void examine_opencl(Doctor *doctor, bool fix)
{
    find_drivers(doctor);
    g_autofree char *folder = vendors_private_folder(&doctor->paths);
    g_autoptr(GError) error = NULL;
    if (fix && !repair_vendors(doctor, &error))
        add_fault(doctor, "vendors", "cannot-fix", "Nothing was repaired. %s.", error->message);
    doctor->repaired = vendors_in_folder(folder);
    examine_vendors(doctor);
    examine_drivers(doctor);
    examine_hardware(doctor);
    examine_devices(doctor);
    examine_kernels(doctor);
}

DoctorReport doctor_examine(bool fix)
{
    Doctor doctor = {.paths = workspace_paths()};
    examine_tools(&doctor);
    examine_loader(&doctor);
    if (doctor.loader)
        examine_opencl(&doctor, fix);
    g_autoptr(Device) device =
        doctor.report.kernel_ran ? device_choose(&doctor.paths, NULL, NULL) : NULL;
    doctor.report.chosen = device ? g_strdup(device->info.name) : NULL;

    drivers_clear(&doctor.drivers);
    drivers_clear(&doctor.repaired);
    probe_answer_clear(&doctor.together);
    g_free(doctor.loader);
    g_free(doctor.folder);
    return doctor.report;
}

Device *doctor_choose_device(const char *selector, GError **error)
{
    const DevicePaths paths = workspace_paths();
    Device *device = device_choose(&paths, selector, error);
    if (error && g_error_matches(*error, DEVICE_ERROR, DEVICE_ERROR_NONE_LISTED)) {
        g_auto(DoctorReport) report = doctor_examine(false);
        g_autofree char *faults = doctor_report_faults(&report);
        g_autofree char *message = (*error)->message;
        (*error)->message = g_strconcat(message, "\n\n", faults, NULL);
    }
    return device;
}
