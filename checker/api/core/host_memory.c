#include "checker/api/core/core.h"

#include "checker/api/sanitizer.h"
#include "checker/source/frames.h"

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

static void mark_overlapping(Range range, void (*mark)(const void *, size_t))
{
    for (const GSList *node = forbidden; node; node = node->next) {
        const Forbidden *entry = node->data;
        if (ranges_overlap(entry->range, range))
            mark(entry->range.start, entry->range.size);
    }
}

void host_open(Range range)
{
    mark_overlapping(range, __asan_unpoison_memory_region);
}

void host_close(Range range)
{
    mark_overlapping(range, __asan_poison_memory_region);
}

size_t strict_usable_size(Range range)
{
    if (!__asan_region_is_poisoned || !range.size)
        return range.size;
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

void host_forbid(Range range, ForbiddenReason why, const Call *call)
{
    if (!__asan_poison_memory_region)
        return;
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

bool strict_explain_access(const void *address)
{
    for (const GSList *node = forbidden; node; node = node->next) {
        const Forbidden *entry = node->data;
        if (!ranges_overlap(entry->range, (Range){(char *)address, 1}))
            continue;
        if (entry->why == UNMAPPED) {
            Evidence *evidence = evidence_add(
                driver.config->evidence, CERTAIN, KIND_API_MISUSE, place_here(),
                "the host uses a mapped pointer here\nThe pointer is good only between the map and "
                "the unmap. Afterwards the memory may be gone.");
            evidence_relate(evidence, entry->call->at, "after it was unmapped here");
        } else {
            Evidence *evidence = call_report(
                entry->call, CERTAIN, KIND_MISSING_WAIT,
                "%s does not wait, so the data may not be there yet\nWith CL_FALSE the call only "
                "puts the command in the queue. Pass CL_TRUE, or wait with clFinish or "
                "clWaitForEvents before you touch the memory.",
                entry->call->name);
            evidence_relate(evidence, place_here(), "when the host uses that memory here");
        }
        return true;
    }
    return false;
}
