/* What the OpenCL functions share: how a program's calls reach them, how they answer queries, and
 * the checks that several of them make. */
#pragma once

#include "checker/api/commands/command.h"

#include <string.h>

/* Defines the member `name` of strict_dispatch. */
#define ENTRY_POINT(type, name, ...) \
    __typeof__(name) strict_##name;  \
    type strict_##name(__VA_ARGS__)

/* Each starts with this, and so holds the lock until it returns. */
#define BEGIN_CALL(call) \
    __attribute__((cleanup(call_leave))) Call *call = call_enter(&__func__[strlen("strict_")])
Call *call_enter(const char *name);
void call_leave(Call **call);

/* The last three parameters of every clGet...Info function. */
typedef struct {
    size_t room;
    void *value;
    size_t *size;
} Query;

cl_int call_answer(Call *call, Query query, const void *value, size_t size);
cl_int call_answer_text(Call *call, Query query, const char *text);
#define ANSWER(call, query, type, value) call_answer(call, query, &(type){value}, sizeof(type))
/* Ends a query that the real device answered, or, with CL_INVALID_VALUE, that nobody knows. */
cl_int call_forwarded(Call *call, cl_int status);

/* Fails the call unless `device` is a device. */
void device_require(Call *call, cl_device_id device);
/* The same, and it must take a context, on `platform` unless that is NULL. */
void device_require_usable(Call *call, cl_platform_id platform, cl_device_id device);
/* The first device of a type, or NULL and the call fails. */
cl_device_id device_of_type(Call *call, cl_platform_id platform, cl_device_type type);

/* The configuration's, with none left at 0. */
DeviceLimits device_limits(void);

/* Fail the call unless the bytes lie within the buffer, and the host may read or write them. */
void buffer_require(Call *call, const Buffer *buffer, size_t offset, size_t size);
void buffer_require_host_access(Call *call, const Buffer *buffer, bool reads, bool writes);

/* Fails the call unless kernels can be made from the program. */
void program_require_built(Call *call, const Program *program);

size_t kernel_max_group_size(const Kernel *kernel);
/* Gives an argument to the real kernel. */
cl_int kernel_pass(const Kernel *kernel, cl_uint index, const Argument *argument);
