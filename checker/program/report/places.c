#include "checker/program/report/report.h"

#include "checker/advice/advice.h"
#include "checker/advice/build_log.h"
#include "checker/source/lines.h"
#include "common/errors.h"
#include "common/text.h"

#include <string.h>

enum { MOST_ERRORS = 5 };

/* Where a kernel's file may be: here, or beside the host's source. */
static GPtrArray *folders_near(const Remark *host)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup("."));
    if (host->file) {
        char *folder = g_path_get_dirname(host->file);
        g_ptr_array_add(folders, folder);
        if (g_path_is_absolute(folder))
            g_ptr_array_add(folders, g_path_get_dirname(folder));
    }
    return folders;
}

/* `file` is what #include or #line has made of the line, or NULL. */
static void locate_line(const Entry *entry, const char *file, int line, const Remark *host,
                        Remark *remark)
{
    g_autoptr(GPtrArray) folders = folders_near(host);
    if (file)
        lines_point(remark, file, line);
    else
        origin_locate(entry->source, line, folders, remark);
    if (file && !remark->code)
        remark->code = origin_renamed_line(entry->source, file, line);
}

static void locate_in_kernel(const Entry *entry, Finding *finding)
{
    const Evidence *seen = &entry->evidence;
    finding->launch.message = g_strdup_printf("in %s, which is launched here", entry->kernel);
    lines_locate(entry->launch, &finding->launch, NULL);
    g_autofree char *name = g_regex_escape_string(entry->kernel, -1);
    locate_line(entry, entry->file,
                seen->at.line ?: text_find_code(entry->source, "\\b%s\\s*\\(", name),
                &finding->launch, &finding->at);
    if (entry->related_stack.count)
        lines_locate(entry->related_stack, &finding->related, NULL);
    else if (seen->related)
        locate_line(entry, entry->related_file, seen->related_at.line, &finding->launch,
                    &finding->related);
}

/* A driver calls the source by a name of its own, which is no file's or is a temporary one. */
static void locate_error(const Entry *entry, const Diagnostic *error, const Remark *host,
                         Remark *remark)
{
    const bool is_a_file = !g_str_equal(error->file, "kernel.cl") && lines_text(error->file);
    locate_line(entry, is_a_file ? error->file : NULL, error->line, host, remark);
}

static void add_later_error(const Entry *entry, const Diagnostic *error, Finding *finding)
{
    g_autoptr(Finding) later = finding_new("", "%s", error->message);
    locate_error(entry, error, &finding->related, &later->at);
    g_autofree char *earlier = finding->detail;
    finding->detail = g_strdup_printf("%s%s:%d: %s\n", earlier ?: "Later errors:\n", later->at.file,
                                      later->at.line, later->at.message);
}

static bool follows_the_code(const char *source, int line)
{
    const char *end = strrchr(source, '}');
    for (const char *at = source; end && at < end; at++)
        line -= *at == '\n';
    return end && line >= 1 && end[1 + strspn(end + 1, "; \t\r\n")] && !strchr(end, '#');
}

/* NULL if the log names no line. */
static Finding *build_finding(const Entry *entry)
{
    g_autofree char *log = g_utf8_make_valid(entry->log, -1);
    g_auto(GStrv) lines = g_strsplit(log, "\n", 0);
    Finding *finding = NULL;
    for (unsigned i = 0, errors = 0; lines[i] && errors < MOST_ERRORS; i++) {
        g_auto(Diagnostic) said = {0};
        if (!diagnostic_read(lines[i], &said) || g_strcmp0(said.severity, "error") != 0)
            continue;
        if (errors++) {
            add_later_error(entry, &said, finding);
            continue;
        }
        finding = finding_new(KIND_COMPILE_ERROR, "%s", said.message);
        finding->related.message = g_strdup_printf("so this %s fails with %s", entry->evidence.call,
                                                   wb_error_name(entry->evidence.error));
        lines_locate(entry->stack, &finding->related, NULL);
        locate_error(entry, &said, &finding->related, &finding->at);
        if (follows_the_code(entry->source, said.line))
            finding_advise(finding, "If that text is not yours, the source has no NUL at its end, "
                                    "so the driver read on. Add one, or pass the length.");
    }
    return finding;
}

static void locate_in_host(const Entry *entry, Finding *finding)
{
    const bool has_related = finding->related.message;
    lines_locate(entry->stack, &finding->at, has_related ? NULL : &finding->related);
    if (has_related)
        lines_locate(entry->related_stack, &finding->related, NULL);
    else if (finding->related.line)
        finding->related.message = g_strdup("in a function called from here");
}

Finding *entry_finding(const Entry *entry)
{
    Finding *finding = entry->log ? build_finding(entry) : NULL;
    if (finding)
        return finding;
    finding = finding_from(&entry->evidence);
    finding->detail = g_strdup(entry->log);
    if (entry->source && entry->kernel)
        locate_in_kernel(entry, finding);
    else
        locate_in_host(entry, finding);
    return finding;
}

/* Other calls have more ways to show that they failed, or may fail without harm. */
bool entry_is_ignored(const Entry *entry)
{
    const char *call = entry->evidence.call;
    if (!g_regex_match_simple("^cl(Enqueue|SetKernelArg|GetEventProfiling|WaitFor)", call, 0, 0))
        return false;
    g_autoptr(Finding) finding = entry_finding(entry);
    if (!finding->at.code || g_str_has_suffix(finding->at.file, ".py"))
        return false;
    g_autofree char *code = text_without_comments(lines_text(finding->at.file));
    g_autofree char *before = text_line(code, finding->at.line - 1);
    g_autofree char *line = text_line(code, finding->at.line);
    g_autofree char *both = g_strconcat(before ? before : "", "\n", line, NULL);
    g_autofree char *statement = g_strdup_printf(
        "(^|[;{}]|\\belse|\\b(if|for|while)\\s*(\\(([^()]|(?3))*\\)))\\s*%s\\s*\\([^\\n]*$", call);
    return g_regex_match_simple(statement, both, 0, 0);
}

bool entry_has_sizeof(const Entry *entry)
{
    g_autoptr(Finding) finding = entry_finding(entry);
    if (!finding->at.code || g_str_has_suffix(finding->at.file, ".py"))
        return finding->at.code;
    g_autofree char *next = text_line(lines_text(finding->at.file), finding->at.line + 1);
    return strstr(finding->at.code, "sizeof") ||
           (next && !strchr(finding->at.code, ';') && strstr(next, "sizeof"));
}
