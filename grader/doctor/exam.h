/* What the doctor's steps share. Each step adds lines to the report, in the order of the chain. */
#pragma once

#include "common/device/machine.h"
#include "common/device/probe.h"
#include "common/device/survey.h"
#include "common/device/vendors.h"

typedef struct {
    json_t *steps;
    char *loader;     /* the path of the libOpenCL in use, or NULL if none loads */
    bool is_ocl_icd;  /* otherwise Khronos's loader, which CUDA ships */
    char *folder;     /* the vendors folder that it reads */
    json_t *together; /* what an ordinary program sees: a driver entry with its "listing" */
    json_t *drivers;  /* every driver that was found anywhere; see candidates.c */
    json_t *repaired; /* the drivers of the workspace's own folder */
    json_t *devices;  /* those that the course can reach */
    bool kernel_ran;
} Exam;

#define FIX_COMMAND "make doctor FIX=1"

/* Each returns the new line, which the exam owns. `cause` is a fixed name for the kind of fault. */
json_t *exam_ok(Exam *exam, const char *step, const char *format, ...) G_GNUC_PRINTF(3, 4);
json_t *exam_note(Exam *exam, const char *step, const char *cause, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
json_t *exam_fault(Exam *exam, const char *step, const char *cause, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Adds a command that repairs the line's fault. Each %s is quoted for the shell. */
void exam_repair(json_t *line, const char *command, ...) G_GNUC_PRINTF(2, 3);

/* Adds the command that installs a row of scripts/setup.d/packages on this distribution. */
void exam_repair_by_installing(json_t *line, const char *row);

/* "sudo " where the user cannot change this path, else "". */
const char *exam_sudo(const char *path);

bool exam_found(const Exam *exam, const char *cause);

void examine_tools(Exam *exam);
void examine_loader(Exam *exam);
void find_candidates(Exam *exam);
void examine_vendors(Exam *exam);
void examine_drivers(Exam *exam);
void examine_hardware(Exam *exam);
void examine_devices(Exam *exam);
void examine_kernels(Exam *exam);

/* Says why a driver that works is not loaded by the loader, and how to register it. */
void explain_hidden(Exam *exam, const json_t *driver);

/* Says why a driver that loads offers no device, if that can be told. */
bool explain_no_device(Exam *exam, const json_t *driver);

/* Rewrites the workspace's vendors folder, or removes it where it would not help. */
bool repair_vendors(const Exam *exam, GError **error);

/* Whether an ordinary program gets to see this driver's platform. */
bool driver_is_seen(const Exam *exam, const json_t *driver);
bool driver_is_repaired(const Exam *exam, const json_t *driver);
const char *driver_platform(const json_t *driver);

/* What the machine is, for the report. The caller owns it. */
json_t *describe_machine(void);
