#include "checker/simulator/counts/recorder.h"

#include "checker/simulator/run/launch.h"
#include "checker/simulator/run/report.h"
#include "common/schema.h"

#include <string.h>

/* A sample may have as many events as this many full groups. */
enum { MOST_TRACES = 256, MOST_SAMPLED_GROUPS = 6 };

static struct {
    Trace trace;
    GArray *events;
    unsigned *arrays; /* by region: its place in the trace, counted from 1 */
    size_t room;      /* for events, in this launch */
    size_t group_start;
    bool is_group_cut;
    size_t faults, faults_before_group;
    const uint8_t *atomic; /* the bytes of the last event, if that has yet to change them */
} recorder;

static size_t events_kept(void)
{
    size_t count = 0;
    LIST_EACH (trace, job.summary.traces)
        count += g_bytes_get_size(trace->events) / sizeof(TraceEvent);
    return count;
}

void recorder_begin_attempt(void)
{
    schema_clear(&trace_schema, &recorder.trace);
    g_clear_pointer(&recorder.events, g_array_unref);
    g_free(recorder.arrays);
    memset(&recorder, 0, sizeof recorder);
    if (!job.options.trace_limit || job.summary.traces.count == MOST_TRACES)
        return;
    recorder.events = g_array_new(FALSE, FALSE, sizeof(TraceEvent));
    recorder.arrays = g_new0(unsigned, launch.memory.region_count);
    const size_t groups = job.options.samples_trace ? MOST_SAMPLED_GROUPS : 1;
    recorder.room = job.options.trace_limit * groups - events_kept();
}

static NumberKind numbers_named(const char *type)
{
    if (g_str_has_prefix(type, "float") || g_str_has_prefix(type, "double"))
        return NUMBER_REAL;
    return *type == 'u' ? NUMBER_UNSIGNED : NUMBER_SIGNED;
}

static uint16_t array_of(const Region *region)
{
    const size_t number = region - worker->regions;
    if (recorder.arrays[number])
        return recorder.arrays[number] - 1;
    const Variable *variable = &region->variable;
    TraceArray array = {.name = g_strdup(variable->name ?: "memory"),
                        .is_local = region->is_local,
                        .size = region->size,
                        .element_size = variable->element_size ?: MAX(variable->size, 1),
                        .row_length = variable->row_length,
                        .numbers = variable->is_real ? NUMBER_REAL : NUMBER_SIGNED};
    if (region->is_argument) {
        const size_t parameter = number - launch.code->variables.count;
        array.parameter = (int)parameter + 1;
        array.numbers =
            numbers_named(launch.request->kernel->parameters.items[parameter].type_name);
    }
    list_add(recorder.trace.arrays, array);
    recorder.arrays[number] = recorder.trace.arrays.count;
    return recorder.arrays[number] - 1;
}

static void finish_atomic(void)
{
    if (!recorder.atomic)
        return;
    TraceEvent *last = &g_array_index(recorder.events, TraceEvent, recorder.events->len - 1);
    memcpy(&last->value, g_steal_pointer(&recorder.atomic), last->size);
}

static bool add_event(TraceEvent event)
{
    finish_atomic();
    event.group = (uint32_t)worker->group;
    event.is_fault = launch.attempt.evidence.count > recorder.faults;
    recorder.faults = launch.attempt.evidence.count;
    const size_t count = recorder.events->len;
    if (count >= recorder.room || count - recorder.group_start >= job.options.trace_limit) {
        recorder.is_group_cut = true;
        return false;
    }
    g_array_append_val(recorder.events, event);
    return true;
}

void recorder_access(const Access *access)
{
    if (!recorder.events || access->region->variable.space == SPACE_PRIVATE)
        return;
    const size_t element = element_size(access);
    const size_t piece = access->kind >= ACCESS_UPDATE ? access->size
                         : element > sizeof(uint64_t)  ? sizeof(uint32_t)
                                                       : element;
    const uint8_t *bytes = access->stored ?: access->bytes;
    TraceEvent event = {.site = access->site,
                        .line = MIN(own_line_of(access->site), G_MAXUINT16),
                        .lane = worker->item->lane,
                        .array = array_of(access->region),
                        .width = MIN(access->size, G_MAXUINT16),
                        .kind = access->kind >= ACCESS_UPDATE  ? TRACE_ATOMIC
                                : access->kind == ACCESS_WRITE ? TRACE_WRITE
                                                               : TRACE_READ,
                        .is_stray = !access->bytes};
    for (size_t at = 0; at < MIN(access->size, G_MAXUINT16); at += piece) {
        event.offset = access->offset + (int64_t)at;
        event.size = MIN(piece, access->size - at);
        event.value = 0;
        if (bytes)
            memcpy(&event.value, bytes + at, event.size);
        if (!add_event(event))
            return;
        event.width = 0;
    }
    if (event.kind == TRACE_ATOMIC)
        recorder.atomic = access->bytes;
}

void recorder_barrier(int line)
{
    if (!recorder.events)
        return;
    const unsigned fences = worker->first_there->meeting.fences;
    add_event((TraceEvent){.kind = TRACE_BARRIER,
                           .line = MIN(line, G_MAXUINT16),
                           .value = (fences & FENCE_LOCAL ? TRACE_FENCES_LOCAL : 0) |
                                    (fences & FENCE_GLOBAL ? TRACE_FENCES_GLOBAL : 0)});
}

void recorder_lose_warps(void)
{
    recorder.trace.lacks_warps = true;
}

static void close_group(bool is_wanted)
{
    if (!is_wanted)
        g_array_set_size(recorder.events, recorder.group_start);
    recorder.trace.is_cut |= is_wanted && recorder.is_group_cut;
    recorder.is_group_cut = false;
    recorder.group_start = recorder.events->len;
    recorder.faults = recorder.faults_before_group = launch.attempt.evidence.count;
}

void recorder_end_group(void)
{
    if (!recorder.events)
        return;
    finish_atomic();
    close_group(!job.options.samples_trace || worker->group == 0 ||
                worker->group == launch.group_count - 1 ||
                launch.attempt.evidence.count > recorder.faults_before_group);
}

/* The attempt's evidence has joined the job's by now. */
static bool is_wanted(void)
{
    const char *kernel = launch.request->kernel->name;
    const Traces traces = job.summary.traces;
    if (!job.options.samples_trace || !list_find(trace, traces, g_str_equal(trace->kernel, kernel)))
        return true;
    return recorder.faults || launch.attempt.course == STOPPING;
}

Trace *recorder_keep_attempt(void)
{
    if (!recorder.events || !is_wanted())
        return NULL;
    close_group(true);
    Trace *trace = list_add(job.summary.traces, recorder.trace);
    recorder.trace = (Trace){0};
    trace->kernel = g_strdup(launch.request->kernel->name);
    trace->dimensions = launch.grid.dimensions;
    trace->is_stopped = launch.attempt.course == STOPPING;
    memcpy(trace->offset, launch.grid.offset, sizeof trace->offset);
    memcpy(trace->local, launch.grid.local, sizeof trace->local);
    memcpy(trace->groups, launch.grid.groups, sizeof trace->groups);
    trace->events = g_bytes_new(recorder.events->data, recorder.events->len * sizeof(TraceEvent));
    g_clear_pointer(&recorder.events, g_array_unref);
    return trace;
}
