#include "checker/oclgrind/traffic.h"

#include "checker/oclgrind/launch.h"

#include <stdlib.h>

/* What a GPU would do as one instruction: the nth time that each lane of a warp gets there. */
typedef struct {
    int64_t offsets[WARP_SIZE];
} Request;

/* The requests of one warp at one instruction since its group last came together. */
typedef struct {
    Access first;
    uint32_t turns[WARP_SIZE];
    GArray *requests;
} Site;

typedef struct {
    uint64_t cost;
    WarpAccess access;
} Pattern;

typedef struct {
    uint64_t counts[METRIC_COUNT];
    Pattern sectors, banks;
} Line;

enum { MOST_UNITS = WARP_SIZE * 33 }; /* a double16 that straddles words, in every lane */

static GHashTable *sites; /* a set of Site */
static GArray *lines;     /* Line, by line number */

static guint site_hash(const void *key)
{
    const Access *access = &((const Site *)key)->first;
    return g_direct_hash(access->instruction) * 31 + access->lane / WARP_SIZE;
}

static gboolean site_equal(const void *left, const void *right)
{
    const Access *a = &((const Site *)left)->first, *b = &((const Site *)right)->first;
    return a->instruction == b->instruction && a->lane / WARP_SIZE == b->lane / WARP_SIZE &&
           a->space == b->space && a->buffer == b->buffer && a->kind == b->kind;
}

static void site_free(void *site)
{
    g_array_unref(((Site *)site)->requests);
    g_free(site);
}

static void line_clear(void *line)
{
    g_free(((Line *)line)->sectors.access.buffer);
    g_free(((Line *)line)->banks.access.buffer);
}

void traffic_begin(void)
{
    g_clear_pointer(&sites, g_hash_table_unref);
    g_clear_pointer(&lines, g_array_unref);
    sites = g_hash_table_new_full(site_hash, site_equal, site_free, NULL);
    lines = g_array_new(FALSE, TRUE, sizeof(Line));
    g_array_set_clear_func(lines, line_clear);
}

static Line *line_at(const void *instruction)
{
    const unsigned number = MIN(line_of(instruction), G_MAXUINT16);
    if (number >= lines->len)
        g_array_set_size(lines, number + 1);
    return &g_array_index(lines, Line, number);
}

static void join_request(const Access *access)
{
    Site *site = g_hash_table_lookup(sites, &(Site){.first = *access});
    if (!site) {
        site = g_new0(Site, 1);
        site->first = *access;
        site->requests = g_array_new(FALSE, FALSE, sizeof(Request));
        g_hash_table_add(sites, site);
    }
    /* A copy by the whole group deals its elements out to the lanes in turn. */
    const bool shared = access->lane == WHOLE_GROUP;
    const uint32_t count = site->turns[shared ? 0 : access->lane % WARP_SIZE]++;
    const uint32_t lane = (shared ? count : access->lane) % WARP_SIZE;
    const uint32_t turn = shared ? count / WARP_SIZE : count;
    if (turn == site->requests->len) {
        Request empty;
        for (size_t i = 0; i < WARP_SIZE; i++)
            empty.offsets[i] = -1;
        g_array_append_val(site->requests, empty);
    }
    g_array_index(site->requests, Request, turn).offsets[lane] = access->offset;
}

void traffic_access(const Access *access)
{
    const bool local = access->space == SPACE_LOCAL;
    uint64_t *counts = line_at(access->instruction)->counts;
    counts[local ? METRIC_LOCAL_BYTES : METRIC_GLOBAL_BYTES] += access->size;
    if (access->kind == ACCESS_READ)
        counts[local ? METRIC_LOCAL_BYTES_READ : METRIC_GLOBAL_BYTES_READ] += access->size;
    else
        counts[local ? METRIC_LOCAL_BYTES_WRITTEN : METRIC_GLOBAL_BYTES_WRITTEN] += access->size;
    if (access->kind >= ACCESS_ATOMIC)
        counts[local ? METRIC_LOCAL_ATOMICS : METRIC_GLOBAL_ATOMICS]++;
    counts[METRIC_GLOBAL_ACCESSES] += !local;
    counts[METRIC_WORK] += words_in(access->size);
    join_request(access);
}

