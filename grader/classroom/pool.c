#include "grader/classroom/grade.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, LOG_STEPS = 10 };

typedef struct {
    const Autograder *grader;
    GMutex lock; /* guards the rest */
    unsigned done, count;
    gint64 started;
    GError *error;
} Pool;

static void show_progress(const Pool *pool)
{
    const bool on_terminal = isatty(STDERR_FILENO);
    const bool is_step = pool->done > 0 && pool->done * LOG_STEPS / pool->count !=
                                               (pool->done - 1) * LOG_STEPS / pool->count;
    if (!on_terminal && !is_step)
        return;
    g_autofree char *bar = g_strnfill(pool->done * BAR_WIDTH / pool->count, '#');
    fprintf(stderr, "%s[%-*s] %u of %u", on_terminal ? "\r\033[K" : "", BAR_WIDTH, bar, pool->done,
            pool->count);
    if (pool->done > 0 && pool->done < pool->count) {
        const gint64 spent = (g_get_monotonic_time() - pool->started) / G_USEC_PER_SEC;
        const int left = (int)(spent * (pool->count - pool->done) / pool->done);
        fprintf(stderr, ", %d:%02d left", left / 60, left % 60);
    }
    if (!on_terminal || pool->done == pool->count)
        fputc('\n', stderr);
}

static void grade_student(void *student, void *data)
{
    Pool *pool = data;
    const Autograder *grader = pool->grader;
    g_autoptr(GError) error = NULL;
    if (g_atomic_pointer_get(&pool->error))
        return;
    if (autograder_grade(grader, student, &error))
        report_student(grader->class, student, grader->records, &error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&pool->lock);
    if (error && !pool->error)
        g_atomic_pointer_set(&pool->error, g_steal_pointer(&error));
    pool->done++;
    show_progress(pool);
}

static bool grade_all(const Autograder *grader, const GPtrArray *students, int jobs, GError **error)
{
    Pool pool = {.grader = grader, .count = students->len, .started = g_get_monotonic_time()};
    show_progress(&pool);
    GThreadPool *threads = g_thread_pool_new(grade_student, &pool, jobs, FALSE, NULL);
    for (unsigned i = 0; i < students->len; i++)
        g_thread_pool_push(threads, students->pdata[i], NULL);
    g_thread_pool_free(threads, FALSE, TRUE);
    if (pool.error)
        g_propagate_error(error, pool.error);
    return !pool.error;
}

bool pool_run(Autograder *grader, const GPtrArray *students, int jobs, bool may_grade,
              GError **error)
{
    /* Of those who have the same files, such as the members of a team, only the first is graded. */
    g_autoptr(GPtrArray) waiting = g_ptr_array_new(), distinct = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < students->len; i++) {
        char *work = may_grade ? autograder_work_left(grader, students->pdata[i]) : NULL;
        if (work && g_hash_table_add(seen, work))
            g_ptr_array_add(distinct, students->pdata[i]);
        if (work)
            g_ptr_array_add(waiting, students->pdata[i]);
        else if (!report_student(grader->class, students->pdata[i], grader->records, error))
            return false;
    }
    if (may_grade)
        fprintf(stderr, "%u of %u students have new work to grade.%s\n", waiting->len,
                students->len, waiting->len ? " The reference solutions go first." : "");
    if (waiting->len == 0)
        return true;
    if (!autograder_prepare(grader, error) || !grade_all(grader, distinct, jobs, error))
        return false;
    /* Verdicts are shared, so a later student's run may have settled an earlier one's error. */
    for (unsigned i = 0; i < waiting->len; i++)
        if (!report_student(grader->class, waiting->pdata[i], grader->records, error))
            return false;
    return true;
}
