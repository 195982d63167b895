#include "grader/classroom/output/formats.h"

#include "grader/classroom/output/output.h"
#include "grader/report/result.h"

enum { MOST_LINES_SHOWN = 3000 };

/* The findings and warnings that are still to be shown. */
typedef LIST_OF(const Finding *) Unshown;

static const char *status_words(const Verdict *verdict)
{
    static const char *const words[VERDICT_REFUSED + 1] = {
        [VERDICT_PASS] = "passed",
        [VERDICT_FAIL] = "not yet right",
        [VERDICT_TODO] = "not attempted",
        [VERDICT_MISSING] = "not handed in",
        [VERDICT_INCOMPLETE] = "right as far as it was checked",
    };
    return words[verdict->status] ? words[verdict->status] : "waiting for your instructor";
}

static void add_summary(GString *page, const Marks *marks)
{
    g_autofree char *total = points_text(marks->total), *most = points_text(marks->max_total);
    markup(page, "<h1>%s</h1>\n<p class=\"faint\">%s</p>\n", marks->assignment, marks->name);
    if (*total)
        markup(page, "<p class=\"total\">%s of %s</p>\n", total, most);
    else
        markup(page, "<p class=\"total\">No mark yet</p>\n");
    if (marks->status == MARKS_OVERRIDDEN)
        markup(page, "<p>Your instructor set this mark.</p>\n");
    else if (marks->late_percent > 0)
        markup(page, "<p>Days late: %.0f, which took off %g%%.</p>\n", marks->days_late,
               marks->late_percent);
    if (*or_empty(marks->team))
        markup(page, "<p>This is the work of your team, %s.</p>\n", marks->team);
    markup(page, "<table>\n<tr><th>Exercise<th>Result<th class=\"number\">Points\n");
    LIST_EACH (exercise, marks->exercises) {
        const Verdict *verdict = &exercise->verdict;
        g_autofree char *points = points_text(verdict->points);
        markup(page, "<tr><td><a href=\"#%s\">%s %s</a><td class=\"%s\">%s%s", verdict->result.id,
               verdict->result.id, verdict->result.title, verdict_status_name(verdict),
               status_words(verdict),
               exercise->overridden ? "; points set by your instructor" : "");
        markup(page, "<td class=\"number\">%s of %g", *points ? points : "?", exercise->max_points);
        if (exercise->weight != 1)
            markup(page, " &times; %g", exercise->weight);
        markup(page, "\n");
    }
    markup(page, "</table>\n");
    LIST_EACH (note, marks->notes)
        markup(page, "<p class=\"faint\">Note: %s.</p>\n", *note);
}

static void add_finding(GString *page, const Finding *finding)
{
    g_autofree char *kind = g_strdelimit(g_strdup(finding->kind), "-", ' ');
    g_autofree char *text = finding_text(finding);
    kind[0] = g_ascii_toupper(kind[0]);
    markup(page, "<div class=\"finding %s\"><b>%s</b><pre>%s</pre></div>", finding->kind, kind,
           text);
}

static bool is_at(const Finding *finding, const char *file, int line)
{
    g_autofree char *name = g_path_get_basename(finding->at.file);
    return finding->at.line == line && g_str_equal(name, file);
}

/* Leaves NULL in place of each finding that it shows. */
static void add_listing(GString *page, const char *folder, const char *file, Unshown findings)
{
    g_autofree char *path = g_build_filename(folder, file, NULL), *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return;
    g_autofree char *text = g_strchomp(text_from_file(bytes, size));
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES_SHOWN + 1);
    g_autoptr(GString) code = g_string_new(NULL);
    bool has_findings = false;
    for (int i = 0; lines[i] && i < MOST_LINES_SHOWN; i++) {
        g_autoptr(GString) beside = g_string_new(NULL);
        LIST_EACH (finding, findings)
            if (*finding && is_at(*finding, file, i + 1))
                add_finding(beside, g_steal_pointer(finding));
        markup(code, "<div class=\"line%s\">%s</div>", beside->len ? " marked" : "",
               g_strchomp(lines[i]));
        g_string_append(code, beside->str);
        has_findings |= beside->len > 0;
    }
    markup(page, "<details%s><summary>%s</summary>", has_findings ? " open" : "", file);
    g_string_append_printf(page, "<div class=\"code\">%s</div></details>\n", code->str);
}

static void add_checks(GString *page, const Result *result)
{
    static const char *const words[] = {[CHECK_PASSED] = "ok",
                                        [CHECK_FAILED] = "failed",
                                        [CHECK_TODO] = "to do",
                                        [CHECK_BLOCKED] = "not run",
                                        [CHECK_UNAVAILABLE] = "not run"};
    LIST_EACH (check, result->checks)
        markup(page, "<div><span class=\"check %s\">%s</span>%s</div>\n",
               check_state_names[check->state], words[check->state], check->title);
    LIST_EACH (note, result->notes)
        markup(page, "<p class=\"faint\">%s</p>\n", *note);
}

static void add_exercise(GString *page, const ExerciseMark *exercise, const char *exercises)
{
    const Result *result = &exercise->verdict.result;
    markup(page, "<h2 id=\"%s\">%s %s</h2>\n", result->id, result->id, result->title);
    /* What went wrong with the machine is for the instructor. */
    if (is_ungraded(&exercise->verdict)) {
        markup(page, "<p>The grader could not check this. That is no fault of yours.</p>\n");
        return;
    }
    if (*or_empty(exercise->verdict.reason))
        markup(page, "<p>%s.</p>\n", exercise->verdict.reason);
    add_checks(page, result);
    Unshown findings = {0};
    LIST_EACH (finding, result->findings)
        list_add(findings, finding);
    LIST_EACH (warning, result->warnings)
        list_add(findings, warning);
    g_autoptr(GString) listings = g_string_new(NULL);
    g_autofree char *folder = g_build_filename(exercises, exercise->folder, NULL);
    LIST_EACH (file, exercise->files)
        if (file->value)
            add_listing(listings, folder, file->key, findings);
    LIST_EACH (finding, findings)
        if (*finding)
            add_finding(page, *finding);
    g_free(findings.items);
    g_string_append(page, listings->str);
}

GString *feedback_page(const Marks *marks, const char *exercises)
{
    GString *page = page_begin(marks->assignment);
    add_summary(page, marks);
    LIST_EACH (exercise, marks->exercises)
        add_exercise(page, exercise, exercises);
    page_end(page);
    return page;
}
