/* From a trace to what the page shows of each group: steps, turns, origins and races. */
#include "checker/view/view.h"

/* How many barriers that order each space the event's group had passed: global, then local. */
typedef struct {
    unsigned fences[2];
} Clock;

/* The latest accesses to a place, of each kind, by two different work-items. Whoever comes next
 * differs from one of the two. */
typedef struct {
    TraceEvent key;
    const TraceEvent *latest[TRACE_BARRIER][2];
} Place;

typedef struct {
    const Trace *trace;
    TraceEvents events;
    Clock *clocks;
    const TraceEvent **rivals;
} Search;

static bool is_same_item(const TraceEvent *a, const TraceEvent *b)
{
    return a->group == b->group && a->lane == b->lane;
}

static bool are_racing(const Search *search, const TraceEvent *a, const TraceEvent *b)
{
    const bool is_local = search->trace->arrays.items[a->array].is_local;
    const bool is_harmless = a->kind == b->kind && (a->kind != TRACE_WRITE || a->value == b->value);
    if (is_harmless || is_same_item(a, b))
        return false;
    if (a->group != b->group)
        return !is_local;
    return search->clocks[a - search->events.items].fences[is_local] ==
           search->clocks[b - search->events.items].fences[is_local];
}

static void visit_place(const Search *search, GHashTable *places, size_t index)
{
    const TraceEvent *event = &search->events.items[index];
    if (event->kind == TRACE_BARRIER || event->is_stray)
        return;
    Place *place = g_hash_table_lookup(places, event);
    if (!place)
        g_hash_table_add(places, place = g_memdup2(&(Place){.key = *event}, sizeof *place));
    for (TraceKind kind = 0; kind < TRACE_BARRIER; kind++)
        for (size_t i = 0; i < 2; i++)
            if (place->latest[kind][i] && are_racing(search, place->latest[kind][i], event))
                search->rivals[index] = place->latest[kind][i];
    const TraceEvent **latest = place->latest[event->kind];
    if (latest[0] && !is_same_item(latest[0], event))
        latest[1] = latest[0];
    latest[0] = event;
}

/* Looks back from each event, and then ahead. */
static void find_rivals(const Trace *trace, TraceEvents events, const TraceEvent **rivals)
{
    g_autofree Clock *clocks = g_new(Clock, events.count);
    Clock now = {0};
    for (size_t i = 0; i < events.count; i++) {
        const TraceEvent *event = &events.items[i];
        now.fences[0] += event->kind == TRACE_BARRIER && event->value & TRACE_FENCES_GLOBAL;
        now.fences[1] += event->kind == TRACE_BARRIER && event->value & TRACE_FENCES_LOCAL;
        clocks[i] = now;
    }
    const Search search = {trace, events, clocks, rivals};
    for (int is_ahead = 0; is_ahead <= 1; is_ahead++) {
        g_autoptr(GHashTable) places =
            g_hash_table_new_full(trace_place_hash, trace_place_equal, g_free, NULL);
        for (size_t i = 0; i < events.count; i++)
            visit_place(&search, places, is_ahead ? events.count - 1 - i : i);
    }
}

/* As the simulator counts them: see counts/warps.c. `taken` holds this step's counts so far. */
static int take_turn(GHashTable *taken, const TraceEvent *event)
{
    const gint64 key = (gint64)((uint64_t)event->site << 32 | (uint64_t)event->array << 16 |
                                event->kind << 12 | event->lane);
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(taken, &key)) + (event->width > 0);
    g_hash_table_insert(taken, g_memdup2(&key, sizeof key), GINT_TO_POINTER(count));
    return count - 1;
}

static ViewAccess follow(const Trace *trace, TraceEvents events, const int *sources, int index)
{
    const TraceEvent *event = &events.items[index];
    const int origin = trace_origin(trace, events, sources, index);
    return (ViewAccess){.event = *event,
                        .origin_array = origin == TRACE_NONE ? origin : events.items[origin].array,
                        .origin_offset = origin == TRACE_NONE ? 0 : events.items[origin].offset,
                        .is_unset = event->kind != TRACE_WRITE && sources[index] == TRACE_NONE &&
                                    trace->arrays.items[event->array].is_local && !event->is_stray};
}

ViewGroups view_groups(const ViewLaunch *launch)
{
    const Trace *trace = &launch->trace;
    const TraceEvents events = trace_events(trace);
    g_autofree int *sources = trace_sources(trace, events);
    g_autofree const TraceEvent **rivals = g_new0(const TraceEvent *, events.count);
    if (launch->has_race)
        find_rivals(trace, events, rivals);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    ViewGroups groups = {0};
    ViewGroup *group = NULL;
    for (size_t i = 0; i < events.count; i++) {
        const TraceEvent *event = &events.items[i];
        const bool is_new = !group || group->number != event->group;
        if (is_new)
            group = list_add(groups, {.number = event->group});
        if (is_new || event->kind == TRACE_BARRIER)
            g_hash_table_remove_all(taken);
        if (event->kind == TRACE_BARRIER) {
            list_add(group->barriers, {event->line, event->value & TRACE_FENCES_LOCAL,
                                       event->value & TRACE_FENCES_GLOBAL, event->is_fault});
            continue;
        }
        ViewAccess *access = list_add(group->accesses, follow(trace, events, sources, (int)i));
        access->step = (int)group->barriers.count;
        access->turn = take_turn(taken, event);
        access->rival = rivals[i];
    }
    return groups;
}

void view_groups_clear(ViewGroups *groups)
{
    LIST_EACH (group, *groups) {
        g_free(group->accesses.items);
        g_free(group->barriers.items);
    }
    g_free(groups->items);
}
