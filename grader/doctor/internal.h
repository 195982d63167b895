/* What the doctor's parts share. Each adds steps to the report, in the order of the chain. */
#pragma once

#include "common/device/machine.h"
#include "common/device/survey.h"
#include "grader/doctor/doctor.h"

typedef struct {
    DoctorReport report;
    DevicePaths paths;
    char *loader;         /* the path of the libOpenCL in use, or NULL if none loads */
    bool is_ocl_icd;      /* otherwise Khronos's loader, which CUDA ships */
    char *folder;         /* the vendors folder that it reads */
    ProbeAnswer together; /* the listing that an ordinary program gets */
    Drivers drivers;      /* every one that was found anywhere */
    Drivers repaired;     /* those of the workspace's own folder */
} Doctor;

#define FIX_COMMAND "make doctor FIX=1"

extern const char *const step_status_names[];

/* Returns the new step, which is good until the next is added. */
Step *add_step(Doctor *doctor, StepStatus status, const char *link, const char *cause,
               const char *format, ...) G_GNUC_PRINTF(5, 6);
#define add_ok(doctor, link, ...) add_step(doctor, STEP_OK, link, NULL, __VA_ARGS__)
#define add_note(doctor, ...) add_step(doctor, STEP_NOTE, __VA_ARGS__)
#define add_fault(doctor, ...) add_step(doctor, STEP_FAIL, __VA_ARGS__)

/* Adds a command that repairs the step's fault. Each %s is quoted for the shell. */
void suggest(Step *step, const char *command, ...) G_GNUC_PRINTF(2, 3);

/* Adds the command that installs a row of scripts/setup.d/packages on this distribution. */
void suggest_installing(Step *step, const char *row);

/* "sudo " where the user cannot change this path, else "". */
const char *sudo_for(const char *path);

bool has_cause(const Doctor *doctor, const char *cause);

void examine_tools(Doctor *doctor);
void examine_loader(Doctor *doctor);
void find_drivers(Doctor *doctor);
void examine_vendors(Doctor *doctor);
void examine_drivers(Doctor *doctor);
void examine_hardware(Doctor *doctor);
void examine_devices(Doctor *doctor);
void examine_kernels(Doctor *doctor);

/* Says why the loader skips a driver that works, and how to register it. */
void explain_skipped(Doctor *doctor, const Driver *driver);

/* Says why a driver that loads offers no device, if that can be told. */
bool explain_no_device(Doctor *doctor, const Driver *driver);

/* Rewrites the workspace's vendors folder, or removes it where it would not help. */
bool repair_vendors(const Doctor *doctor, GError **error);

bool driver_loads(const Driver *driver);
/* Whether it offers a device when it is loaded alone. */
bool driver_works(const Driver *driver);
/* Whether an ordinary program gets to see this driver's platform. */
bool driver_is_seen(const Doctor *doctor, const Driver *driver);
bool driver_is_repaired(const Doctor *doctor, const Driver *driver);
const char *driver_platform(const Driver *driver);

/* Only what is wrong and how to repair it. The caller frees it. */
char *doctor_report_faults(const DoctorReport *report);
