/* Traces launches for `clbook check --view`. */
#include "checker/program/library/library.h"

#include "common/text.h"

void view_ask(const Kernel *kernel, SimulatorOptions *options)
{
    static GHashTable *seen;
    if (!settings.is_viewed)
        return;
    seen = seen ?: g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* One past the limit, so that the report can tell that there were more. */
    if (g_hash_table_size(seen) > VIEW_MOST_LAUNCHES ||
        !g_hash_table_add(
            seen, g_strdup_printf("%s %x", kernel->name, g_string_hash(kernel->program->source))))
        return;
    options->counts_traffic = options->samples_trace = true;
    options->trace_limit = VIEW_GROUP_EVENTS;
}

void view_record(const Command *command, const Trace *trace, EvidenceList evidence)
{
    Entry entry = launch_entry(command, &(Evidence){0});
    g_autofree char *source = text_from_file(entry.source, strlen(entry.source));
    ViewLaunch view = {
        .trace = *trace, .source = source, .has_race = evidence_of_kind(evidence, KIND_DATA_RACE)};
    LIST_EACH (seen, evidence) {
        if (!seen->at.file)
            list_add(view.remarks, {.line = seen->at.line, .message = seen->message});
        if (seen->related && !seen->related_at.file)
            list_add(view.remarks, {.line = seen->related_at.line, .message = seen->related});
    }
    entry.role = ROLE_VIEW;
    entry.view = &view;
    record(entry);
    g_free(view.remarks.items);
}
