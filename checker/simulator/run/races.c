#include "checker/simulator/run/races.h"

#include "checker/simulator/run/debugging.h"
#include "checker/simulator/run/launch.h"
#include "checker/simulator/run/race_report.h"
#include "checker/simulator/run/report.h"
#include "checker/simulator/run/shadow.h"

#include <string.h>

/* Hardly any suspicion is false, and each costs a run. */
enum { MOST_SUSPECTS = 16 };

/* A cell at which an earlier attempt saw a clash. Two visits of each kind are enough: whoever comes
 * next differs from one of the two. */
typedef struct {
    bool is_local;
    size_t index; /* among the cells of its span */
    const Span *span;
    Visit visits[ACCESS_KIND_COUNT][2];
} Suspect;

static Suspect suspects[MOST_SUSPECTS];
static size_t suspect_count;

static Fault fault_in(bool is_local)
{
    return is_local && job.options.watches_spaces_apart ? FAULT_LOCAL_RACE : FAULT_RACE;
}

bool races_need_every_access(void)
{
    for (size_t i = 0; i < suspect_count; i++)
        if (!launch.attempt.progress.is_reported[fault_in(suspects[i].is_local)])
            return true;
    return job.options.accepted_lines.count;
}

void races_begin_launch(void)
{
    suspect_count = 0;
}

void races_begin_attempt(void)
{
    for (size_t i = 0; i < suspect_count; i++)
        memset(suspects[i].visits, 0, sizeof suspects[i].visits);
}

void races_begin_group(void)
{
    for (size_t i = 0; i < suspect_count; i++)
        if (suspects[i].is_local)
            memset(suspects[i].visits, 0, sizeof suspects[i].visits);
    races_meet();
}

void races_meet(void)
{
    if (suspect_count)
        arrivals_forget();
}

static bool is_unordered(const Visit *earlier, const Visit *now)
{
    return earlier->is_made && (earlier->group != now->group ||
                                (earlier->clock == now->clock && earlier->lane != now->lane));
}

/* Atomic functions and sub-groups order accesses in ways that a cell has no room to follow. The
 * kernel gets the benefit of the doubt. */
static bool may_be_ordered(const Worker *self, const Region *region, Cell cell, Cell clashes)
{
    const unsigned last_lane = cell % ((Cell)1 << FENCES_SHIFT) >> LANE_SHIFT;
    const unsigned size = launch.grid.sub_group_size;
    return self->item->has_acquired ||
           (self->item->is_in_step[region->is_local] && clashes < BY_OTHER_GROUPS &&
            last_lane / size == self->item->lane / size);
}

static void remember(Visit slots[2], const Visit *now)
{
    /* An unordered first visit must stay: it may clash with what this work-item does next. */
    slots[is_unordered(&slots[0], now)] = *now;
}

static void stop_watching(Worker *self, Fault fault)
{
    for (size_t i = 0; i < self->region_count; i++)
        if (fault_in(self->regions[i].is_local) == fault)
            self->regions[i].cells = NULL;
}

static void question(Suspect *suspect, const Access *access, Cell clashing_kinds)
{
    Worker *self = worker;
    const Visit now = {.is_made = true,
                       .access = *access,
                       .group = self->group,
                       .lane = self->item->lane,
                       .clock = self->clocks[suspect->is_local],
                       .barriers = self->barriers,
                       .line = place_of(access->site).line};
    for (AccessKind kind = 0; kind < ACCESS_KIND_COUNT; kind++) {
        for (const Visit *earlier = suspect->visits[kind]; earlier < suspect->visits[kind] + 2;
             earlier++) {
            if (set_of(kind) & clashing_kinds && is_unordered(earlier, &now) &&
                report_is_due(fault_in(suspect->is_local))) {
                report_race(earlier, &now);
                stop_watching(self, fault_in(suspect->is_local));
            }
        }
    }
    remember(suspect->visits[access->kind], &now);
}

/* `at` counts from the start of the access. */
static void check_unit(const Access *access, size_t at)
{
    const Worker *self = worker;
    const Region *region = access->region;
    Cell *cell = &region->cells[(access->offset + at) >> region->unit_shift];
    const Cell set = set_of(access->kind), stamp = self->stamps[region->is_local];
    Cell clashes = 0;
    if (!shadow_visit(self, region, cell, set)) {
        if (region->is_shared)
            launch_be_alone();
        const Cell sets = sets_seen(*cell, stamp, self->group_unit);
        clashes = clashes_in(sets, set);
        /* Writing what is already there is harmless: many work-items may raise one flag. */
        if (set == WRITES &&
            !memcmp(access->bytes + at, access->stored + at, 1U << region->unit_shift))
            clashes &= ~(Cell)(WRITES * (BY_OTHER_LANES | BY_OTHER_GROUPS));
        if (may_be_ordered(self, region, *cell, clashes))
            clashes = 0;
        *cell = cell_after(sets, stamp, set);
    }
    if (!clashes && !suspect_count)
        return;
    const uintptr_t start = region->is_local ? 0 : region->start - (uintptr_t)region->span->bytes;
    const size_t index = (start + access->offset + at) >> region->unit_shift;
    for (Suspect *suspect = suspects; suspect < suspects + suspect_count; suspect++) {
        if (suspect->span == region->span && suspect->index == index) {
            question(suspect, access,
                     (clashes / BY_OTHER_LANES | clashes / BY_OTHER_GROUPS) & ALL_KINDS);
            return;
        }
    }
    if (clashes && suspect_count < MOST_SUSPECTS && !debugging_follows_item()) {
        launch_be_alone();
        suspects[suspect_count++] =
            (Suspect){.is_local = region->is_local, .index = index, .span = region->span};
        launch_restart();
    }
}

void races_check(const Access *access)
{
    const Place place = place_of(access->site);
    LIST_EACH (line, job.options.accepted_lines)
        if (*line == place.line && !place.file)
            return;
    if (suspect_count)
        arrivals_note(place.line);
    const Region *region = access->region;
    for (size_t at = 0; at < access->size && region->cells; at += (size_t)1 << region->unit_shift)
        check_unit(access, at);
}
