/* What grader/driver.h offers to an exercise's driver.c. */
#include "checker/profile/recording.h"
#include "common/text.h"
#include "grader/runner/host.h"
#include "grader/runner/job/job.h"
#include "grader/runner/scenario/scenario.h"
#include "grader/runner/watch/watch.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>

static cl_device_id given_device(void)
{
    FakeDevice *given = NULL;
    LIST_EACH (platform, strict_config.machine.platforms)
        LIST_EACH (device, platform->devices)
            given = !given || device->is_given ? device : given;
    return (cl_device_id)given;
}

cl_device_id clbook_device(void)
{
    /* In the profiled runner, calls go round the strict driver to the real one. */
    cl_device_id device = g_getenv(RECORDING_VARIABLE) ? backend.device : given_device();
    /* Drivers ask for this last or nearly so, just before the student's frame is made. */
    poison_stack();
    return device;
}

const char *clbook_source(void)
{
    return job.source;
}

void *clbook_pointer(const char *name)
{
    return arrays_get(name);
}

void *clbook_stream(const char *name)
{
    return stream_open(arrays_get(name), job_value(name)->bytes);
}

long long clbook_integer(const char *name)
{
    return job_value(name)->integer;
}

double clbook_real(const char *name)
{
    return job_value(name)->real;
}

void clbook_own_calls(int on)
{
    driver_is_calling = on;
}

void clbook_limit_kernel_groups(size_t items)
{
    strict_limit_kernel_groups(items);
}

void clbook_work(const char *label, double seconds)
{
    strict_lock();
    clock_work(label, to_nanoseconds(seconds));
    strict_unlock();
}

double clbook_now(void)
{
    return to_seconds(clock_now());
}

void clbook_observe(clbook_observers wanted)
{
    observers = wanted;
}

void clbook_must_free(void *block, const char *complaint)
{
    heap_expect_free(block, complaint);
}

void clbook_note(const char *name, double value)
{
    NamedNumber *known = list_find(note, reply.notes, g_str_equal(note->name, name));
    if (known)
        known->value = value;
    else
        list_add(reply.notes, {g_strdup(name), value});
}

void clbook_fail(const void *call, const char *kind, const char *format, ...)
{
    evidence_add_text(&reply.evidence, CERTAIN, kind, ((const Call *)call)->at, FORMATTED(format));
}

void clbook_unavailable(const char *why)
{
    g_free(reply.unavailable);
    reply.unavailable = g_strdup(why);
}

void clbook_last_job(void)
{
    reply.is_last = true;
}

void clbook_start_icd(const char *name)
{
    void *library = dlopen(name, RTLD_NOW);
    void *(*find)(const char *) = library ? dlsym(library, "clGetExtensionFunctionAddress") : NULL;
    __typeof__(clGetPlatformIDs) *list = find ? find("clIcdGetPlatformIDsKHR") : NULL;
    cl_platform_id platform;
    if (list && list(1, &platform, NULL) == CL_SUCCESS)
        (*(cl_icd_dispatch **)platform)
            ->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &(cl_uint){0});
}
