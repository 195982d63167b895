#include "checker/oclgrind/memory.h"

#include "checker/oclgrind/launch.h"
#include "checker/poison.h"

#include <CL/cl.h>

static uint32_t poison;
static bool reported_fault, reported_poison;

void memory_begin(uint32_t word)
{
    poison = word;
    reported_fault = reported_poison = false;
}

/* Oclgrind zeroes private and local memory, which would hide a missing initialisation. */
void on_allocation(void *memory, size_t size)
{
    poison_fill(memory, size, poison);
}

static const char *advise_on_bounds(const Access *access)
{
    if (access->offset < 0 || access->offset > G_MAXINT32)
        return "The index has gone below zero; in an unsigned type it then wraps round to a huge "
               "number.";
    if (access->offset < (int64_t)access->buffer_size && access->size > element_size(access))
        return "The vector starts inside the array and ends outside it. Its last element needs the "
               "guard, not its first.";
    if (access->space != SPACE_GLOBAL)
        return "Check the array's size against the largest index that any work-item computes.";
    return "A launch usually has more work-items than there are elements, because its size is "
           "rounded up. Every access needs a guard that keeps its index below the length. A real "
           "device does not check: it uses whatever lies next in memory, and may seem to work.";
}

static void report_bounds(const Access *access, const char *item, const char *verb)
{
    if (!access->buffer_size) {
        report_access(access, CERTAIN, KIND_OUT_OF_BOUNDS,
                      "%s %s through a pointer that points into no buffer\n"
                      "The pointer or its index is NULL, was never given a value, or is far out.",
                      item, verb);
        return;
    }
    if (!name_buffer(access)) {
        report_access(access, CERTAIN, KIND_OUT_OF_BOUNDS,
                      "%s %s at byte %lld of an array of %zu bytes\n%s", item, verb,
                      (long long)access->offset, access->buffer_size, advise_on_bounds(access));
        return;
    }
    g_autofree char *element = name_element(access);
    const bool is_whole = access->buffer_size % element_size(access) == 0;
    const size_t length = access->buffer_size / (is_whole ? element_size(access) : 1);
    report_access(access, CERTAIN, KIND_OUT_OF_BOUNDS, "%s %s %s, but %s has %zu %s%s\n%s", item,
                  verb, element, name_buffer(access), length, is_whole ? "element" : "byte",
                  length == 1 ? "" : "s", advise_on_bounds(access));
}

static void report_fault(const Access *access)
{
    g_autofree char *item = name_work_item(launch.group, access->lane);
    g_autofree char *element = name_element(access);
    if (!access->contents)
        report_bounds(access, item, access->kind == ACCESS_READ ? "reads" : "writes");
    else if (access->kind == ACCESS_READ)
        report_access(access, CERTAIN, KIND_API_MISUSE,
                      "%s reads %s, but the buffer was made with CL_MEM_WRITE_ONLY\n"
                      "The flag says what kernels may do with the buffer, not what the host may.",
                      item, element);
    else
        report_access(access, CERTAIN, KIND_INPUT_MODIFIED,
                      "%s writes %s, but the buffer was made with CL_MEM_READ_ONLY\n"
                      "Kernels may only read such a buffer: the caller still needs what is in it.",
                      item, element);
    reported_fault = true;
}

/* Setting one component of a vector loads the whole of it first, and that is no fault. */
static bool reads_poison(const Access *access)
{
    const bool whole_private_vector = access->space == SPACE_PRIVATE && access->size > 8;
    return access->kind != ACCESS_WRITE && access->size >= sizeof poison && !whole_private_vector &&
           memcmp(access->contents, &poison, sizeof poison) == 0;
}

static const char *advise_on_poison(const Access *access)
{
    if (access->space == SPACE_LOCAL)
        return " Every place in a tile that is read needs a store first, even one that lies past "
               "the edge of the data: zero times rubbish can be NaN.";
    if (access->space == SPACE_PRIVATE && access->buffer_size > access->size)
        return " An array without __local is private: it holds nothing that other work-items "
               "stored in theirs.";
    return "";
}

static void report_poison(const Access *access)
{
    g_autofree char *item = name_work_item(launch.group, access->lane);
    g_autofree char *element = name_element(access);
    report_access(access, SUSPECTED, KIND_UNINITIALISED,
                  "%s reads %s before anything was written there\n"
                  "Variables, local arrays and new buffers do not start at zero. They hold "
                  "whatever was there before, which is often zero by luck.%s",
                  item, element, advise_on_poison(access));
    reported_poison = true;
}

void memory_check(const Access *access)
{
    const uint64_t forbidden = access->kind == ACCESS_READ ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    if (!access->contents || access->buffer_flags & forbidden) {
        if (!reported_fault)
            report_fault(access);
    } else if (poison && !reported_poison && reads_poison(access)) {
        report_poison(access);
    }
}
