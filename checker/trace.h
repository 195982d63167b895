/* A trace: the accesses and barriers of one launch, in the order that the simulator ran them. */
#pragma once

#include "checker/metrics.h"
#include "common/list.h"

#include <stdint.h>

typedef enum { TRACE_READ, TRACE_WRITE, TRACE_ATOMIC, TRACE_BARRIER } TraceKind;

/* A barrier's value holds these flags. */
enum { TRACE_FENCES_LOCAL = 1, TRACE_FENCES_GLOBAL = 2 };

/* An access to several elements at once is an event for each. An element of more than 8 bytes, such
 * as a float4, is an event for each 4. Private memory is left out. */
typedef struct {
    int64_t offset; /* in bytes */
    uint64_t value; /* what was read or written; after an atomic, what it left there */
    uint32_t group; /* counted along dimension 0 first */
    uint32_t site;  /* tells apart the accesses of one line */
    uint16_t line;
    uint16_t lane;  /* likewise, in the group. It is past the last in an asynchronous copy. */
    uint16_t array; /* among the trace's */
    uint16_t width; /* the bytes of the whole access in its first event, and 0 in the others */
    uint8_t size;   /* the bytes of this event */
    uint8_t kind;   /* a TraceKind */
    bool is_stray;  /* it is outside the array */
    bool is_fault;  /* the simulator found a fault here, or since the event before */
} TraceEvent;

typedef enum { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_REAL } NumberKind;

/* A buffer, or a variable in local or constant memory. */
typedef struct {
    char *name;
    int parameter; /* counted from 1; 0 for a variable */
    bool is_local;
    size_t size, element_size;
    size_t row_length; /* in elements, if it has two dimensions; else 0 */
    NumberKind numbers;
} TraceArray;

typedef struct {
    int line;
    long counts[METRIC_COUNT];
} LineCounts;

/* It owns all that it points to. */
typedef struct {
    char *kernel;
    unsigned dimensions;
    size_t offset[3], local[3], groups[3];
    LIST_OF(TraceArray) arrays;
    LIST_OF(LineCounts) lines; /* of the whole launch, whatever `events` leaves out */
    GBytes *events;
    bool is_cut;      /* the limit was reached, so events are missing */
    bool lacks_warps; /* a loop was so long that only its start is in the counts about warps */
    bool is_stopped;  /* the simulator ended the launch early */
} Trace;

typedef LIST_OF(Trace) Traces;

extern const struct Schema trace_schema;

typedef struct {
    const TraceEvent *items;
    size_t count;
} TraceEvents;

/* They belong to the trace. One from another process may be unsound: it then has no events. */
TraceEvents trace_events(const Trace *trace);

/* For a hash table of events, in which those of one array and offset are equal. */
guint trace_place_hash(const void *event);
gboolean trace_place_equal(const void *left, const void *right);

enum { TRACE_NONE = -1 };

/* For each event, the earlier one that its value came from, or TRACE_NONE. The caller frees them.
 *
 * For a read that is the last write to the place, and there is none if it holds what it held at the
 * start. For a write it is the same work-item's latest read of the same bits, and there is none if
 * the value was computed. So a computed value that equals one just read passes for a copy of it. */
int *trace_sources(const Trace *trace, TraceEvents events);

/* Follows sources back to the read of global memory whose value the event carries, if any. */
int trace_origin(const Trace *trace, TraceEvents events, const int *sources, int event);
