#include "checker/simulator/run/races.h"

#include "checker/simulator/run/debugging.h"
#include "checker/simulator/run/launch.h"
#include "checker/simulator/run/owners.h"
#include "checker/simulator/run/race_report.h"
#include "checker/simulator/run/report.h"
#include "checker/simulator/run/shadow.h"

#include <string.h>

/* These bound the memory that histories take. What they leave out is taken to be ordered. */
enum { MOST_HISTORIES = 1 << 18, MOST_VISITS_OF_A_KIND = 8 };

/* The visits to a suspected cell that a later one may race with, oldest first. */
typedef LIST_OF(Visit) History;

static GHashTable *histories; /* by span and cell */

static Fault fault_in(bool is_local)
{
    return is_local && job.options.watches_spaces_apart ? FAULT_LOCAL_RACE : FAULT_RACE;
}

bool races_need_every_access(void)
{
    for (int is_local = 0; is_local <= 1; is_local++)
        if (launch.is_suspected[is_local] &&
            !launch.attempt.progress.is_reported[fault_in(is_local)])
            return true;
    return job.options.accepted_lines.count;
}

static void history_free(void *history)
{
    g_free(((History *)history)->items);
    g_free(history);
}

void races_begin_attempt(void)
{
    g_clear_pointer(&histories, g_hash_table_unref);
    if (races_are_suspected()) {
        histories = g_hash_table_new_full(NULL, NULL, NULL, history_free);
        ordering_begin_attempt();
    }
}

void races_begin_group(void)
{
    if (races_are_suspected())
        ordering_begin_group();
    races_meet();
}

void races_meet(void)
{
    if (races_are_suspected())
        arrivals_forget();
}

static void stop_watching(Worker *self, Fault fault)
{
    for (Region *region = self->regions; region < self->regions + self->region_count; region++) {
        if (fault_in(region->is_local) == fault) {
            region->cells = NULL;
            region->owners = NULL;
        }
    }
}

/* Whatever would race with the earlier visit will also race with the one that is made now. */
static bool is_superseded(const Visit *earlier, const Visit *now)
{
    const bool is_local = now->access.region->is_local;
    const Cell set = set_of(now->access.kind);
    if (is_local && earlier->moment.group != now->moment.group)
        return true;
    if (earlier->access.kind != now->access.kind)
        return false;
    return set == WRITES ? ordering_exists(&earlier->moment, is_local)
                         : ordering_is_direct(&earlier->moment, is_local);
}

static void remember(History *history, const Visit *now)
{
    size_t kept = 0, alike = 0;
    LIST_EACH (earlier, *history)
        if (!is_superseded(earlier, now) &&
            (earlier->access.kind != now->access.kind || ++alike < MOST_VISITS_OF_A_KIND))
            history->items[kept++] = *earlier;
    history->count = kept;
    list_add(*history, *now);
}

static const Visit *find_rival(const History *history, const Visit *now, Cell clashing_kinds)
{
    const bool is_local = now->access.region->is_local;
    for (AccessKind kind = 0; kind < ACCESS_KIND_COUNT; kind++)
        LIST_EACH (earlier, *history)
            if (earlier->access.kind == kind && set_of(kind) & clashing_kinds &&
                (!is_local || earlier->moment.group == now->moment.group) &&
                !ordering_exists(&earlier->moment, is_local))
                return earlier;
    return NULL;
}

static void question(const Access *access, size_t index, Cell clashing_kinds)
{
    const Region *region = access->region;
    void *key = GSIZE_TO_POINTER(index * launch.memory.span_count +
                                 (size_t)(region->span - launch.memory.spans));
    History *history = g_hash_table_lookup(histories, key);
    if (!history && g_hash_table_size(histories) >= MOST_HISTORIES && !region->is_local)
        return;
    if (!history)
        g_hash_table_insert(histories, key, history = g_new0(History, 1));
    const Visit now = {*access, ordering_now(), worker->barriers, place_of(access->site).line,
                       arrivals_turn(access->site)};
    const Visit *rival = find_rival(history, &now, clashing_kinds);
    if (rival && report_is_due(fault_in(region->is_local))) {
        report_race(rival, &now);
        stop_watching(worker, fault_in(region->is_local));
    }
    remember(history, &now);
}

/* Returns the kinds of earlier access that this one may race with. `at` counts from its start. */
static Cell visit_cell(const Access *access, size_t at)
{
    const Worker *self = worker;
    const Region *region = access->region;
    Cell *cell = &region->cells[(access->offset + at) >> region->unit_shift];
    const Cell set = set_of(access->kind), stamp = self->stamps[region->is_local];
    if (shadow_visit(self, region, cell, set))
        return 0;
    launch_be_alone();
    const Cell sets = sets_seen(*cell, stamp, self->group_unit), clashes = clashes_in(sets, set);
    *cell = cell_after(sets, stamp, set);
    /* Writing what is already there is harmless: many work-items may raise one flag. */
    const bool changes_nothing =
        set == WRITES && !memcmp(access->bytes + at, access->stored + at, 1U << region->unit_shift);
    return (clashes / BY_OTHER_LANES | clashes / BY_OTHER_GROUPS) & ALL_KINDS &
           ~(Cell)(changes_nothing ? WRITES : 0);
}

/* A first suspicion is nearly always right, so only its cell is followed. A second shows that the
 * kernel orders accesses in ways that cells cannot see. */
static void check_cell(const Access *access, size_t at)
{
    const Region *region = access->region;
    Span *span = region->span;
    const Cell clashing_kinds = visit_cell(access, at);
    const uintptr_t start = region->is_local ? 0 : region->start - (uintptr_t)span->bytes;
    const size_t index = (start + access->offset + at) >> region->unit_shift;
    if (span->suspicion == SUSPECT_ALL || (span->suspicion && span->suspect == index)) {
        question(access, index, clashing_kinds);
    } else if (clashing_kinds && !debugging_follows_item()) {
        span->suspicion = span->suspicion ? SUSPECT_ALL : SUSPECT_ONE;
        span->suspect = index;
        launch.is_suspected[region->is_local] = true;
        launch_restart();
    }
}

/* Starts again with a shadow that can follow the access. Other threads may want the same. */
static _Noreturn void refine_shadow(Span *span, unsigned unit_shift, bool needs_cells)
{
    static GMutex lock;
    g_mutex_lock(&lock);
    span->is_written = true;
    span->has_cells |= needs_cells;
    if (unit_shift < span->unit_shift) {
        span->unit_shift = unit_shift;
        span->suspicion = SUSPECT_NONE;
    }
    g_mutex_unlock(&lock);
    launch_restart();
}

void races_check(const Access *access)
{
    const Region *region = access->region;
    const Place at = place_of(access->site);
    const unsigned widest = __builtin_ctzll(access->offset | access->size);
    if (region->is_written ? widest < region->unit_shift : access_writes(access->kind))
        refine_shadow(region->span, widest, false);
    LIST_EACH (line, job.options.accepted_lines)
        if (*line == at.line && !at.file)
            return;
    if (races_are_suspected())
        arrivals_note(access->site);
    const size_t unit = (size_t)1 << region->unit_shift;
    for (size_t done = 0; done < access->size && region->cells; done += unit)
        check_cell(access, done);
    for (size_t done = 0; done < access->size && region->owners; done += unit)
        if (!owner_visit(worker, region,
                         &region->owners[(access->offset + done) >> region->unit_shift],
                         access->kind))
            refine_shadow(region->span, widest, true);
}
