/* The trace: the OpenCL that a student's host code is linked to.
 *
 * It is the least forgiving driver that the specification allows. It owns every handle, runs each
 * command as late as it may, and can make any call fail. Only builds, buffers' contents and
 * launches reach the real device. This header is all that the runner sees of it. */
#pragma once

#include <CL/cl.h>
#include <stdbool.h>

/* Bracket one call of the student's function. The job gives "fail_call", "fail_code", "secret" and
 * "settings". The end reports what was left undone, and the reply's "calls". */
void trace_begin(void);
void trace_end(bool succeeded);
void trace_report_calls(void);

cl_device_id trace_device(void);
void trace_set_own_calls(bool on);
/* The made-up clock, for drivers. */
void trace_work(const char *label, double seconds);
double trace_now(void);

/* Reports an access that AddressSanitizer stopped, if it is the trace that forbade the address. */
bool trace_explain_access(const void *address);
