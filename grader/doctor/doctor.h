/* Walks the chain from the compiler to a running kernel, and says where and why it breaks. */
#pragma once

#include "common/device/probe.h"

typedef enum { STEP_OK, STEP_NOTE, STEP_FAIL, STEP_FIXED } StepStatus;

typedef struct {
    char *link; /* of the chain: "loader", "driver"... */
    StepStatus status;
    char *cause; /* a fixed name for the kind of fault, or NULL */
    char *text;
    TextList repair; /* commands, of which any one will do */
} Step;

/* The report of docs/troubleshooting.md. */
typedef struct {
    bool kernel_ran;
    LIST_OF(Step) steps;
    Devices devices; /* those that the course can reach */
    char *chosen;    /* the name of the one to grade on, or NULL */
} DoctorReport;

/* With `fix`, it first registers the drivers that work in the workspace's own vendors folder, if
 * that helps. The caller clears the report. */
DoctorReport doctor_examine(bool fix);
void doctor_report_clear(DoctorReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DoctorReport, doctor_report_clear)

/* The caller frees either. */
char *doctor_report_text(const DoctorReport *report, bool coloured);
char *doctor_report_json(const DoctorReport *report);

/* device_choose for this workspace. Where there is no device at all, the error also says what is
 * wrong and how to repair it. */
Device *doctor_choose_device(const char *selector, GError **error);
