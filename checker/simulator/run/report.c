#include "checker/simulator/run/report.h"

#include "checker/simulator/run/launch.h"
#include "common/text.h"

bool report_is_due(Fault fault)
{
    bool *is_reported = &launch.attempt.progress.is_reported[fault];
    if (*is_reported)
        return false;
    launch_be_alone();
    if ((job.options.edit || job.options.lists_edits) && fault != FAULT_POISON) {
        launch.attempt.progress.is_stopped = true;
        launch_stop();
    }
    return *is_reported = true;
}

Place place_of(unsigned site)
{
    const Site *found = &launch.code->sites.items[site];
    return (Place){.line = (int)found->line, .file = found->file};
}

int own_line_of(unsigned site)
{
    const Place place = place_of(site);
    return place.file ? 0 : place.line;
}

Evidence *report(const char *kind, unsigned site, const char *format, ...)
{
    g_autofree char *text = FORMATTED(format);
    return evidence_add(&launch.attempt.evidence, CERTAIN, kind, place_of(site), "%s", text);
}

void report_work_item(const char *kind, unsigned site, const char *text)
{
    g_autofree char *name = name_work_item(worker->group, worker->item->lane);
    report(kind, site, "%s %s", name, text);
}

Evidence *report_access(const Access *access, Certainty certainty, const char *kind,
                        const char *format, ...)
{
    g_autofree char *text = FORMATTED(format);
    Evidence *evidence =
        evidence_add(&launch.attempt.evidence, certainty, kind, place_of(access->site), "%s", text);
    if (access->region->is_argument && !access->region->is_local)
        evidence->argument = g_strdup(access->region->variable.name);
    return evidence;
}

char *name_work_item(uint64_t group, unsigned lane)
{
    if (lane == WHOLE_GROUP)
        return g_strdup("an asynchronous copy");
    const Grid *grid = &launch.grid;
    GString *name = g_string_new(grid->dimensions > 1 ? "work-item (" : "work-item ");
    for (unsigned i = 0; i < grid->dimensions; i++) {
        const size_t id = group % grid->groups[i] * grid->local[i] + lane % grid->local[i];
        g_string_append_printf(name, "%s%zu", i ? "," : "", grid->offset[i] + id);
        group /= grid->groups[i];
        lane /= grid->local[i];
    }
    if (grid->dimensions > 1)
        g_string_append_c(name, ')');
    return g_string_free(name, FALSE);
}

size_t element_size(const Access *access)
{
    const Variable *variable = &access->region->variable;
    return variable->element_size ?: MAX(variable->size, 1);
}

char *name_element(const Access *access)
{
    const Variable *variable = &access->region->variable;
    if (!variable->name)
        return g_strdup(variable->space == SPACE_PRIVATE ? "a private variable" : "memory");
    const long long size = (long long)element_size(access), row = (long long)variable->row_length;
    /* Rounded down, also below zero. */
    const long long index = (access->offset - (access->offset < 0 ? size - 1 : 0)) / size;
    if (!variable->element_size && index == 0)
        return g_strconcat("the variable ", variable->name, NULL);
    if ((long long)access->size > size)
        return g_strdup_printf("%s[%lld..%lld]", variable->name, index,
                               index + (long long)access->size / size - 1);
    if (row && index >= 0)
        return g_strdup_printf("%s[%lld][%lld]", variable->name, index / row, index % row);
    return g_strdup_printf("%s[%lld]", variable->name, index);
}
