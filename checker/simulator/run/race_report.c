#include "checker/simulator/run/race_report.h"

#include "checker/simulator/run/report.h"

static struct {
    uint64_t now, meeting, by_line[G_MAXUINT16 + 1];
} arrivals;

static uint64_t *arrival_at(int line)
{
    return &arrivals.by_line[(uint16_t)line];
}

void arrivals_note(int line)
{
    if (*arrival_at(line) <= arrivals.meeting)
        *arrival_at(line) = ++arrivals.now;
}

void arrivals_forget(void)
{
    arrivals.meeting = arrivals.now;
}

/* Whether the code reads first and writes afterwards, so that the reader wants the old value. */
static bool overwrites_too_soon(const Visit *earlier, const Visit *now)
{
    const Visit *reader = now->access.kind == ACCESS_READ ? now : earlier;
    const Visit *writer = now->access.kind == ACCESS_READ ? earlier : now;
    return reader->access.kind == ACCESS_READ && earlier->moment.group == now->moment.group &&
           earlier->barriers == now->barriers &&
           *arrival_at(reader->line) < *arrival_at(writer->line);
}

static const char *advise(const Visit *earlier, const Visit *now)
{
    if (earlier->moment.group != now->moment.group)
        return "They are in different work-groups, which run in any order and cannot wait for each "
               "other, even at a barrier. Give each element to one work-item, use an atomic "
               "function, or split the work into two launches.";
    if (earlier->barriers != now->barriers)
        return now->access.region->is_local
                   ? "A barrier lies between them, but it lacks CLK_LOCAL_MEM_FENCE, so it does "
                     "not order accesses to local memory."
                   : "A barrier lies between them, but it lacks CLK_GLOBAL_MEM_FENCE, so it does "
                     "not order accesses to global memory.";
    if (earlier->line == now->line || earlier->access.kind == now->access.kind)
        return "Work-items run in any order, or all at once, so the result is a matter of luck. "
               "Check that each has an element of its own. Where they must share one, they need "
               "an atomic function, or a barrier between their turns.";
    if (overwrites_too_soon(earlier, now))
        return "Nothing stops a fast work-item from storing the next value while a slow one still "
               "needs the old one. Your device may get it right, but only by luck. A barrier "
               "after the reading makes the whole group finish with the old values first.";
    return "Work-items run in any order, or all at once, so either access can come first, even if "
           "your device happens to get it right. A barrier between the two makes the whole group "
           "finish one before it starts the other.";
}

void report_race(const Visit *earlier, const Visit *now)
{
    static const struct {
        const char *does, *doing;
    } words[] = {
        [ACCESS_READ] = {"reads", "reading"},
        [ACCESS_WRITE] = {"writes", "writing"},
        [ACCESS_UPDATE] = {"atomically updates", "updating"},
        [ACCESS_SWAP] = {"swaps", "swapping"},
        [ACCESS_ATOMIC_READ] = {"atomically reads", "reading"},
        [ACCESS_ATOMIC_WRITE] = {"atomically writes", "writing"},
    };
    const bool too_soon = overwrites_too_soon(earlier, now);
    /* The write that comes too soon is the fault, whichever of the two was simulated first. */
    const Visit *blamed = too_soon && now->access.kind == ACCESS_READ ? earlier : now;
    const Visit *other = blamed == now ? earlier : now;
    g_autofree char *element = name_element(&blamed->access);
    g_autofree char *blamed_item = name_work_item(blamed->moment.group, blamed->moment.lane);
    g_autofree char *other_item = name_work_item(other->moment.group, other->moment.lane);
    Evidence *evidence =
        report_access(&blamed->access, CERTAIN, KIND_DATA_RACE, "%s %s %s\n%s", blamed_item,
                      words[blamed->access.kind].does, element, advise(earlier, now));
    evidence_relate(evidence, place_of(other->access.site), "while %s may %sbe %s it", other_item,
                    too_soon ? "still " : "", words[other->access.kind].doing);
}
