/* Boils a recording down to a few tables and a sentence. */
#include "checker/profile/idle.h"

#include <math.h>

static json_t *say_share(double part, double whole)
{
    const double percent = whole > 0 ? 100 * part / whole : 0;
    return json_sprintf("%.*f%%", percent < 9.95 ? 1 : 0, fmax(percent, 0));
}

static double run_time(const Profile *profile)
{
    return (double)(profile->end - profile->start);
}

static json_t *host_row(const Profile *profile, const Tally *tally)
{
    return json_pack("[ooooo]", json_any_text(tally->name), say_count(tally->count),
                     say_time(tally->time), say_time((double)tally->time / tally->count),
                     say_share(tally->time, run_time(profile)));
}

static json_t *kernel_row(const Profile *profile G_GNUC_UNUSED, const Tally *tally)
{
    return json_pack("[ooooo]", json_any_text(tally->name), say_count(tally->count),
                     say_time(tally->time), say_time((double)tally->time / tally->count),
                     say_time((double)tally->wait / tally->count));
}

static json_t *transfer_row(const Profile *profile G_GNUC_UNUSED, const Tally *tally)
{
    const bool has_rate = tally->bytes && tally->time;
    return json_pack("[ooooo]", json_any_text(tally->name), say_count(tally->count),
                     say_time(tally->time),
                     tally->bytes ? say_bytes(tally->bytes) : json_string("-"),
                     has_rate ? say_number((double)tally->bytes / tally->time) : json_string("-"));
}

static bool is_host(const Tally *tally)
{
    return tally->activity == ACTIVITY_CALL || tally->activity == ACTIVITY_WORK;
}

static bool is_kernel(const Tally *tally)
{
    return tally->activity == ACTIVITY_KERNEL;
}

/* A buffer that is made with data is filled by its call, with no command. */
static bool is_transfer(const Tally *tally)
{
    return tally->activity == ACTIVITY_TRANSFER || tally->bytes;
}

typedef struct {
    const char *heading[5];
    bool (*holds)(const Tally *tally);
    json_t *(*row)(const Profile *profile, const Tally *tally);
} Table;

static const Table tables[] = {
    {{"Host", "calls", "total", "each", "of the run"}, is_host, host_row},
    {{"Kernels", "launches", "total", "each", "mean wait"}, is_kernel, kernel_row},
    {{"Transfers", "count", "total", "bytes", "GB/s"}, is_transfer, transfer_row},
};

static int by_falling_time(const void *left, const void *right)
{
    const Tally *a = left, *b = right;
    return a->time != b->time ? (a->time < b->time) - (a->time > b->time)
                              : strcmp(a->name, b->name);
}

static void add_table(Profile *profile, const char *const heading[5], json_t *rows)
{
    json_array_insert_new(
        rows, 0, json_pack("[sssss]", heading[0], heading[1], heading[2], heading[3], heading[4]));
    if (json_array_size(rows) > 1)
        json_array_append(json_object_get(profile->report, "tables"), rows);
    json_decref(rows);
}

static void add_tally_tables(Profile *profile)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Tally));
    for (size_t i = 0; i < MOST_TALLIES; i++)
        if (profile->recording->totals.tallies[i].count)
            g_array_append_val(sorted, profile->recording->totals.tallies[i]);
    g_array_sort(sorted, by_falling_time);
    for (const Table *table = tables; table < tables + G_N_ELEMENTS(tables); table++) {
        json_t *rows = json_array();
        for (size_t i = 0; i < sorted->len; i++) {
            const Tally *tally = &g_array_index(sorted, Tally, i);
            if (table->holds(tally))
                json_array_append_new(rows, table->row(profile, tally));
        }
        add_table(profile, table->heading, rows);
    }
}

static double gaps_of(const Idleness *idle)
{
    return fmax(idle->last - idle->first - idle->busy, 0);
}

static void add_device_table(Profile *profile)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    json_t *rows = json_array();
    for (size_t i = 0; i < profile->recording->lane_count; i++) {
        char *device = profile->recording->lanes[i].device;
        if (!*device || !g_hash_table_add(seen, device))
            continue;
        g_autofree Idleness *found = idleness_of(profile, device);
        const double idle = run_time(profile) - found->busy;
        json_array_append_new(
            rows, json_pack("[ooooo]", json_any_text(device), say_time(found->busy), say_time(idle),
                            say_share(idle, run_time(profile)), say_time(gaps_of(found))));
    }
    add_table(profile, (const char *[]){"Device", "busy", "idle", "of the run", "in gaps"}, rows);
}

static char *name_of_cost(const Tally *tally)
{
    if (!tally)
        return g_strdup("the program's own code, while the device sat idle");
    switch (tally->activity) {
    case ACTIVITY_KERNEL:
        return g_strdup_printf("the kernel %s", tally->name);
    case ACTIVITY_TRANSFER:
        return g_strdup_printf("moving data with %s", tally->name);
    case ACTIVITY_MIXED:
        return g_strdup("a crowd of short calls, while the device sat idle");
    default:
        return g_strdup_printf("%s, while the device sat idle", tally->name);
    }
}

/* The host's time counts only while no device works, so that a wait is not blamed for a kernel. */
static void add_verdict(Profile *profile)
{
    g_autofree Idleness *idle = idleness_of(profile, NULL);
    const Tally *largest = NULL;
    double cost = idle->in_own_code;
    for (size_t i = 0; i < MOST_TALLIES; i++) {
        const Tally *tally = &profile->recording->totals.tallies[i];
        const double time = tally->activity >= ACTIVITY_KERNEL ? tally->time : idle->in_tally[i];
        if (time > cost) {
            cost = time;
            largest = tally;
        }
    }
    g_autofree char *name = name_of_cost(largest);
    g_autoptr(GString) verdict = g_string_new(NULL);
    g_string_printf(verdict, "The largest cost is %s: %s, which is %s of the run's %s.", name,
                    profile_keep(profile, say_time(cost)),
                    profile_keep(profile, say_share(cost, run_time(profile))),
                    profile_keep(profile, say_time(run_time(profile))));
    if (largest && !is_host(largest) && gaps_of(idle) > cost)
        g_string_append_printf(verdict, " But the gaps between commands add up to more: %s.",
                               profile_keep(profile, say_time(gaps_of(idle))));
    json_object_set_new(profile->report, "verdict", json_any_text(verdict->str));
}

void profile_summarise(Profile *profile)
{
    add_tally_tables(profile);
    add_device_table(profile);
    add_verdict(profile);
    const Recording *recording = profile->recording;
    if (recording->totals.untimed > 0)
        profile_note(profile,
                     "Commands left out, since they failed, had not ended or got no times from "
                     "the driver: %s. The device counts as idle during those.",
                     profile_keep(profile, say_count(recording->totals.untimed)));
    if (recording->totals.grain)
        profile_note(profile,
                     "There were too many calls to draw apart, so the timeline joins neighbours "
                     "into blocks of up to %s. Counts and totals are exact.",
                     profile_keep(profile, say_time(recording->totals.grain)));
}
