#include "grader/report/result.h"

Finding *finding_new(const char *kind, const char *format, ...)
{
    Finding *finding = g_new0(Finding, 1);
    finding->kind = g_strdup(kind);
    va_list arguments;
    va_start(arguments, format);
    finding->at.message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return finding;
}

void finding_advise(Finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *paragraph = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!*paragraph)
        return;
    g_autofree char *earlier = finding->advice;
    finding->advice = earlier ? g_strconcat(earlier, "\n", paragraph, NULL) : g_strdup(paragraph);
}

static void remark_clear(Remark *remark)
{
    g_free(remark->file);
    g_free(remark->code);
    g_free(remark->message);
}

void finding_free(Finding *finding)
{
    g_free(finding->kind);
    remark_clear(&finding->at);
    remark_clear(&finding->related);
    g_free(finding->detail);
    g_free(finding->advice);
    g_free(finding);
}

static void check_clear(void *check)
{
    g_free(((CheckResult *)check)->title);
}

Result *result_new(const char *id, const char *title, int max_points)
{
    Result *result = g_new0(Result, 1);
    result->id = g_strdup(id);
    result->title = g_strdup(title);
    result->max_points = max_points;
    result->checks = g_array_new(FALSE, FALSE, sizeof(CheckResult));
    g_array_set_clear_func(result->checks, check_clear);
    result->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    result->warnings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    result->notes = g_ptr_array_new_with_free_func(g_free);
    return result;
}

void result_add_check(Result *result, const char *title, CheckState state)
{
    const CheckResult check = {g_strdup(title), state};
    g_array_append_val(result->checks, check);
}

void result_note(Result *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(result->notes, note, g_str_equal, NULL))
        g_ptr_array_add(result->notes, g_steal_pointer(&note));
}

void result_free(Result *result)
{
    g_free(result->id);
    g_free(result->title);
    g_array_unref(result->checks);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->warnings);
    g_ptr_array_unref(result->notes);
    g_free(result->printed);
    g_free(result->sandbox);
    g_free(result);
}
