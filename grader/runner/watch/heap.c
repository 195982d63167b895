/* Follows the student's own malloc and free, to find host memory that is never freed. */
#include "checker/api/sanitizer.h"
#include "checker/source/frames.h"
#include "grader/runner/job/job.h"
#include "grader/runner/watch/watch.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MEGABYTES = 512 };

typedef struct {
    Place at;
    const char *complaint;
} Origin;

static size_t bytes_held;
static GHashTable *blocks; /* address -> Origin */

void heap_begin(void)
{
    strict_lock();
    bytes_held = 0;
    g_clear_pointer(&blocks, g_hash_table_unref);
    blocks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    strict_unlock();
}

/* Only the sanitizer can confirm that libc has not freed a block itself, as getline may. */
void heap_report_leaks(void)
{
    const Origin *first = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, blocks);
    for (void *block, *value; g_hash_table_iter_next(&each, &block, &value);) {
        const Origin *origin = value;
        const bool live = __sanitizer_get_ownership && __sanitizer_get_ownership(block);
        if (live && (!first || origin->at.frames[0] < first->at.frames[0]))
            first = origin;
    }
    if (first)
        evidence_add(&reply.evidence, CERTAIN, KIND_LEAK, first->at, "%s", first->complaint);
}

static void follow(void *block, Origin origin)
{
    g_hash_table_insert(blocks, block, g_memdup2(&origin, sizeof origin));
}

void heap_expect_free(void *block, const char *complaint)
{
    const Place at = place_here();
    strict_lock();
    if (block)
        follow(block, (Origin){at, complaint});
    strict_unlock();
}

void heap_expect_nothing(void *block)
{
    strict_lock();
    g_hash_table_remove(blocks, block);
    strict_unlock();
}

static void *remember(void *block)
{
    const Place at = place_here();
    strict_lock();
    if (block && !driver_is_calling) {
        follow(block, (Origin){at, "the memory allocated here is never freed\nFree it on every "
                                   "path out of the function."});
        bytes_held += malloc_usable_size(block);
    }
    if (bytes_held >> 20 > MOST_MEGABYTES) {
        evidence_add(
            &reply.evidence, CERTAIN, KIND_RESOURCE_LIMIT, at,
            "the host has allocated more than %d MB, and was stopped\nNo exercise needs "
            "nearly as much. Check the size, and whether a loop allocates without freeing.",
            MOST_MEGABYTES);
        job_abort();
    }
    strict_unlock();
    return block;
}

static void forget(void *block)
{
    strict_lock();
    if (g_hash_table_remove(blocks, block)) {
        bytes_held -= malloc_usable_size(block);
        strict_check_free(block, malloc_usable_size(block));
    }
    strict_unlock();
}

WRAP(void *, malloc, size_t size)
{
    return remember(malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return remember(calloc(count, size));
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size)
{
    /* glibc takes any size, while the sanitizer insists on a multiple of the alignment. */
    return remember(memalign(alignment, size));
}

WRAP(int, posix_memalign, void **block, size_t alignment, size_t size)
{
    const int error = posix_memalign(block, alignment, size);
    if (!error)
        remember(*block);
    return error;
}

WRAP(char *, strdup, const char *text)
{
    return remember(strdup(text));
}

WRAP(void *, realloc, void *block, size_t size)
{
    forget(block);
    return remember(realloc(block, size));
}

/* The environment takes the string over. */
WRAP(int, putenv, char *setting)
{
    forget(setting);
    return putenv(setting);
}

WRAP(void, free, void *block)
{
    forget(block);
    free(block);
}
