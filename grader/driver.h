/* For the driver: the few lines that call a student's host function with a case's values.
 *
 * The driver is compiled after the student's file, in the same translation unit. Most are generated
 * from the function's prototype; see docs/writing-an-exercise.md. */
#pragma once

#include <CL/cl.h>

#pragma GCC visibility push(default)

/* The driver defines this, and returns what the student's function returned. */
long clbook_drive(void);

cl_device_id clbook_device(void);
const char *clbook_source(void);

/* The case's values by name. What is left in an array afterwards goes back to the judge. */
void *clbook_pointer(const char *name);
long long clbook_integer(const char *name);
double clbook_real(const char *name);
/* A FILE * that prints into the named array. The runner closes it. */
void *clbook_stream(const char *name);

/* While this is on, OpenCL calls and allocations are the driver's own: they are not logged, never
 * made to fail, and never counted as leaks. */
void clbook_own_calls(int on);

/* Changes one of the case's settings, between two calls of the student's function. */
void clbook_setting(const char *name, long long value);

/* With the made-up clock on: the host spends this long on work such as decoding; and the seconds
 * since the function was called. */
void clbook_work(const char *label, double seconds);
double clbook_now(void);

/* A library has allocated `block` for the student. If it outlives the function, that is a leak at
 * the student's call. `complaint` is a literal: the message, a line break, and the advice. */
void clbook_must_free(void *block, const char *complaint);

/* Sends the judge a number, as Outcome's "notes". */
void clbook_note(const char *name, double value);

#pragma GCC visibility pop
