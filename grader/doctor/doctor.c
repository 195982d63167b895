#include "grader/doctor/doctor.h"

#include "grader/doctor/exam.h"

static void examine_opencl(Exam *exam, bool fix)
{
    find_candidates(exam);
    g_autofree char *folder = vendors_private_folder();
    g_autoptr(GError) error = NULL;
    if (fix && !repair_vendors(exam, &error))
        exam_fault(exam, "vendors", "cannot-fix", "Nothing was repaired. %s.", error->message);
    exam->repaired = vendors_in_folder(folder);
    examine_vendors(exam);
    examine_drivers(exam);
    examine_hardware(exam);
    examine_devices(exam);
    examine_kernels(exam);
}

json_t *doctor_examine(bool fix)
{
    Exam exam = {
        .steps = json_array(),
        .together = json_pack("{s[]}", "environment"),
        .drivers = json_array(),
        .devices = json_array(),
    };
    examine_tools(&exam);
    examine_loader(&exam);
    if (exam.loader)
        examine_opencl(&exam, fix);
    json_t *report =
        json_pack("{si sb so so so}", "format", 1, "kernel_ran", exam.kernel_ran, "steps",
                  exam.steps, "devices", exam.devices, "machine", describe_machine());
    json_decref(exam.together);
    json_decref(exam.drivers);
    json_decref(exam.repaired);
    g_free(exam.loader);
    g_free(exam.folder);
    return report;
}
