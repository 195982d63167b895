#include "tests/exercises/answer.h"

#include "grader/course/places.h"
#include "grader/judge/library.h"

#include <stdlib.h>
#include <string.h>

bool answer_prepare(const Exercise *exercise, const char *patch, const char *folder)
{
    g_autofree char *script = g_build_filename(places()->home, "tests", "prepare.sh", NULL);
    const char *argv[] = {script, exercise->path, folder, patch, NULL};
    int status;
    return g_spawn_sync(NULL, (char **)argv, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL) &&
           g_spawn_check_wait_status(status, NULL);
}

bool answer_applies(const Exercise *exercise, const char *patch)
{
    g_autofree char *text = NULL;
    const char *needs =
        g_file_get_contents(patch, &text, NULL, NULL) ? strstr(text, "\nNeeds: ") : NULL;
    const ExerciseSuite *definition = needs ? suite_load(exercise, NULL) : NULL;
    if (!definition)
        return true;
    needs += strlen("\nNeeds: ");
    g_autofree char *flag = g_strndup(needs, strcspn(needs, "\n"));
    return definition->host_flags && strstr(definition->host_flags, flag);
}

static void append_findings(GString *text, Findings findings)
{
    LIST_EACH (finding, findings) {
        const char *parts[] = {finding->at.message, finding->related.message, finding->related.code,
                               finding->detail, finding->advice};
        for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
            g_string_append_printf(text, "%s\n", parts[part] ? parts[part] : "");
    }
}

static bool says(const Result *result, const char *piece)
{
    g_autoptr(GString) text = g_string_new(result->printed);
    append_findings(text, result->findings);
    append_findings(text, result->warnings);
    LIST_EACH (note, result->notes)
        g_string_append_printf(text, "%s\n", *note);
    return strstr(text->str, piece) != NULL;
}

static bool points_at(const Finding *finding, const char *place)
{
    if (g_str_has_suffix(place, ":0") && !strchr(place, ' ')) {
        g_autofree char *file = g_strndup(place, strlen(place) - strlen(":0"));
        return !finding->at.line && points_at(finding, file);
    }
    g_auto(GStrv) parts = g_strsplit(place, ": ", 2);
    return finding->at.file && g_str_has_suffix(finding->at.file, parts[0]) &&
           (!parts[1] || (finding->at.code && strstr(finding->at.code, parts[1])));
}

static bool holds(const char *key, const char *value, const Result *result)
{
    const Finding *finding = result->findings.count == 1 ? &result->findings.items[0] : NULL;
    if (g_str_equal(key, "Kind"))
        return finding && g_str_equal(finding->kind, value);
    if (g_str_equal(key, "At"))
        return finding && points_at(finding, value);
    if (g_str_equal(key, "Points"))
        return result->points == g_ascii_strtoll(value, NULL, 10);
    if (g_str_equal(key, "Fails"))
        return list_find(check, result->checks,
                         check->state == CHECK_FAILED && strstr(check->title, value));
    if (g_str_equal(key, "Omits"))
        return !says(result, value);
    return !g_str_equal(key, "Says") || says(result, value);
}

/* A line that is not understood would assert nothing. */
static char *check_header(char **lines)
{
    const char *const field = "^(Kind|At|Says|Omits|Points|Fails|Needs): +\\S";
    if (!lines[0] || g_regex_match_simple("^(--- |\\w+:)", lines[0], 0, 0))
        return g_strdup("its first line must describe it");
    for (char **line = lines + 1; *line && !g_str_has_prefix(*line, "--- "); line++)
        if (**line && !g_regex_match_simple(field, *line, 0, 0))
            return g_strdup_printf("its header has a line that is no field: %s", *line);
    return NULL;
}

char *answer_compare(const char *patch, const Result *result)
{
    g_autofree char *text = NULL;
    g_file_get_contents(patch, &text, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    char *slip = check_header(lines);
    if (slip)
        return slip;
    const bool is_mistake = strstr(patch, "/mistakes/") != NULL;
    if (is_mistake && (!strstr(text, "\nKind: ") || !strstr(text, "\nAt: ")))
        return g_strdup("a mistake needs Kind and At in its header");
    if (result->status != (is_mistake ? STATUS_FAIL : STATUS_PASS))
        return g_strdup_printf("its status is %s", status_names[result->status]);
    if (is_mistake && result->points >= result->max_points)
        return g_strdup("it has full marks");
    for (char **line = lines; *line && !g_str_has_prefix(*line, "--- "); line++) {
        g_auto(GStrv) field = g_strsplit(*line, ": ", 2);
        if (field[0] && field[1] && !holds(field[0], field[1], result))
            return g_strdup_printf("expected one finding with %s", *line);
    }
    return NULL;
}
