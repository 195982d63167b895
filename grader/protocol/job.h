/* What the judge asks of a runner. It goes as one line of JSON on a socket, and its arrays in a
 * memory file. */
#pragma once

#include "checker/simulation.h"
#include "common/schema.h"
#include "grader/suite/scenario.h"

enum { RUNNER_SOCKET = 3, RUNNER_ARRAYS = 4 };

/* Set for a runner on PoCL that may shorten its builds; see runner/job/abridge.c. */
#define ABRIDGE_VARIABLE "CLBOOK_ABRIDGE"

/* On a busy machine a job may last up to this many times its limit; see runner/job/deadline.c. */
enum { MOST_STRETCH = 6 };

typedef enum { VALUE_SCALAR, VALUE_LOCAL, VALUE_BUFFER, VALUE_CONSTANT, VALUE_IMAGE } ValueKind;

/* One of a case's named values. From VALUE_BUFFER on, it is an array. */
typedef struct {
    char *name;
    ValueKind kind;
    char *type; /* as the contract writes it */
    size_t bytes;

    bool is_real;
    long bits; /* a scalar's bytes */
    long integer;
    double real; /* set for an integer too */

    bool is_per_item; /* a __local parameter has `bytes` for each work-item */

    size_t offset; /* of an array, in the memory file */
    bool is_input;
    bool is_blank; /* the file holds nothing for it, and it starts as zeros */
    size_t width, height;
} Value;

/* One of the grader's own launches. */
typedef struct {
    char *kernel;
    LIST_OF(char *) arguments; /* names of values */
    size_t items[3], local[3]; /* the unused dimensions have no items */
    bool any_local;
} KernelLaunch;

/* See checker/simulation.h. */
typedef struct {
    unsigned number;
} EditNumber;

typedef LIST_OF(EditNumber) EditNumbers;

typedef enum { JOB_BUILD, JOB_KERNEL, JOB_HOST } JobType;

typedef struct Job {
    JobType type;
    double seconds; /* its time limit, or 0 */
    bool is_quiet;  /* what the code prints is dropped */
    char *source, *options;
    bool is_unoptimised;
    SimulatorOptions simulator; /* its poison is for the device too */
    LIST_OF(Value) values;

    /* For JOB_KERNEL. */
    LIST_OF(KernelLaunch) launches;
    bool is_timed;    /* no array comes back */
    unsigned repeats; /* launch this often, for the best time */
    /* It is run with each of these in turn. The memory file has a copy of the arrays for each. */
    EditNumbers edits;

    /* For JOB_HOST. */
    char *library;
    int secret; /* the macro SECRET in the host's builds, so that the source does not show it */
    bool has_secret;
    bool is_gpu;      /* the real device's type, which the simulator takes on */
    size_t fail_call; /* this call, counted from 1, fails with `fail_code` */
    int fail_code;
    Scenario scenario;
} Job;

extern const Schema job_schema, scenario_schema, file_schema;

/* NULL if there is none. */
const Value *job_find_value(const Job *job, const char *name);

void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)
