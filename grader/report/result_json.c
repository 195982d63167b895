/* A result as JSON, and back. docs/json.md describes the format. */
#include "grader/report/result.h"

static const char *const status_names[] = {"pass",       "fail",  "todo", "skipped",
                                           "incomplete", "error", NULL};
static const char *const state_names[] = {"pass", "fail", "todo", "blocked", "unavailable", NULL};

const char *status_name(Status status)
{
    return status_names[status];
}

static json_t *text_or_nothing(const char *text)
{
    return text ? json_any_text(text) : NULL;
}

static json_t *remark_to_json(const Remark *remark)
{
    return json_pack("{so si so so*}", "file", json_any_text(remark->file), "line", remark->line,
                     "message", json_any_text(remark->message), "code",
                     text_or_nothing(remark->code));
}

static json_t *findings_to_json(const GPtrArray *findings)
{
    json_t *list = json_array();
    for (size_t i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        json_t *json = json_pack("{so}", "kind", json_any_text(finding->kind));
        json_object_update_new(json, remark_to_json(&finding->at));
        json_object_update_new(
            json, json_pack("{so* so* so*}", "related",
                            finding->related.message ? remark_to_json(&finding->related) : NULL,
                            "detail", text_or_nothing(finding->detail), "advice",
                            text_or_nothing(finding->advice)));
        json_array_append_new(list, json);
    }
    return list;
}

json_t *result_to_json(const Result *result)
{
    json_t *checks = json_array(), *notes = json_array();
    for (size_t i = 0; i < result->checks->len; i++) {
        const CheckResult *check = &g_array_index(result->checks, CheckResult, i);
        json_array_append_new(checks, json_pack("{so ss}", "title", json_any_text(check->title),
                                                "state", state_names[check->state]));
    }
    for (size_t i = 0; i < result->notes->len; i++)
        json_array_append_new(notes, json_any_text(result->notes->pdata[i]));
    return json_pack("{ss so ss si si so so so so so* ss* sb}", "id", result->id, "title",
                     json_any_text(result->title), "status", status_name(result->status), "points",
                     result->points, "max_points", result->max_points, "checks", checks, "findings",
                     findings_to_json(result->findings), "warnings",
                     findings_to_json(result->warnings), "notes", notes, "printed",
                     text_or_nothing(result->printed), "sandbox", result->sandbox, "cached",
                     result->is_cached);
}

static char *copy_text(const json_t *object, const char *key)
{
    const char *text = json_text(object, key);
    return *text ? g_strdup(text) : NULL;
}

static Remark remark_from_json(const json_t *json)
{
    return (Remark){copy_text(json, "file"), (int)json_whole(json, "line"), copy_text(json, "code"),
                    json ? g_strdup(json_text(json, "message")) : NULL};
}

static void findings_from_json(GPtrArray *findings, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        Finding *finding = g_new(Finding, 1);
        *finding = (Finding){g_strdup(json_text(json, "kind")), remark_from_json(json),
                             remark_from_json(json_object_get(json, "related")),
                             copy_text(json, "detail"), copy_text(json, "advice")};
        g_ptr_array_add(findings, finding);
    }
}

static int index_of(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    return -1;
}

bool status_from_name(const char *name, Status *status)
{
    const int index = index_of(status_names, name);
    if (index >= 0)
        *status = index;
    return index >= 0;
}

Result *result_from_json(const json_t *json)
{
    Status status;
    if (!status_from_name(json_text(json, "status"), &status))
        return NULL;
    g_autoptr(Result) result = result_new(json_text(json, "id"), json_text(json, "title"),
                                          (int)json_whole(json, "max_points"));
    result->status = status;
    result->points = (int)json_whole(json, "points");
    result->printed = copy_text(json, "printed");
    result->sandbox = copy_text(json, "sandbox");
    findings_from_json(result->findings, json_object_get(json, "findings"));
    findings_from_json(result->warnings, json_object_get(json, "warnings"));
    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(json, "checks"), i, item) {
        const int state = index_of(state_names, json_text(item, "state"));
        if (state < 0)
            return NULL;
        result_add_check(result, json_text(item, "title"), state);
    }
    json_array_foreach (json_object_get(json, "notes"), i, item) {
        if (json_is_string(item))
            result_note(result, "%s", json_string_value(item));
    }
    return g_steal_pointer(&result);
}
