#include "checker/trace.h"

#include "common/schema.h"

/* How far back a work-item's reads are searched, and how large a launch may claim to be. */
enum { MOST_READS_HELD = 256, MOST_LOCAL_SIZE = 1024 };

static const char *const number_kinds[] = {"signed", "unsigned", "real", NULL};
SCHEMA(trace_array_schema, TraceArray, FIELD(name), FIELD(parameter), FIELD(is_local), FIELD(size),
       FIELD(element_size), FIELD(row_length), FIELD(numbers, .names = number_kinds));
SCHEMA(line_counts_schema, LineCounts, FIELD(line), ARRAY_FIELD(counts));
SCHEMA(trace_schema, Trace, FIELD(kernel), FIELD(dimensions), ARRAY_FIELD(offset),
       ARRAY_FIELD(local), ARRAY_FIELD(groups), LIST_FIELD(arrays, trace_array_schema),
       LIST_FIELD(lines, line_counts_schema), FIELD(events), FIELD(is_cut), FIELD(lacks_warps),
       FIELD(is_stopped));

static bool is_sound(const Trace *trace, const TraceEvent *event)
{
    if (event->kind == TRACE_BARRIER)
        return true;
    const TraceArray *array = list_at(trace->arrays, event->array);
    return event->kind < TRACE_BARRIER && array && array->element_size && event->size &&
           event->size <= sizeof event->value && event->lane <= MOST_LOCAL_SIZE;
}

TraceEvents trace_events(const Trace *trace)
{
    size_t bytes = 0;
    const TraceEvent *items = trace->events ? g_bytes_get_data(trace->events, &bytes) : NULL;
    const TraceEvents events = {items, bytes / sizeof *items};
    for (size_t i = 0; i < 3; i++)
        if (!trace->groups[i] || !trace->local[i] || trace->local[i] > MOST_LOCAL_SIZE)
            return (TraceEvents){0};
    return list_find(event, events, !is_sound(trace, event)) ? (TraceEvents){0} : events;
}

guint trace_place_hash(const void *event)
{
    const TraceEvent *at = event;
    return (guint)at->offset * 31 + at->array;
}

gboolean trace_place_equal(const void *left, const void *right)
{
    const TraceEvent *a = left, *b = right;
    return a->array == b->array && a->offset == b->offset;
}

typedef struct {
    const Trace *trace;
    TraceEvents events;
    GHashTable *writes; /* a set of the last write to each place */
    int last_read[MOST_LOCAL_SIZE + 1];
    int *read_before; /* by event: the same work-item's */
    bool *is_copied;  /* by event */
} Flow;

static int source_of_read(const Flow *flow, const TraceEvent *read)
{
    const TraceEvent *write = g_hash_table_lookup(flow->writes, read);
    if (!write || (flow->trace->arrays.items[read->array].is_local && write->group != read->group))
        return TRACE_NONE;
    return (int)(write - flow->events.items);
}

/* Of reads with the same bits, one that has not been copied yet is the likelier. A zero that has
 * been copied is not copied again: the next is probably padding. */
static int source_of_write(Flow *flow, const TraceEvent *write)
{
    int found = TRACE_NONE;
    for (int i = flow->last_read[write->lane], tried = 0;
         i != TRACE_NONE && tried < MOST_READS_HELD; i = flow->read_before[i], tried++) {
        const TraceEvent *read = &flow->events.items[i];
        if (read->group != write->group)
            break;
        if (read->size != write->size || read->value != write->value)
            continue;
        if (!flow->is_copied[i]) {
            flow->is_copied[i] = true;
            return i;
        }
        if (found == TRACE_NONE && write->value)
            found = i;
    }
    return found;
}

int *trace_sources(const Trace *trace, TraceEvents events)
{
    g_autoptr(GHashTable) writes = g_hash_table_new(trace_place_hash, trace_place_equal);
    g_autofree int *read_before = g_new(int, events.count);
    g_autofree bool *is_copied = g_new0(bool, events.count);
    Flow flow = {trace, events, writes, {0}, read_before, is_copied};
    for (size_t lane = 0; lane < G_N_ELEMENTS(flow.last_read); lane++)
        flow.last_read[lane] = TRACE_NONE;
    int *sources = g_new(int, events.count);
    for (size_t i = 0; i < events.count; i++) {
        const TraceEvent *event = &events.items[i];
        sources[i] = event->kind == TRACE_BARRIER ? TRACE_NONE
                     : event->kind == TRACE_WRITE ? source_of_write(&flow, event)
                                                  : source_of_read(&flow, event);
        if (event->kind == TRACE_READ) {
            read_before[i] = flow.last_read[event->lane];
            flow.last_read[event->lane] = (int)i;
        } else if (event->kind != TRACE_BARRIER && !event->is_stray) {
            g_hash_table_add(writes, (void *)event);
        }
    }
    return sources;
}

int trace_origin(const Trace *trace, TraceEvents events, const int *sources, int event)
{
    for (; event != TRACE_NONE; event = sources[event]) {
        const TraceEvent *at = &events.items[event];
        if (at->kind == TRACE_ATOMIC || at->kind == TRACE_BARRIER)
            break;
        if (at->kind == TRACE_READ && !trace->arrays.items[at->array].is_local)
            return event;
    }
    return TRACE_NONE;
}