void traffic_charge(const void *instruction, Metric metric, uint64_t amount)
{
    line_at(instruction)->counts[metric] += amount;
}

static int by_value(const void *left, const void *right)
{
    const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* Lists the distinct sectors or words that a request touches. */
static size_t distinct_units(const Request *request, int64_t size, int64_t unit, int64_t *units)
{
    size_t count = 0;
    for (size_t lane = 0; lane < WARP_SIZE; lane++) {
        const int64_t offset = request->offsets[lane];
        if (offset < 0)
            continue;
        for (int64_t at = offset / unit; at * unit < offset + size && count < MOST_UNITS; at++)
            units[count++] = at;
    }
    qsort(units, count, sizeof *units, by_value);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || units[i] != units[kept - 1])
            units[kept++] = units[i];
    return kept;
}

static uint64_t bank_conflicts(const int64_t *words, size_t count)
{
    uint64_t waiting[BANK_COUNT] = {0}, turns = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t queue = ++waiting[words[i] % BANK_COUNT];
        turns = MAX(turns, queue);
    }
    return turns - (count + BANK_COUNT - 1) / BANK_COUNT;
}

static void keep_if_costliest(Pattern *pattern, uint64_t cost, const Site *site,
                              const Request *request)
{
    if (cost <= pattern->cost)
        return;
    g_free(pattern->access.buffer);
    pattern->access.buffer = g_strdup(name_buffer(&site->first));
    pattern->access.size = (long)site->first.size;
    for (size_t lane = 0; lane < WARP_SIZE; lane++)
        pattern->access.offsets[lane] = request->offsets[lane];
    pattern->cost = cost;
}

static void settle_site(const Site *site)
{
    Line *line = line_at(site->first.instruction);
    const bool local = site->first.space == SPACE_LOCAL;
    for (size_t i = 0; i < site->requests->len; i++) {
        const Request *request = &g_array_index(site->requests, Request, i);
        int64_t units[MOST_UNITS];
        const size_t count =
            distinct_units(request, site->first.size, local ? BANK_BYTES : SECTOR_BYTES, units);
        const uint64_t cost = local ? bank_conflicts(units, count) : count;
        line->counts[local ? METRIC_BANK_CONFLICTS : METRIC_GLOBAL_SECTORS] += cost;
        keep_if_costliest(local ? &line->banks : &line->sectors, cost, site, request);
    }
}

/* A fixed order, so that the same pattern is shown on every run. */
static int by_position(const void *left, const void *right)
{
    const Access *a = &((const Site *)left)->first, *b = &((const Site *)right)->first;
    return a->lane != b->lane ? (int)a->lane - (int)b->lane
                              : g_strcmp0(name_buffer(a), name_buffer(b));
}

void traffic_settle(void)
{
    g_autoptr(GList) ordered = g_list_sort(g_hash_table_get_keys(sites), by_position);
    for (const GList *node = ordered; node; node = node->next)
        settle_site(node->data);
    g_hash_table_remove_all(sites);
}

Traffic traffic_summary(void)
{
    Traffic summary = {0};
    for (unsigned number = 0; number < lines->len; number++) {
        Line *line = &g_array_index(lines, Line, number);
        LineTraffic found = {(int)number, .sectors = line->sectors.access,
                             .banks = line->banks.access};
        uint64_t any = 0;
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            found.counts[metric] = (long)line->counts[metric];
            any |= line->counts[metric];
        }
        if (any) {
            list_add(summary, found);
            *line = (Line){0};
        }
    }
    return summary;
}
