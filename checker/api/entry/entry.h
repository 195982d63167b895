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
/* With a handle, or NULL. The program may use it for as long as something holds the object. */
cl_int call_answer_object(Call *call, Query query, void *object);
cl_int call_answer_properties(Call *call, Query query, Properties properties);
/* Ends a query that the real device answered, or, with CL_INVALID_VALUE, that nobody knows. */
cl_int call_forwarded(Call *call, cl_int status);

/* Copies a list of pairs that the call has checked. It may be NULL. */
Properties properties_copy(const Call *call, const void *list);

/* NULL, and the call fails, if the handle is no platform. */
const FakePlatform *platform_require(Call *call, cl_platform_id handle);
const FakePlatform *platform_of(cl_device_id handle);
/* Fails the call unless `device` is a device. */
void device_require(Call *call, cl_device_id device);
/* The same, and it must take a context, on `platform` unless that is NULL. */
void device_require_usable(Call *call, cl_platform_id platform, cl_device_id device);
/* The same, and it must be in the context of `object` unless that is NULL. */
void device_require_in(Call *call, const Object *object, cl_device_id device);
/* The same for a list, which may be empty. */
void devices_require_in(Call *call, const Object *object, cl_uint count,
                        const cl_device_id *devices);
/* The first device of a type, or NULL and the call fails. */
cl_device_id device_of_type(Call *call, cl_platform_id platform, cl_device_type type);
/* Fills the gaps in `wanted`, and keeps within the real device's. */
DeviceLimits device_limits(DeviceLimits wanted);
size_t device_max_image_width(void);

#define DEVICE_ACCESS (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)

/* What buffers and images share. The first is object_get_with for either. */
Buffer *memory_get(Call *call, cl_mem handle, const Object *partner);
void memory_check_flags(Call *call, cl_mem_flags flags);
void memory_check_host_pointer(Call *call, cl_mem_flags flags, const void *host);
void memory_check_properties(Call *call, const cl_mem_properties *properties);
/* Checks the flags of something that shares the bytes of `parent`, and adds those it inherits. */
cl_mem_flags memory_inherit_flags(Call *call, cl_mem_flags flags, const Buffer *parent);
/* Takes the `real`, `flags`, `size`, `image`, `has_properties`, `parent` and `origin` of `model`,
 * and the contents of `host` unless that is NULL. Returns NULL if the call has failed. */
Buffer *memory_new(Call *call, Object *context, Buffer model, void *host);
/* Fails the call unless the host may read or write it. */
void memory_require_host_access(Call *call, const Buffer *buffer, bool reads, bool writes);

/* Fails the call unless the bytes lie within the buffer. */
void buffer_require(Call *call, const Buffer *buffer, size_t offset, size_t size);
/* Fails the call unless the pixels lie within the image. */
Box image_box(Call *call, Buffer *image, const size_t *origin, const size_t *region);

/* Copies one of the program's lists of sizes, or fails the call. */
void sizes_copy(Call *call, size_t *copy, const size_t *sizes, cl_uint count);
/* These end a call whose boxes in buffers or images have been checked. */
cl_int transfer_enqueue(Call *call, Command *command, Box from, Box to, bool blocking,
                        Events events);
cl_int copy_enqueue(Call *call, Command *command, Box from, Box to, Events events);
/* Counts bytes that the host sends or fetches, to tell later whether they were all. */
void transfer_count(const Call *call, const Box *device, bool reads);

/* The type of a Program's `units`. Each has its source, its options, and the names and the texts of
 * its embedded headers. */
#define UNIT_TYPE "(ayayaayaay)"
Program *program_new(const Call *call, Object *context, ProgramOrigin origin);
/* Takes a floating reference. */
void program_set_units(Program *program, GVariant *units);
/* Whether any of its units has this among its options. */
bool program_has_option(const Program *program, const char *option);
/* Fails the call unless kernels can be made from the program. */
void program_require_built(Call *call, const Program *program);
/* Answers CL_PROGRAM_BINARY_SIZES and CL_PROGRAM_BINARIES. */
cl_int program_answer_binaries(Call *call, const Program *program, cl_program_info name,
                               Query query);

size_t kernel_max_group_size(const Kernel *kernel);
/* Gives an argument to the real kernel. */
cl_int kernel_pass(const Kernel *kernel, cl_uint index, const Argument *argument);
/* Gives `to` a value of its own. */
void arguments_copy(Argument *to, const Argument *from, cl_uint count);
void arguments_clear(Argument *arguments, cl_uint count);
