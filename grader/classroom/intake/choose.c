#include "grader/classroom/intake/intake.h"

#include <string.h>

/* Among a student's files for one place, only those of the highest standing compete. */
typedef enum {
    NO_CLAIM,
    STRAY,
    DOUBTFUL,
    UNTOUCHED,
    UNPLACED,      /* it could be for several exercises */
    NAMED_ONLY,    /* it lacks the function */
    DEFINING_ONLY, /* it has another name, or was set aside */
    NAMED_AND_DEFINING,
    PICKED,
} Standing;

static Standing standing(const HandIn *hand_in, const Candidate *candidate, const Task *task,
                         const char *name)
{
    if (candidate->role == ROLE_GIVEN || (candidate->name && !g_str_equal(candidate->name, name)))
        return NO_CLAIM;
    bool is_picked_elsewhere = false;
    PTR_EACH (const Pick, pick, hand_in->picks) {
        if (g_str_equal(pick->path, candidate->path) && pick->task == task)
            return PICKED;
        is_picked_elsewhere |= g_str_equal(pick->path, candidate->path);
    }
    if (is_picked_elsewhere || !g_ptr_array_find(candidate->tasks, task, NULL))
        return NO_CLAIM;
    const bool is_in_place = candidate->role == ROLE_NAMED && !candidate->set_aside;
    return candidate->role == ROLE_STRAY  ? STRAY
           : candidate->is_skeleton       ? UNTOUCHED
           : candidate->is_doubtful       ? DOUBTFUL
           : candidate->tasks->len > 1    ? UNPLACED
           : !candidate->defines_function ? NAMED_ONLY
           : is_in_place                  ? NAMED_AND_DEFINING
                                          : DEFINING_ONLY;
}

/* The files of the best standing, without those that are copies of one another. */
static GPtrArray *rivals_for(const HandIn *hand_in, const Task *task, const char *name,
                             Standing *best)
{
    GPtrArray *rivals = g_ptr_array_new();
    g_autoptr(GHashTable) digests = g_hash_table_new(g_str_hash, g_str_equal);
    *best = NO_CLAIM;
    PTR_EACH (Candidate, candidate, hand_in->candidates) {
        const Standing own = standing(hand_in, candidate, task, name);
        if (own <= STRAY)
            continue;
        if (own > *best) {
            g_ptr_array_set_size(rivals, 0);
            g_hash_table_remove_all(digests);
            *best = own;
        }
        if (own == *best && g_hash_table_add(digests, own == UNTOUCHED ? "" : candidate->digest))
            g_ptr_array_add(rivals, candidate);
    }
    return rivals;
}

/* Beside a real answer, only a file that defines the function too is worth anyone's time. */
static const Candidate *alternative_to(const Candidate *chosen, Standing best,
                                       const HandIn *hand_in, const Task *task, const char *name)
{
    for (unsigned i = 0; best != PICKED && i < hand_in->candidates->len; i++) {
        const Candidate *other = hand_in->candidates->pdata[i];
        const Standing own = standing(hand_in, other, task, name);
        const bool is_copy = chosen && g_strcmp0(chosen->digest, other->digest) == 0;
        if (own == NO_CLAIM || own == UNTOUCHED || is_copy ||
            (other->is_backup && best > NAMED_ONLY))
            continue;
        if (best <= NAMED_ONLY || own == NAMED_ONLY || (other->defines_function && own != DOUBTFUL))
            return other;
    }
    return NULL;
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

static bool has_any_work(const HandIn *hand_in)
{
    for (unsigned i = 0; i < hand_in->candidates->len; i++)
        if (candidate_is_work(hand_in->candidates->pdata[i]))
            return true;
    return false;
}

/* Nobody who handed something in gets a zero for what it is called. */
static void hold_for_unknown_file(Answer *answer, const HandIn *hand_in)
{
    const char *other = answer->alternative     ? answer->alternative->path
                        : has_any_work(hand_in) ? NULL
                                                : hand_in->unknown_file;
    if (!other)
        return;
    g_autofree char *path = plain_line(other);
    answer->state = ANSWER_AMBIGUOUS;
    g_string_printf(answer->reason, "no file was recognised as the answer, but there is %s", path);
}

Answer answer_choose(const HandIn *hand_in, const Task *task)
{
    Answer answer = {ANSWER_FOUND, g_ptr_array_new(), g_string_new(NULL), NULL};
    unsigned missing = 0, untouched = 0;
    for (unsigned i = 0; i < task->files->len; i++) {
        const char *name = ((TaskFile *)task->files->pdata[i])->name;
        Standing best;
        g_autoptr(GPtrArray) rivals = rivals_for(hand_in, task, name, &best);
        const bool in_doubt = rivals->len > 1 || best == UNPLACED || best == DOUBTFUL;
        Candidate *chosen = rivals->len == 1 && !in_doubt ? rivals->pdata[0] : NULL;
        g_ptr_array_add(answer.files, chosen);
        untouched += best == UNTOUCHED;
        if (!answer.alternative)
            answer.alternative = alternative_to(chosen, best, hand_in, task, name);
        if (in_doubt) {
            answer.state = ANSWER_AMBIGUOUS;
            describe_doubt(answer.reason, name, rivals, best);
        } else if (rivals->len == 0) {
            missing++;
            start_clause(answer.reason);
            g_string_append_printf(answer.reason, "%s is missing", name);
        }
    }
    if (answer.state == ANSWER_FOUND && missing + untouched > 0 && hand_in->refusals->len > 0) {
        answer.state = ANSWER_REFUSED;
        g_string_assign(answer.reason, hand_in->refusals->pdata[0]);
    } else if (missing + untouched == task->files->len) {
        answer.state = untouched ? ANSWER_FOUND : ANSWER_MISSING;
        hold_for_unknown_file(&answer, hand_in);
    }
    return answer;
}

void answer_clear(Answer *answer)
{
    g_ptr_array_unref(answer->files);
    g_string_free(answer->reason, TRUE);
}

char *answer_bytes(const Answer *answer, const Task *task, unsigned file, const Class *class,
                   size_t *size, GError **error)
{
    if (answer->files->pdata[file])
        return candidate_bytes(answer->files->pdata[file], class, size, error);
    const char *skeleton = ((TaskFile *)task->files->pdata[file])->skeleton;
    *size = strlen(skeleton);
    return g_strdup(skeleton);
}
