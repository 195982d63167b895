#include "grader/classroom/output/feedback.h"

#include "common/text.h"
#include "grader/classroom/grading/marks.h"
#include "grader/classroom/output/markup.h"

#include <string.h>

enum { MOST_LINES_SHOWN = 3000 };

static const char *status_words(const json_t *exercise)
{
    static const char *const words[][2] = {{"pass", "passed"},
                                           {"fail", "not yet right"},
                                           {"todo", "not attempted"},
                                           {"missing", "not handed in"},
                                           {"incomplete", "right as far as it was checked"}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (has_status(exercise, words[i][0]))
            return words[i][1];
    return "waiting for your instructor";
}

static void add_summary(GString *page, const json_t *result)
{
    g_autofree char *total = mark_text(result, "total"), *most = mark_text(result, "max_total");
    markup(page, "<h1>%s</h1>\n<p class=\"faint\">%s</p>\n", json_text(result, "assignment"),
           json_text(result, "name"));
    if (*total)
        markup(page, "<p class=\"total\">%s of %s</p>\n", total, most);
    else
        markup(page, "<p class=\"total\">No mark yet</p>\n");
    if (has_status(result, "overridden"))
        markup(page, "<p>Your instructor set this mark.</p>\n");
    else if (json_decimal(result, "late_percent") > 0)
        markup(page, "<p>Days late: %d, which took off %g%%.</p>\n",
               (int)json_whole(result, "days_late"), json_decimal(result, "late_percent"));
    if (*json_text(result, "team"))
        markup(page, "<p>This is the work of your team, %s.</p>\n", json_text(result, "team"));
    markup(page, "<table>\n<tr><th>Exercise<th>Result<th class=\"number\">Points\n");
    const json_t *exercise;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, exercise) {
        g_autofree char *points = mark_text(exercise, "points");
        const char *id = json_text(exercise, "id");
        markup(page, "<tr><td><a href=\"#%s\">%s %s</a><td class=\"%s\">%s%s", id, id,
               json_text(exercise, "title"), json_text(exercise, "status"), status_words(exercise),
               json_flag(exercise, "overridden") ? "; points set by your instructor" : "");
        markup(page, "<td class=\"number\">%s of %g", *points ? points : "?",
               json_decimal(exercise, "max_points"));
        if (json_decimal(exercise, "weight") != 1)
            markup(page, " &times; %g", json_decimal(exercise, "weight"));
        markup(page, "\n");
    }
    markup(page, "</table>\n");
    const json_t *note;
    json_array_foreach (json_object_get(result, "notes"), i, note)
        markup(page, "<p class=\"faint\">Note: %s.</p>\n", json_string_value(note));
}

static void add_finding(GString *page, const json_t *finding)
{
    g_autofree char *kind = g_strdelimit(g_strdup(json_text(finding, "kind")), "-", ' ');
    g_autofree char *text = finding_text(finding);
    kind[0] = g_ascii_toupper(kind[0]);
    markup(page, "<div class=\"finding %s\"><b>%s</b><pre>%s</pre></div>",
           json_text(finding, "kind"), kind, text);
}

static bool is_at(const json_t *finding, const char *file, json_int_t line)
{
    g_autofree char *name = g_path_get_basename(json_text(finding, "file"));
    return json_whole(finding, "line") == line && g_str_equal(name, file);
}

/* Takes the findings that it shows out of `findings`. */
static void add_listing(GString *page, const char *folder, const char *file, json_t *findings)
{
    g_autofree char *path = g_build_filename(folder, file, NULL), *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return;
    g_autofree char *text = g_strchomp(text_from_file(bytes, size));
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES_SHOWN + 1);
    g_autoptr(GString) code = g_string_new(NULL);
    const size_t before = json_array_size(findings);
    for (int i = 0; lines[i] && i < MOST_LINES_SHOWN; i++) {
        g_autoptr(GString) beside = g_string_new(NULL);
        for (size_t k = 0; k < json_array_size(findings);) {
            if (is_at(json_array_get(findings, k), file, i + 1)) {
                add_finding(beside, json_array_get(findings, k));
                json_array_remove(findings, k);
            } else {
                k++;
            }
        }
        markup(code, "<div class=\"line%s\">%s</div>", beside->len ? " marked" : "",
               g_strchomp(lines[i]));
        g_string_append(code, beside->str);
    }
    markup(page, "<details%s><summary>%s</summary>",
           json_array_size(findings) < before ? " open" : "", file);
    g_string_append_printf(page, "<div class=\"code\">%s</div></details>\n", code->str);
}

static void add_checks(GString *page, const json_t *exercise)
{
    const json_t *item;
    size_t i;
    json_array_foreach (json_object_get(exercise, "checks"), i, item) {
        const char *state = json_text(item, "state");
        const char *word = g_str_equal(state, "pass")   ? "ok"
                           : g_str_equal(state, "fail") ? "failed"
                           : g_str_equal(state, "todo") ? "to do"
                                                        : "not run";
        markup(page, "<div><span class=\"check %s\">%s</span>%s</div>\n", state, word,
               json_text(item, "title"));
    }
    json_array_foreach (json_object_get(exercise, "notes"), i, item)
        markup(page, "<p class=\"faint\">%s</p>\n", json_string_value(item));
}

static void add_exercise(GString *page, const json_t *exercise, const char *exercises)
{
    const char *id = json_text(exercise, "id");
    markup(page, "<h2 id=\"%s\">%s %s</h2>\n", id, id, json_text(exercise, "title"));
    /* What went wrong with the machine is for the instructor. */
    if (is_ungraded(exercise)) {
        markup(page, "<p>The grader could not check this. That is no fault of yours.</p>\n");
        return;
    }
    if (*json_text(exercise, "reason"))
        markup(page, "<p>%s.</p>\n", json_text(exercise, "reason"));
    g_autoptr(json_t) findings = json_copy(json_object_get(exercise, "findings"));
    json_array_extend(findings, json_object_get(exercise, "warnings"));
    add_checks(page, exercise);
    g_autoptr(GString) listings = g_string_new(NULL);
    g_autofree char *folder = g_build_filename(exercises, json_text(exercise, "folder"), NULL);
    const char *file;
    json_t *value;
    json_object_foreach (json_object_get(exercise, "files"), file, value)
        if (json_is_string(value))
            add_listing(listings, folder, file, findings);
    size_t i;
    json_array_foreach (findings, i, value)
        add_finding(page, value);
    g_string_append(page, listings->str);
}

GString *feedback_page(const json_t *result, const char *exercises)
{
    GString *page = page_begin(json_text(result, "assignment"));
    add_summary(page, result);
    const json_t *exercise;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, exercise)
        add_exercise(page, exercise, exercises);
    page_end(page);
    return page;
}
