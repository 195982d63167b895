#include "checker/profile/recording.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { FINEST_GRAIN = 1000, MOST_PROBES = 64 };

static bool is_named(const char *kept, const char *name)
{
    return strncmp(kept, name, NAME_ROOM - 1) == 0;
}

uint16_t recording_lane(Recording *recording, const char *name, const char *device)
{
    uint16_t shared = MOST_LANES - 1;
    for (uint32_t i = 0; i < recording->lane_count; i++) {
        if (!is_named(recording->lanes[i].device, device))
            continue;
        if (is_named(recording->lanes[i].name, name))
            return i;
        shared = i;
    }
    /* Threads leave room for the queues that come later. */
    if (recording->lane_count >= (*device ? MOST_LANES : MOST_LANES / 2))
        return shared;
    Lane *lane = &recording->lanes[recording->lane_count];
    snprintf(lane->name, NAME_ROOM, "%s", name);
    snprintf(lane->device, NAME_ROOM, "%s", device);
    return recording->lane_count++;
}

uint16_t recording_tally(Recording *recording, Activity activity, const char *name)
{
    uint32_t hash = activity;
    for (size_t i = 0; name[i] && i < NAME_ROOM - 1; i++)
        hash = hash * 31 + (unsigned char)name[i];
    /* The first entries are kept for the names that find no room, one for each activity. */
    for (uint32_t probe = 0; probe < MOST_PROBES && activity != ACTIVITY_MIXED; probe++) {
        const uint16_t index =
            ACTIVITY_COUNT + (hash + probe * probe) % (MOST_TALLIES - ACTIVITY_COUNT);
        Tally *tally = &recording->totals.tallies[index];
        if (tally->activity == ACTIVITY_MIXED) {
            tally->activity = activity;
            snprintf(tally->name, NAME_ROOM, "%s", name);
        }
        if (tally->activity == activity && is_named(tally->name, name))
            return index;
    }
    Tally *others = &recording->totals.tallies[activity];
    others->activity = activity;
    snprintf(others->name, NAME_ROOM, "(others)");
    return activity;
}

int64_t recording_sum(int64_t a, int64_t b)
{
    int64_t sum;
    return !__builtin_add_overflow(a, b, &sum) ? sum : a < 0 ? INT64_MIN : INT64_MAX;
}

static bool join(Span *into, const Span *span, int64_t grain)
{
    const int64_t start = span->start < into->start ? span->start : into->start;
    const int64_t end = span->end > into->end ? span->end : into->end;
    if (end - start > grain)
        return false;
    *into = (Span){.start = start,
                   .end = end,
                   .busy = recording_sum(into->busy, span->busy),
                   .wait = recording_sum(into->wait, span->wait),
                   .bytes = recording_sum(into->bytes, span->bytes),
                   .count = into->count + span->count,
                   .lane = into->lane,
                   .tally = into->tally == span->tally ? into->tally : ACTIVITY_MIXED};
    return true;
}

static void coarsen(Recording *recording)
{
    Span *last_in[MOST_LANES] = {NULL};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < recording->totals.span_count; i++) {
        const Span span = recording->spans[i];
        if (last_in[span.lane] && join(last_in[span.lane], &span, recording->totals.grain))
            continue;
        last_in[span.lane] = &recording->spans[kept++];
        *last_in[span.lane] = span;
    }
    recording->totals.span_count = kept;
}

static void make_room(Recording *recording)
{
    if (!recording->totals.grain)
        recording->totals.grain = FINEST_GRAIN;
    for (coarsen(recording); recording->totals.span_count > MOST_SPANS / 2; coarsen(recording))
        recording->totals.grain *= 2;
}

void recording_draw(Recording *recording, Span span)
{
    if (recording->totals.span_count >= MOST_SPANS)
        make_room(recording);
    recording->spans[recording->totals.span_count] = span;
    recording->totals.span_count++;
}

void recording_add(Recording *recording, Span span)
{
    span.busy = span.end - span.start;
    span.count = 1;
    Tally *tally = &recording->totals.tallies[span.tally];
    tally->count = recording_sum(tally->count, 1);
    tally->time = recording_sum(tally->time, span.busy);
    tally->wait = recording_sum(tally->wait, span.wait);
    tally->bytes = recording_sum(tally->bytes, span.bytes);
    recording_draw(recording, span);
}

int64_t recording_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}
