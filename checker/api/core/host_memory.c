#include "checker/api/core/core.h"

#include "checker/api/sanitizer.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    Range range;
    ForbiddenReason why;
    const Call *call;
} Forbidden;

static GSList *forbidden;

bool ranges_overlap(Range a, Range b)
{
    return a.size && b.size && a.start < b.start + b.size && b.start < a.start + a.size;
}

static Range whole_pages(Range range)
{
    const size_t page = (size_t)getpagesize();
    const size_t skipped = -(uintptr_t)range.start % page;
    return (Range){range.start + skipped, (range.size - MIN(skipped, range.size)) / page * page};
}

static void mark_overlapping(Range range, bool is_open)
{
    for (const GSList *node = forbidden; node; node = node->next) {
        const Range marked = ((const Forbidden *)node->data)->range, pages = whole_pages(marked);
        if (!ranges_overlap(marked, range))
            continue;
        if (__asan_poison_memory_region)
            (is_open ? __asan_unpoison_memory_region : __asan_poison_memory_region)(marked.start,
                                                                                    marked.size);
        else
            mprotect(pages.start, pages.size, is_open ? PROT_READ | PROT_WRITE : PROT_NONE);
    }
}

void host_open(Range range)
{
    mark_overlapping(range, true);
}

void host_close(Range range)
{
    mark_overlapping(range, false);
}

static bool is_mapped(Range range)
{
    const size_t before = (uintptr_t)range.start % (size_t)getpagesize();
    return msync(range.start - before, range.size + before, MS_ASYNC) == 0 || errno != ENOMEM;
}

/* Without AddressSanitizer, only memory that the process lacks altogether can be told. */
static size_t mapped_size(Range range)
{
    if (range.size < (size_t)getpagesize() || is_mapped(range))
        return range.size;
    size_t mapped = 0;
    for (size_t lacking = range.size; lacking - mapped > 1;) {
        const size_t middle = mapped + (lacking - mapped) / 2;
        *(is_mapped((Range){range.start, middle}) ? &mapped : &lacking) = middle;
    }
    return mapped;
}

size_t strict_usable_size(Range range)
{
    if (!__asan_region_is_poisoned || !range.size)
        return driver.config->guards_pages ? mapped_size(range) : range.size;
    host_open(range);
    const char *end = __asan_region_is_poisoned(range.start, range.size);
    host_close(range);
    return end ? (size_t)(end - range.start) : range.size;
}

void host_require(Call *call, Range range)
{
    if (call->status != CL_SUCCESS)
        return;
    const size_t usable = strict_usable_size(range);
    if (usable >= range.size)
        return;
    call->status = CL_INVALID_VALUE;
    call_report(call, CERTAIN, KIND_OUT_OF_BOUNDS,
                "%s would use %zu bytes of host memory, but only %zu are there\nA driver cannot "
                "tell, and overruns the array. Check the size, and that this is the array itself "
                "and not the address of a pointer to it.",
                call->name, range.size, usable);
}

bool strict_can_watch(Range range)
{
    return __asan_poison_memory_region || (driver.config->guards_pages && whole_pages(range).size);
}

void host_forbid(Range range, ForbiddenReason why, const Call *call)
{
    if (!strict_can_watch(range))
        return;
    if (!__asan_poison_memory_region)
        driver.config->guards_pages();
    const Forbidden entry = {range, why, call};
    forbidden = g_slist_prepend(forbidden, g_memdup2(&entry, sizeof entry));
    host_close(range);
}

void host_allow(const Call *call)
{
    for (GSList *node = forbidden; node; node = node->next) {
        Forbidden *entry = node->data;
        if (entry->call == call) {
            host_open(entry->range);
            forbidden = g_slist_delete_link(forbidden, node);
            host_close(entry->range);
            g_free(entry);
            return;
        }
    }
}

void host_forbid_nothing(void)
{
    while (forbidden)
        host_allow(((Forbidden *)forbidden->data)->call);
}

static Evidence *report_early_use(const Call *read)
{
    return call_report(read, CERTAIN, KIND_MISSING_WAIT,
                       "%s does not wait, so the data may not be there yet\nWith CL_FALSE the call "
                       "only puts the command in the queue. Pass CL_TRUE, or wait with clFinish or "
                       "clWaitForEvents before you touch the memory.",
                       read->name);
}

bool strict_explain_access(const void *address, Place at)
{
    for (const GSList *node = forbidden; node; node = node->next) {
        const Forbidden *entry = node->data;
        if (!ranges_overlap(entry->range, (Range){(char *)address, 1}))
            continue;
        if (entry->why == UNMAPPED) {
            Evidence *evidence = evidence_add(
                driver.config->evidence, CERTAIN, KIND_API_MISUSE, at,
                "the host uses a mapped pointer here\nThe pointer is good only between the map and "
                "the unmap. Afterwards the memory may be gone.");
            evidence_relate(evidence, entry->call->at, "after it was unmapped here");
        } else {
            evidence_relate(report_early_use(entry->call), at,
                            "when the host uses that memory here");
        }
        host_allow(entry->call);
        return true;
    }
    return false;
}

void strict_explain_system_call(Place next_call)
{
    const GSList *node = __asan_poison_memory_region ? NULL : forbidden;
    while (node && ((const Forbidden *)node->data)->why != NOT_YET_FILLED)
        node = node->next;
    if (node)
        evidence_relate(report_early_use(((const Forbidden *)node->data)->call), next_call,
                        "when the host passes that memory to the system, as fwrite does, before "
                        "this call");
}
