#include "grader/tutor/tutor.h"

#include "grader/report/terminal.h"

#include <string.h>

typedef struct {
    unsigned passed, count;
    int points, max_points;
} Score;

static void add(Score *tally, const Exercise *exercise, Standing standing)
{
    tally->passed += !standing.is_unchecked && standing.status == STATUS_PASS;
    tally->count++;
    tally->points += standing.points;
    tally->max_points += exercise->points;
}

static void print_mark(Standing standing)
{
    if (standing_is_finished(standing))
        terminal_print(standing.status == STATUS_PASS ? GREEN : YELLOW,
                       standing.status == STATUS_PASS ? "#" : "-");
    else if (standing.is_unchecked || standing.checked_at)
        terminal_print(YELLOW, "o");
    else
        terminal_print(DIM, ".");
}

/* Returns where the next chapter starts. */
static size_t print_chapter(const GPtrArray *exercises, size_t first, Score *total)
{
    const Exercise *opening = exercises->pdata[first];
    g_autofree char *topic = g_strdup(opening->chapter_folder + strlen("00-"));
    terminal_print(PLAIN, "%2u  %-18s [", opening->chapter, g_strdelimit(topic, "-", ' '));
    Score tally = {0};
    size_t next = first;
    for (; next < exercises->len; next++) {
        const Exercise *exercise = exercises->pdata[next];
        if (exercise->chapter != opening->chapter)
            break;
        const Standing standing = progress_of(exercise);
        print_mark(standing);
        add(&tally, exercise, standing);
        add(total, exercise, standing);
    }
    terminal_print(PLAIN, "]%*s %3d of %d points\n", MAX(8 - (int)tally.count, 0), "", tally.points,
                   tally.max_points);
    return next;
}

void overview_print(const GPtrArray *exercises)
{
    Score total = {0};
    for (size_t i = 0; i < exercises->len;)
        i = print_chapter(exercises, i, &total);
    terminal_print(DIM, "    # passed   o begun   - not fully checkable here   . to do\n\n");

    const Exercise *current = progress_current(exercises);
    PTR_EACH (const Exercise, exercise, exercises) {
        if (exercise->chapter != current->chapter)
            continue;
        const Standing standing = progress_of(exercise);
        terminal_heading(exercise, standing.status, standing.is_unchecked ? "edited" : NULL,
                         standing.points);
    }
    PTR_EACH (const Exercise, exercise, exercises)
        if (exercise->problem)
            terminal_print(RED, "%s is broken. %s\n", exercise->id, exercise->problem);
    terminal_print(BOLD, "\n%u of %u exercises passed, %d of %d points\n\n", total.passed,
                   total.count, total.points, total.max_points);
    terminal_next(standing_is_finished(progress_of(current)) ? NULL : current);
}
