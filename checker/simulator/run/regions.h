/* Lays out a launch's memory: a region for each variable and argument, and shadow for those that
 * work-items may race for. */
#pragma once

#include "checker/simulation.h"
#include "checker/simulator/run/request.h"

/* What has happened to one unit of memory. See shadow.h. */
typedef uint64_t Cell;

/* Memory that has one shadow. Buffers that overlap lie in one span. */
typedef struct {
    uint8_t *bytes; /* NULL in local memory, of which each worker has its own */
    size_t size;
    bool is_written;     /* if not, there can be no race for it */
    unsigned unit_shift; /* every access so far is of whole units of this power of two */
    size_t cells_at;     /* among the launch's cells, or the worker's */
    uint8_t *backup;
} Span;

typedef struct {
    unsigned site;
    uint64_t after; /* how many groups have their turns up to this one; 0 if there is no use */
} FirstUse;

typedef struct {
    /* An aligned read or write of this size needs none of the rarer checks. It starts at 0. */
    _Alignas(64) uint32_t quick_size[2];
    size_t size;
    uintptr_t start;        /* of its bytes */
    uintptr_t private_mask; /* all ones if `start` counts from the work-item's own memory */
    Cell *cells;            /* NULL if it needs no watching */
    unsigned unit_shift;
    bool is_local;
    bool is_shared; /* with other threads */

    Variable variable;
    bool is_argument;
    cl_mem_flags flags;
    const Image *image;
    Span *span;
    FirstUse first_uses[2]; /* to read and to write */
} Region;

typedef struct {
    const Request *request;
    /* Variables, then arguments. Each worker has a copy, with its own local memory. */
    Region *regions;
    size_t region_count;
    Span *spans;
    size_t span_count;
    size_t local_bytes, local_cells, private_bytes;
    Address *addresses; /* by parameter */
    void **values;      /* for the kernel's entry */
} Memory;

void memory_plan(Memory *memory, const Request *request, const Needs *needs);
/* Clears the shadow, and saves what the kernel may change. Returns NULL, or why there is no room
 * for that, which the caller frees. */
char *memory_prepare(Memory *memory);
void memory_restore(const Memory *memory);
void memory_note_uses(const Memory *memory, Simulation *summary);
void memory_clear(Memory *memory);
