/* Loads a student's host code and calls it, under the trace. */
#include "checker/api/backend.h"
#include "checker/api/heap.h"
#include "checker/api/stack.h"
#include "checker/api/trace.h"
#include "checker/profile/recording.h"
#include "checker/source/frames.h"
#include "grader/driver.h"
#include "grader/runner/folder.h"
#include "grader/runner/job.h"
#include "grader/runner/stream.h"

#include <dlfcn.h>
#include <link.h>
#include <math.h>

/* Each array is an allocation of its exact size, so that AddressSanitizer fences it. */
static GHashTable *arrays;

cl_device_id clbook_device(void)
{
    /* In the profiled runner, calls go round the trace to the real driver. */
    cl_device_id device = g_getenv(RECORDING_VARIABLE) ? backend.device : trace_device();
    /* Drivers ask for this last or nearly so, just before the student's frame is made. */
    poison_stack();
    return device;
}

const char *clbook_source(void)
{
    return json_text(job.request, "source");
}

void *clbook_pointer(const char *name)
{
    void *memory = g_hash_table_lookup(arrays, name);
    if (!memory) {
        const json_t *array = job_value(name);
        memory = g_malloc(json_whole(array, "bytes"));
        job_load(array, memory);
        g_hash_table_insert(arrays, g_strdup(name), memory);
    }
    return memory;
}

const char *job_input_at(const void *memory)
{
    GHashTableIter each;
    void *name, *start;
    for (g_hash_table_iter_init(&each, arrays); g_hash_table_iter_next(&each, &name, &start);)
        if (start == memory && json_flag(job_value(name), "input"))
            return name;
    return NULL;
}

void *clbook_stream(const char *name)
{
    return stream_open(clbook_pointer(name), json_whole(job_value(name), "bytes"));
}

long long clbook_integer(const char *name)
{
    return json_whole(job_value(name), "number");
}

double clbook_real(const char *name)
{
    return json_decimal(job_value(name), "number");
}

void clbook_own_calls(int on)
{
    trace_set_own_calls(on);
}

void clbook_setting(const char *name, long long value)
{
    json_object_set_new(json_object_get(job.request, "settings"), name, json_integer(value));
}

void clbook_work(const char *label, double seconds)
{
    trace_work(label, seconds);
}

double clbook_now(void)
{
    return trace_now();
}

void clbook_must_free(void *block, const char *complaint)
{
    heap_expect_free(block, complaint);
}

void clbook_note(const char *name, double value)
{
    json_object_set_new(json_object_get(job.reply, "notes"), name,
                        isfinite(value) ? json_real(value) : json_null());
}

static void return_array(void *name, void *memory, void *unused G_GNUC_UNUSED)
{
    job_store(job_value(name), memory);
}

/* What came in with the student's code stays: FFmpeg brings a hundred libraries. */
static void keep_dependencies(void *library)
{
    const struct link_map *map;
    dlinfo(library, RTLD_DI_LINKMAP, (void *)&map);
    while ((map = map->l_next))
        dlopen(map->l_name, RTLD_NOW | RTLD_NOLOAD);
}

void run_host_job(void)
{
    arrays = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    json_object_set_new(job.reply, "notes", json_object());
    trace_begin();
    /* Loaded anew for each job, so that static variables start afresh. */
    void *library = dlopen(json_text(job.request, "library"), RTLD_NOW);
    if (!library)
        job_give_up("%s", dlerror());
    keep_dependencies(library);
    long (*drive)(void) = (long (*)(void))dlsym(library, "clbook_drive");
    frames_belong_to((void *)drive);

    folder_enter();
    const long result = drive();

    trace_end(result == CL_SUCCESS);
    streams_close();
    folder_leave();
    dlclose(library);
    g_hash_table_foreach(arrays, return_array, NULL);
    g_hash_table_unref(arrays);
    json_object_set_new(job.reply, "result", json_integer(result));
    json_object_set_new(job.reply, "finished", json_true());
}
