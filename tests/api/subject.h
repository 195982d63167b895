/* What the actions of the program share. */
#pragma once

#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define OK(call) CHECK((call) == CL_SUCCESS)
#define FAILS(code, call) CHECK(!(call) && error == (code))
#define NO_EVENTS 0, NULL, NULL
#define XYZ(x, y, z) ((const size_t[]){x, y, z})

#define ACTION(name) \
    {                \
#name, name  \
    }

typedef struct {
    const char *name;
    void (*run)(void);
} Action;

/* It ends with an empty one. */
extern const Action rules[];

extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;
extern cl_program program;
extern cl_int error, counting[64];

_Noreturn void fail(int line, const char *condition);
/* Both hold `counting`. */
cl_mem new_buffer(void);
cl_mem new_image(void);
cl_kernel new_kernel(cl_program from, const char *name, cl_mem first);
cl_int element(cl_command_queue through, cl_mem buffer, size_t index);
cl_program compiled(const char *text, const char *options);
