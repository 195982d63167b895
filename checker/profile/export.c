/* A profile as files: a page, and Trace Event JSON. */
#include "checker/profile/profile.h"

#include "checker/page/page.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* Spans that overlap in a track go on rows of their own, since viewers draw only what nests. */
enum { MOST_ROWS = 64 };

typedef struct {
    uint16_t track;
    int64_t free_at[MOST_ROWS];
} Rows;

static const char *const categories[ACTIVITY_COUNT] = {"mixed", "call",   "failed",
                                                       "work",  "kernel", "transfer"};

static int by_track_and_start(const void *left, const void *right)
{
    const Span *a = left, *b = right;
    return a->track != b->track ? a->track - b->track
                                : (a->start > b->start) - (a->start < b->start);
}

/* Sorts them as take_row needs, and gives their end. */
static const Span *sort_spans(Recording *recording)
{
    qsort(recording->spans, recording->totals.span_count, sizeof(Span), by_track_and_start);
    return recording->spans + recording->totals.span_count;
}

static int take_row(Rows *rows, const Span *span)
{
    if (rows->track != span->track)
        *rows = (Rows){.track = span->track};
    int row = 0;
    while (row < MOST_ROWS - 1 && rows->free_at[row] > span->start)
        row++;
    rows->free_at[row] = span->end;
    return row;
}

/* With the old file gone first, GLib does not wait for the disk. */
static bool save(const char *path, const GString *text, GError **error)
{
    unlink(path);
    return g_file_set_contents(path, text->str, (gssize)text->len, error);
}

static json_t *json_name(const char *name)
{
    return schema_encode(&text_schema, (const void *)&name);
}

/* Jansson would take a few per cent of a run's time over its spans, so it only quotes the names.
 * The caller frees the list, which is indexed by tally. */
static GPtrArray *quoted_names(const Recording *recording)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(free);
    for (size_t i = 0; i < MOST_TALLIES; i++) {
        const Tally *tally = &recording->totals.tallies[i];
        g_autoptr(json_t) name = tally->count ? json_name(tally->name) : NULL;
        g_ptr_array_add(names, name ? json_dumps(name, JSON_ENCODE_ANY) : strdup("\"several\""));
    }
    return names;
}

/* [[track, row, start, length, tally, count, busy, wait, bytes]] */
static GString *spans_of(const Profile *profile)
{
    GString *text = g_string_new("[");
    Rows rows = {0};
    const Span *end = sort_spans(profile->recording);
    for (const Span *span = profile->recording->spans; span < end; span++)
        g_string_append_printf(
            text, "%s[%u,%d,%" PRId64 ",%" PRId64 ",%u,%u,%" PRId64 ",%" PRId64 ",%" PRId64 "]",
            text->len > 1 ? "," : "", span->track, take_row(&rows, span),
            span->start - profile->start, span->end - span->start, span->tally, span->count,
            span->busy, span->wait, span->bytes);
    return g_string_append_c(text, ']');
}

/* {"length", "names": [[name, category]], "tracks": [{"name", "device"}]} */
static json_t *legend_of(const Profile *profile)
{
    const Recording *recording = profile->recording;
    json_t *tracks = json_array(), *names = json_array();
    for (size_t i = 0; i < recording->track_count; i++)
        json_array_append_new(tracks,
                              json_pack("{so so}", "name", json_name(recording->tracks[i].name),
                                        "device", json_name(recording->tracks[i].device)));
    for (size_t i = 0; i < MOST_TALLIES; i++) {
        const Tally *tally = &recording->totals.tallies[i];
        json_array_append_new(names, tally->count ? json_pack("[os]", json_name(tally->name),
                                                              categories[tally->activity])
                                                  : json_integer(0));
    }
    return json_pack("{sI so so}", "length", (json_int_t)(profile->end - profile->start), "names",
                     names, "tracks", tracks);
}

bool profile_write_page(const Profile *profile, const char *libexec, const char *path,
                        GError **error)
{
    g_autoptr(json_t) report = schema_encode(&profile_schema, profile);
    json_object_set_new(report, "timeline", legend_of(profile));
    g_autofree char *text = json_dumps(report, JSON_COMPACT);
    g_autoptr(GString) spans = spans_of(profile);
    const PageData data[] = {{"@REPORT@", text}, {"@SPANS@", spans->str}, {0}};
    g_autoptr(GString) page = page_fill(libexec, "profile.html", data, error);
    return page && save(path, page, error);
}

/* The host is process 1, and each device a process whose number its first track gives. */
static int process_of(const Recording *recording, const Track *track)
{
    const Track *first = recording->tracks;
    while (!g_str_equal(first->device, track->device))
        first++;
    return *track->device ? 2 + (int)(first - recording->tracks) : 1;
}

static void add_name(GString *text, const char *what, int process, int thread, const char *name)
{
    g_autoptr(json_t) event = json_pack("{ss ss si si s{so}}", "ph", "M", "name", what, "pid",
                                        process, "tid", thread, "args", "name", json_name(name));
    g_autofree char *line = json_dumps(event, JSON_COMPACT);
    g_string_append_printf(text, "%s,\n", line);
}

/* The format counts in microseconds. */
#define MICROSECONDS "%" PRId64 ".%03d"
#define IN_MICROSECONDS(time) (time) / 1000, (int)llabs((time) % 1000)

static void add_span(GString *text, const Profile *profile, const Span *span, const char *name,
                     int process, int thread)
{
    g_string_append_printf(
        text,
        "{\"ph\":\"X\",\"name\":%s,\"cat\":\"%s\",\"pid\":%d,\"tid\":%d,\"ts\":" MICROSECONDS
        ",\"dur\":" MICROSECONDS ",\"args\":{\"count\":%u",
        name, categories[profile->recording->totals.tallies[span->tally].activity], process, thread,
        IN_MICROSECONDS(span->start - profile->start), IN_MICROSECONDS(span->end - span->start),
        span->count);
    if (span->count > 1)
        g_string_append_printf(text, ",\"busy_us\":" MICROSECONDS, IN_MICROSECONDS(span->busy));
    if (span->wait)
        g_string_append_printf(text, ",\"wait_us\":" MICROSECONDS, IN_MICROSECONDS(span->wait));
    if (span->bytes)
        g_string_append_printf(text, ",\"bytes\":%" PRId64, span->bytes);
    g_string_append(text, "}},\n");
}

bool profile_write_events(const Profile *profile, const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n");
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = quoted_names(profile->recording);
    Rows rows = {0};
    const Span *end = sort_spans(profile->recording);
    for (const Span *span = profile->recording->spans; span < end; span++) {
        const Track *track = &profile->recording->tracks[span->track];
        const int process = process_of(profile->recording, track);
        /* Viewers take a thread for the main one of the process that has its number. */
        const int thread = 2 * MOST_TRACKS + span->track * MOST_ROWS + take_row(&rows, span);
        if (g_hash_table_add(named, GINT_TO_POINTER(process)))
            add_name(text, "process_name", process, thread,
                     *track->device ? track->device : "Host");
        if (g_hash_table_add(named, GINT_TO_POINTER(thread)))
            add_name(text, "thread_name", process, thread, track->name);
        add_span(text, profile, span, names->pdata[span->tally], process, thread);
    }
    if (profile->recording->totals.span_count)
        g_string_truncate(text, text->len - strlen(",\n"));
    g_string_append(text, "\n]}\n");
    return save(path, text, error);
}
