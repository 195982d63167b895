/* The simulator as an installable OpenCL driver: one platform, one device, and a queue that runs
 * each command at once. It trusts its caller, since the strict driver above it checks the calls. */
#pragma once

#include "checker/dispatch/dispatch.h"
#include "checker/simulator/run/request.h"

#include <glib.h>

OPENCL_FUNCTIONS(DISPATCH_DECLARE, driver_)

/* Every handle starts with this. */
typedef struct {
    const cl_icd_dispatch *dispatch;
    gatomicrefcount references;
} Object;

struct _cl_mem {
    Object object;
    uint8_t *bytes;
    size_t size;
    cl_mem_flags flags;
    cl_mem parent; /* that holds the bytes, or NULL */
    Image image;   /* all zeros in a buffer */
};

struct _cl_sampler {
    Object object;
    uint64_t flags; /* as a kernel writes them */
};

struct _cl_program {
    Object object;
    char *source, *options, *log;
    cl_build_status status;
    GBytes *unit; /* from clCompileProgram */
    Executable executable;
};

enum { LOCAL_BYTES = 65536 };

/* There is one of each, and it has no state. */
extern Object the_platform, the_device, the_context, the_queue;

Object object_new(void);
/* Returns true if that was the last reference. */
bool object_release(void *handle);
/* Returns `object`, after setting `error`. */
void *made(void *object, cl_int status, cl_int *error);
/* Gives a command that has just run its event, if one is wanted. `start` is from clock_now. */
cl_int completed(cl_event *event, cl_ulong start);
cl_ulong clock_now(void);

/* Rows of bytes, in a buffer or in the host's memory. */
typedef struct {
    uint8_t *start;
    size_t row_pitch, slice_pitch;
} Rows;

/* The region's first number counts bytes. */
cl_int copy_rows(Rows to, Rows from, const size_t region[3], cl_event *event);

/* The last three parameters of a clGet...Info function. */
typedef struct {
    size_t room;
    void *value;
    size_t *size;
} Query;

cl_int answer(Query query, const void *bytes, size_t size);
cl_int answer_text(Query query, const char *text);
#define ANSWER(query, type, ...) answer(query, (type[]){__VA_ARGS__}, sizeof(type[]){__VA_ARGS__})

/* How a command's parameters end. */
#define WAITS_AND_EVENT cl_uint wait_count, const cl_event *waits, cl_event *event
