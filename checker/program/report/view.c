/* From the traces in a program's journals to its page. */
#include "checker/program/report/report.h"

#include "checker/source/lines.h"
#include "common/text.h"

static bool is_reported(Findings findings, const Remark *remark)
{
    return list_find(finding, findings,
                     g_strcmp0(finding->at.message, remark->message) == 0 ||
                         g_strcmp0(finding->related.message, remark->message) == 0);
}

/* The page numbers the source's own lines, which are a file's only if nothing was put before it. */
static char *name_source(const Entry *entry)
{
    Entry named = *entry;
    named.evidence = (Evidence){.kind = "", .message = "", .advice = ""};
    g_autofree char *name = g_regex_escape_string(entry->kernel, -1);
    named.evidence.at.line = text_find_code(entry->view->source, "\\b%s\\s*\\(", name);
    g_autoptr(Finding) finding = entry_finding(&named);
    const Remark *at = &finding->at;
    return !at->file || g_str_equal(at->file, KERNEL_TEXT) || at->line == named.evidence.at.line
               ? g_strdup(at->file ?: KERNEL_TEXT)
               : g_strdup_printf("%s, as the program built it: the lines are renumbered", at->file);
}

static void add_launch(KernelView *view, const Entry *entry)
{
    ViewLaunch *launch = list_add(
        view->launches, {.file = name_source(entry), .source = g_strdup(entry->view->source)});
    schema_copy(&trace_schema, &entry->view->trace, &launch->trace);
    LIST_EACH (remark, entry->view->remarks)
        if (is_reported(view->findings, remark))
            list_add(launch->remarks, {.line = remark->line, .message = g_strdup(remark->message)});
    launch->has_race =
        entry->view->has_race &&
        list_find(finding, view->findings, g_str_equal(finding->kind, KIND_DATA_RACE));
}

static void add_findings(KernelView *view, Findings findings)
{
    LIST_EACH (finding, findings)
        schema_copy(&finding_schema, finding, list_add(view->findings, {0}));
}

KernelView view_of_program(Journals journals, const ProgramReport *report, char **command)
{
    KernelView view = {.title = g_strjoinv(" ", command), .summary = g_strdup(report->summary)};
    *view.summary = g_ascii_toupper(*view.summary);
    add_findings(&view, report->findings);
    add_findings(&view, report->warnings);
    size_t traced = 0;
    LIST_EACH (journal, journals)
        LIST_EACH (entry, journal->entries)
            if (entry->view && entry->kernel && traced++ < VIEW_MOST_LAUNCHES)
                add_launch(&view, entry);
    if (traced > VIEW_MOST_LAUNCHES)
        list_add(view.notes, g_strdup_printf("Only the first %d kernels are shown. Choose others "
                                             "with --kernel.",
                                             VIEW_MOST_LAUNCHES));
    if (!traced)
        list_add(view.notes, g_strdup("No launch ran to its end in the simulator, so there is no "
                                      "kernel to show."));
    else if ((long)traced < report->checked_launches)
        list_add(view.notes, g_strdup("Only the first launch of each kernel is shown."));
    return view;
}
