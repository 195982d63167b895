/* Retaining objects, and releasing those for which that does nothing more. */
#include "checker/api/entry/entry.h"

#define COUNTS_REFERENCES(name, Handle, type, change) \
    ENTRY_POINT(cl_int, name, Handle handle)          \
    {                                                 \
        BEGIN_CALL(call);                             \
        change(call, handle, type);                   \
        return call->status;                          \
    }

COUNTS_REFERENCES(clRetainContext, cl_context, OBJECT_CONTEXT, object_retain)
COUNTS_REFERENCES(clRetainCommandQueue, cl_command_queue, OBJECT_QUEUE, object_retain)
COUNTS_REFERENCES(clRetainSampler, cl_sampler, OBJECT_SAMPLER, object_retain)
COUNTS_REFERENCES(clRetainProgram, cl_program, OBJECT_PROGRAM, object_retain)
COUNTS_REFERENCES(clRetainKernel, cl_kernel, OBJECT_KERNEL, object_retain)
COUNTS_REFERENCES(clRetainEvent, cl_event, OBJECT_EVENT, object_retain)
COUNTS_REFERENCES(clReleaseContext, cl_context, OBJECT_CONTEXT, object_release)
COUNTS_REFERENCES(clReleaseSampler, cl_sampler, OBJECT_SAMPLER, object_release)
COUNTS_REFERENCES(clReleaseProgram, cl_program, OBJECT_PROGRAM, object_release)
COUNTS_REFERENCES(clReleaseKernel, cl_kernel, OBJECT_KERNEL, object_release)
COUNTS_REFERENCES(clReleaseEvent, cl_event, OBJECT_EVENT, object_release)
