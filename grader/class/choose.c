#include "choose.h"

#include "files.h"
#include "words.h"

#include <string.h>

/* Among a student's files for one place, only those of the highest standing compete. */
typedef enum { NO_CLAIM, DOUBTFUL, SET_ASIDE, UNTOUCHED, UNPLACED, PLACED, PICKED } Standing;

static Standing standing(const Student *student, const Candidate *candidate, const Task *task)
{
    for (unsigned i = 0; i < student->picks->len; i++) {
        const Pick *pick = student->picks->pdata[i];
        const Task *meant = pick->task ? pick->task : candidate->task;
        if (g_str_equal(pick->path, candidate->path))
            return meant == task ? PICKED : NO_CLAIM;
    }
    if (!candidate->task)
        return UNPLACED;
    return candidate->task != task  ? NO_CLAIM
           : candidate->is_doubtful ? DOUBTFUL
           : candidate->is_skeleton ? UNTOUCHED
           : candidate->set_aside   ? SET_ASIDE
                                    : PLACED;
}

/* The files of the best standing, without those that are copies of one another. */
static GPtrArray *rivals_for(const Student *student, const Task *task, const char *name,
                             Standing *best)
{
    GPtrArray *rivals = g_ptr_array_new();
    g_autoptr(GHashTable) digests = g_hash_table_new(g_str_hash, g_str_equal);
    *best = NO_CLAIM;
    for (unsigned i = 0; i < student->candidates->len; i++) {
        Candidate *candidate = student->candidates->pdata[i];
        const bool named = g_ascii_strcasecmp(candidate->name, name) == 0;
        const Standing own = named ? standing(student, candidate, task) : NO_CLAIM;
        if (own > *best) {
            g_ptr_array_set_size(rivals, 0);
            g_hash_table_remove_all(digests);
            *best = own;
        }
        if (own == *best && own != NO_CLAIM && g_hash_table_add(digests, candidate->digest))
            g_ptr_array_add(rivals, candidate);
    }
    return rivals;
}

static void start_clause(GString *reason)
{
    g_string_append(reason, reason->len ? "; " : "");
}

static void describe_doubt(GString *reason, const char *name, const GPtrArray *rivals,
                           Standing best)
{
    enum { MOST_NAMED = 6 };
    start_clause(reason);
    if (best == DOUBTFUL)
        g_string_append(reason, "this may be the course's own solution: ");
    else if (best == UNPLACED)
        g_string_append(reason, "nothing tells which exercise this is for: ");
    else
        g_string_append_printf(reason, "%s could be ", name);
    for (unsigned i = 0; i < MIN(rivals->len, MOST_NAMED); i++) {
        g_autofree char *path = plain_line(((Candidate *)rivals->pdata[i])->path);
        g_string_append_printf(reason, i ? " or %s" : "%s", path);
    }
}

Answer answer_choose(const Student *student, const Task *task)
{
    Answer answer = {ANSWER_FOUND, g_ptr_array_new(), g_string_new(NULL)};
    unsigned missing = 0;
    for (unsigned i = 0; i < task->files->len; i++) {
        const char *name = ((TaskFile *)task->files->pdata[i])->name;
        Standing best;
        g_autoptr(GPtrArray) rivals = rivals_for(student, task, name, &best);
        const bool in_doubt = rivals->len > 1 || best == UNPLACED || best == DOUBTFUL;
        g_ptr_array_add(answer.files, rivals->len == 1 && !in_doubt ? rivals->pdata[0] : NULL);
        if (in_doubt) {
            answer.state = ANSWER_AMBIGUOUS;
            describe_doubt(answer.reason, name, rivals, best);
        } else if (rivals->len == 0) {
            missing++;
            start_clause(answer.reason);
            g_string_append_printf(answer.reason, "%s is missing", name);
        }
    }
    if (answer.state == ANSWER_FOUND && missing > 0 && student->refusals->len > 0) {
        answer.state = ANSWER_REFUSED;
        g_string_assign(answer.reason, student->refusals->pdata[0]);
    } else if (missing == task->files->len) {
        answer.state = ANSWER_MISSING;
    }
    return answer;
}

void answer_clear(Answer *answer)
{
    g_ptr_array_unref(answer->files);
    g_string_free(answer->reason, TRUE);
}

bool answer_save(const Answer *answer, const Task *task, const Class *class, const char *exercises,
                 GError **error)
{
    for (unsigned i = 0; i < task->files->len; i++) {
        const TaskFile *file = task->files->pdata[i];
        const Candidate *given = answer->files->pdata[i];
        g_autofree char *path = g_build_filename(exercises, task->folder, file->name, NULL);
        size_t size = strlen(file->skeleton);
        g_autofree char *bytes =
            given ? candidate_bytes(given, class, &size, error) : g_strdup(file->skeleton);
        if (!bytes || !save_file(path, bytes, (gssize)size, error))
            return false;
    }
    return true;
}
