/* Lays out a launch's memory: a region for each variable and argument, and shadow for those that
 * work-items may race for. */
#pragma once

#include "checker/simulation.h"
#include "checker/simulator/run/request.h"

/* What has happened to one unit of memory. See shadow.h. */
typedef uint64_t Cell;
/* Less of the same, in half the room. See owners.h. */
typedef uint32_t Owner;

/* Memory that has one shadow. Buffers that overlap lie in one span. */
typedef struct {
    uint8_t *bytes; /* NULL in local memory, of which each worker has its own */
    size_t size;
    bool is_written;     /* if not, there can be no race for it */
    unsigned unit_shift; /* every access so far is of whole units of this power of two */
    bool has_cells;      /* or else owners */
    size_t shadow_at;    /* in bytes, within the launch's shadow or the worker's */
    enum { SUSPECT_NONE, SUSPECT_ONE, SUSPECT_ALL } suspicion; /* which cells have a history */
    size_t suspect;
    uint8_t *backup;
} Span;

typedef struct {
    unsigned site;
    uint64_t after; /* how many groups have their turns up to this one; 0 if there is no use */
} FirstUse;

typedef struct {
    /* These two start at 0, and grow as the full check finds that accesses need none of its rarer
     * parts. The first is the size in words, for reads and writes of one word. */
    _Alignas(64) size_t quick_words[2];
    uintptr_t start;        /* of its bytes */
    uintptr_t private_mask; /* all ones if `start` counts from the work-item's own memory */
    Cell *cells;            /* NULL unless it is watched with these */
    Owner *owners;          /* likewise */
    unsigned unit_shift;
    bool is_local;
    bool is_shared;  /* with other threads */
    bool is_written; /* as its span was when the attempt began */
    size_t size;
    uint64_t quick_sizes[3]; /* a bit for each size: for reads, writes and atomic functions */

    Variable variable;
    bool is_argument;
    cl_mem_flags flags;
    const Image *image;
    Span *span;
    uint32_t *sums;         /* see sums.h */
    FirstUse first_uses[2]; /* to read and to write */
} Region;

typedef struct {
    const Request *request;
    /* Variables, then arguments. Each worker has a copy, with its own local memory. */
    Region *regions;
    size_t region_count;
    Span *spans;
    size_t span_count;
    size_t local_bytes, local_shadow_bytes, private_bytes;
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
