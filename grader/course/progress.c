#include "grader/course/progress.h"

#include "grader/course/places.h"
#include "grader/course/state.h"

enum { PROGRESS_FORMAT = 1 };

const char *progress_folder(void)
{
    static char *folder;
    if (!folder)
        folder = g_build_filename(places()->workspace, "exercises", NULL);
    return folder;
}

static char *record_name(const char *id)
{
    return g_strdup_printf("progress/%s.json", id);
}

static json_t *read_record(const char *id)
{
    g_autofree char *name = record_name(id);
    return state_read_json(name);
}

static char *hints_name(const Exercise *exercise)
{
    return g_strconcat("hints/", exercise->id, NULL);
}

unsigned progress_hints_given(const Exercise *exercise)
{
    g_autofree char *name = hints_name(exercise);
    g_autofree char *stored = state_read(name);
    return stored ? MIN(g_ascii_strtoull(stored, NULL, 10), HINT_COUNT) : 0;
}

bool progress_record_hints(const Exercise *exercise, unsigned count)
{
    g_autofree char *name = hints_name(exercise);
    g_autofree char *text = g_strdup_printf("%u\n", count);
    return state_write(name, text, NULL);
}

bool status_is_finished(Status status)
{
    return status == STATUS_PASS || status == STATUS_SKIPPED || status == STATUS_INCOMPLETE;
}

bool standing_is_finished(Standing standing)
{
    return !standing.is_unchecked && status_is_finished(standing.status);
}

Standing progress_of(const Exercise *exercise)
{
    g_autoptr(json_t) record = read_record(exercise->id);
    Standing standing = {.status = STATUS_TODO,
                         .has_passed = json_flag(record, "has_passed"),
                         .checked_at = json_whole(record, "checked_at")};
    g_autoptr(Submission) solution = submission_of_course(exercise, NULL);
    g_autoptr(Submission) work =
        solution ? submission_load(exercise, solution, progress_folder()) : NULL;
    if (!work)
        return standing;
    g_autofree char *fingerprint = submission_fingerprint(work);
    const bool is_current = g_str_equal(json_text(record, "fingerprint"), fingerprint);
    if (is_current || submission_has_code(work)) {
        standing.is_unchecked = !is_current;
        standing.points = (int)json_whole(record, "points");
        status_from_name(json_text(record, "status"), &standing.status);
    }
    return standing;
}

bool progress_record(const Result *result, const char *fingerprint, GError **error)
{
    g_autoptr(json_t) earlier = read_record(result->id);
    const bool has_passed = json_flag(earlier, "has_passed") || result->status == STATUS_PASS ||
                            result->status == STATUS_INCOMPLETE;
    /* An untouched exercise that a whole chapter's check passed over is not being worked on. */
    const json_int_t now = result->sandbox ? g_get_real_time() : 0;
    g_autoptr(json_t) record =
        json_pack("{si ss si ss sb sI}", "format", PROGRESS_FORMAT, "status",
                  status_name(result->status), "points", result->points, "fingerprint", fingerprint,
                  "has_passed", has_passed, "checked_at", now);
    g_autofree char *name = record_name(result->id);
    return state_write_json(name, record, error);
}

const Exercise *progress_first_unfinished(const GPtrArray *exercises)
{
    for (size_t i = 0; i < exercises->len; i++)
        if (!standing_is_finished(progress_of(exercises->pdata[i])))
            return exercises->pdata[i];
    return NULL;
}

const Exercise *progress_current(const GPtrArray *exercises)
{
    const Exercise *current = NULL;
    gint64 latest = -1;
    for (size_t i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        const Standing standing = progress_of(exercise);
        if (!exercise->problem && !standing_is_finished(standing) && standing.checked_at > latest) {
            current = exercise;
            latest = standing.checked_at;
        }
    }
    return current ? current : exercises->pdata[exercises->len - 1];
}
