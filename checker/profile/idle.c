#include "checker/profile/profile.h"

#include <math.h>

/* Where a span begins or ends. */
typedef struct {
    int64_t time;
    double change; /* in how many things are going on */
    uint16_t tally;
    bool is_device;
} Edge;

static int by_time(const void *left, const void *right)
{
    const int64_t a = ((const Edge *)left)->time, b = ((const Edge *)right)->time;
    return (a > b) - (a < b);
}

static GArray *edges_of(const Recording *recording, const char *device)
{
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (size_t i = 0; i < recording->totals.span_count; i++) {
        const Span *span = &recording->spans[i];
        const char *owner = recording->tracks[span->track].device;
        if (span->end == span->start || (*owner && device && !g_str_equal(owner, device)))
            continue;
        const double share = (double)span->busy / (double)(span->end - span->start);
        const Edge pair[] = {{span->start, share, span->tally, *owner},
                             {span->end, -share, span->tally, *owner}};
        g_array_append_vals(edges, pair, 2);
    }
    g_array_sort(edges, by_time);
    return edges;
}

IdleTime *idle_time_of(const Profile *profile, const char *device)
{
    IdleTime *found = g_new0(IdleTime, 1);
    found->first = INFINITY;
    g_autoptr(GArray) edges = edges_of(profile->recording, device);
    g_array_append_val(edges, ((Edge){.time = profile->end}));
    double on_device = 0, on_host = 0, idle = 0;
    int64_t before = profile->start;
    for (size_t i = 0; i < edges->len; i++) {
        const Edge *edge = &g_array_index(edges, Edge, i);
        const double step = (double)(edge->time - before), busy = step * fmin(on_device, 1);
        before = edge->time;
        found->busy += busy;
        idle += step - busy;
        found->in_own_code += (step - busy) * (1 - fmin(on_host, 1));
        if (edge->is_device) {
            on_device += edge->change;
            found->first = fmin(found->first, (double)edge->time);
            found->last = (double)edge->time;
        } else {
            on_host += edge->change;
            /* A span's two edges together add the idle time that passed between them. */
            found->in_tally[edge->tally] -= edge->change * idle;
        }
    }
    return found;
}
