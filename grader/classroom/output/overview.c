#include "grader/classroom/output/formats.h"

#include "grader/classroom/output/output.h"

enum { BANDS = 10, TALLEST_BAR = 140, MISTAKES_SHOWN = 4 };

typedef struct {
    const char *kind;
    const char *example; /* a link to one student who made it */
    int students;
} Mistake;

typedef struct {
    int attempts, passes;
    double points;
    GArray *mistakes;
} Tally;

struct Overview {
    const Assignment *assignment;
    Tally *tallies; /* for each task */
    GArray *totals;
    GString *rows, *waiting;
    unsigned students;
    char *machine;
};

Overview *overview_new(const Assignment *assignment)
{
    Overview *overview = g_new(Overview, 1);
    *overview = (Overview){.assignment = assignment,
                           .tallies = g_new0(Tally, assignment->tasks->len),
                           .totals = g_array_new(FALSE, FALSE, sizeof(double)),
                           .rows = g_string_new(NULL),
                           .waiting = g_string_new(NULL)};
    for (unsigned i = 0; i < assignment->tasks->len; i++)
        overview->tallies[i].mistakes = g_array_new(FALSE, FALSE, sizeof(Mistake));
    return overview;
}

void overview_free(Overview *overview)
{
    for (unsigned i = 0; i < overview->assignment->tasks->len; i++)
        g_array_unref(overview->tallies[i].mistakes);
    g_array_unref(overview->totals);
    g_string_free(overview->rows, TRUE);
    g_string_free(overview->waiting, TRUE);
    g_free(overview->tallies);
    g_free(overview->machine);
    g_free(overview);
}

/* Only the first finding counts: it is the root cause. */
static void count_exercise(Tally *tally, const Verdict *verdict, const char *link)
{
    const VerdictStatus status = verdict->status;
    if (status != VERDICT_PASS && status != VERDICT_FAIL && status != VERDICT_INCOMPLETE)
        return;
    tally->attempts++;
    tally->passes += status == VERDICT_PASS;
    tally->points += verdict_points(verdict);
    const char *kind = verdict->result.findings.count ? verdict->result.findings.items[0].kind : "";
    for (unsigned i = 0; i < tally->mistakes->len; i++) {
        Mistake *known = &g_array_index(tally->mistakes, Mistake, i);
        if (g_str_equal(known->kind, kind)) {
            known->students++;
            return;
        }
    }
    if (*kind)
        g_array_append_vals(tally->mistakes,
                            &(Mistake){g_intern_string(kind), g_intern_string(link), 1}, 1);
}

void overview_add(Overview *overview, const Marks *marks, const char *folder)
{
    g_autofree char *escaped = g_uri_escape_string(folder, NULL, FALSE);
    g_autofree char *link = g_strdup_printf("students/%s/feedback.html", escaped);
    g_autofree char *total = points_text(marks->total);
    const char *status = marks_status_names[marks->status];
    overview->students++;
    if (has_mark(marks))
        g_array_append_vals(overview->totals, &marks->total, 1);
    if (!*total)
        markup(overview->waiting, "<tr><td><a href=\"%s\">%s</a><td>%s\n", link, marks->student,
               marks->reason);
    markup(overview->rows, "<tr><td><a href=\"%s\">%s</a><td class=\"number %s\"><b>%s</b>", link,
           marks->student, status, has_mark(marks) ? total : status);
    for (size_t i = 0; i < marks->exercises.count; i++) {
        const Verdict *verdict = &marks->exercises.items[i].verdict;
        count_exercise(&overview->tallies[i], verdict, link);
        g_autofree char *points = points_text(verdict->points);
        markup(overview->rows, "<td class=\"number %s\">%s", verdict_status_name(verdict),
               *points ? points : "?");
        if (!overview->machine && verdict->result.sandbox)
            overview->machine = g_strdup_printf("%s, sandbox: %s", or_empty(verdict->device.name),
                                                verdict->result.sandbox);
    }
    markup(overview->rows, "\n");
}

static int by_size(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void add_spread(GString *page, GArray *totals, double most)
{
    g_array_sort(totals, by_size);
    const double *sorted = (const double *)(void *)totals->data;
    int counts[BANDS] = {0}, tallest = 1;
    double sum = 0;
    for (unsigned i = 0; i < totals->len; i++) {
        const int count = ++counts[(int)MIN(sorted[i] * BANDS / most, BANDS - 1)];
        tallest = MAX(tallest, count);
        sum += sorted[i];
    }
    markup(page, "<h2>Marks</h2>\n<p>Out of %g: lowest %g, median %g, mean %.1f, highest %g.</p>\n",
           most, sorted[0], (sorted[(totals->len - 1) / 2] + sorted[totals->len / 2]) / 2,
           sum / totals->len, sorted[totals->len - 1]);
    markup(page, "<div class=\"spread\">");
    for (int i = 0; i < BANDS; i++)
        markup(page,
               "<div>%d<div class=\"bar\" style=\"height:%dpx\"></div><small>%d%%+</small></div>",
               counts[i], counts[i] * TALLEST_BAR / tallest, i * 100 / BANDS);
    markup(page, "</div>\n");
}

static int commonest_first(const void *left, const void *right)
{
    return ((const Mistake *)right)->students - ((const Mistake *)left)->students;
}

static void add_exercises(GString *page, Overview *overview)
{
    markup(page, "<h2>Exercises</h2>\n<table>\n<tr><th>Exercise<th class=\"number\">Tried"
                 "<th class=\"number\">Passed<th class=\"number\">Mean<th>Commonest mistakes\n");
    for (unsigned i = 0; i < overview->assignment->tasks->len; i++) {
        const Task *task = overview->assignment->tasks->pdata[i];
        Tally *tally = &overview->tallies[i];
        markup(page,
               "<tr><td>%s %s<td class=\"number\">%d<td class=\"number\">%d"
               "<td class=\"number\">%.1f of %g<td>",
               task->id, task->title, tally->attempts, tally->passes,
               tally->points / MAX(tally->attempts, 1), task->max_points);
        g_array_sort(tally->mistakes, commonest_first);
        for (unsigned k = 0; k < MIN(tally->mistakes->len, MISTAKES_SHOWN); k++) {
            const Mistake *mistake = &g_array_index(tally->mistakes, Mistake, k);
            markup(page, "%s<a href=\"%s#%s\">%s</a>&nbsp;%d", k ? ", " : "", mistake->example,
                   task->id, mistake->kind, mistake->students);
        }
        markup(page, "\n");
    }
    markup(page, "</table>\n");
}

GString *overview_page(Overview *overview)
{
    const Assignment *assignment = overview->assignment;
    GString *page = page_begin(assignment->title);
    markup(page, "<h1>%s</h1>\n<p class=\"faint\">Marks for %u of %u students. %s</p>\n",
           assignment->title, overview->totals->len, overview->students,
           overview->machine ? overview->machine : "");
    if (overview->waiting->len)
        g_string_append_printf(page, "<h2>Waiting for you</h2>\n<table>\n%s</table>\n",
                               overview->waiting->str);
    if (overview->totals->len)
        add_spread(page, overview->totals, full_marks(assignment));
    add_exercises(page, overview);
    markup(page, "<h2>Students</h2>\n<table>\n<tr><th>Student<th class=\"number\">Total");
    for (unsigned i = 0; i < assignment->tasks->len; i++)
        markup(page, "<th class=\"number\">%s", ((Task *)assignment->tasks->pdata[i])->id);
    g_string_append_printf(page, "\n%s</table>\n", overview->rows->str);
    page_end(page);
    return page;
}
