/* A view as a page. script/data.js reads what this writes. */
#include "checker/view/view.h"

#include "checker/page/page.h"
#include "common/files.h"
#include "common/schema.h"

#include <inttypes.h>

/* A browser opens a page of this many in a few seconds. */
enum { MOST_ACCESSES = 500000 };

SCHEMA(view_barrier_schema, ViewBarrier, FIELD(line), FIELD(fences_local), FIELD(fences_global),
       FIELD(is_fault));
SCHEMA(view_group_schema, ViewGroup, FIELD(number), LIST_FIELD(barriers, view_barrier_schema));

static void append_value(GString *text, const TraceEvent *event, NumberKind numbers)
{
    const union {
        uint64_t bits;
        float single;
        double real;
    } value = {event->value};
    const unsigned spare = 64 - 8 * event->size;
    if (numbers == NUMBER_REAL && event->size >= sizeof(float))
        g_string_append_printf(text, "\"%.6g\"",
                               event->size == sizeof(float) ? value.single : value.real);
    else if (numbers == NUMBER_SIGNED)
        g_string_append_printf(text, "\"%" PRId64 "\"", (int64_t)(value.bits << spare) >> spare);
    else
        g_string_append_printf(text, "\"%" PRIu64 "\"", value.bits);
}

/* There are too many for each to name its members. */
static void append_access(GString *text, const Trace *trace, const ViewAccess *access)
{
    const TraceEvent *event = &access->event, *rival = access->rival;
    g_string_append_printf(text, "[%d,%d,%d,%u,%d,%d,%d,%" PRId64 ",%d,%d,%" PRId64 ",%d,",
                           access->step, event->lane, event->line, event->site, access->turn,
                           event->kind, event->array, event->offset, event->width,
                           access->origin_array, access->origin_offset,
                           event->is_stray | access->is_unset << 1 | event->is_fault << 2);
    append_value(text, event, trace->arrays.items[event->array].numbers);
    if (rival)
        g_string_append_printf(text, ",[%u,%d,%d,%d]", rival->group, rival->lane, rival->line,
                               rival->kind);
    g_string_append_c(text, ']');
}

/* Adds the groups that there is room for to the launch's JSON, and their accesses to `accesses`. */
static void add_groups(json_t *json, GString *accesses, const ViewLaunch *launch, size_t *room)
{
    g_auto(ViewGroups) groups = view_groups(launch);
    json_t *list = json_array();
    LIST_EACH (group, groups) {
        if (group->accesses.count > *room) {
            json_object_set_new(json, "is_left_out", json_true());
            continue;
        }
        *room -= group->accesses.count;
        json_array_append_new(list, schema_encode(&view_group_schema, group));
        g_string_append(accesses, accesses->len > 1 ? ",\n[" : "[");
        LIST_EACH (access, group->accesses) {
            g_string_append(accesses, access == group->accesses.items ? "" : ",");
            append_access(accesses, &launch->trace, access);
        }
        g_string_append_c(accesses, ']');
    }
    json_object_set_new(json, "groups", list);
    json_object_del(json_object_get(json, "trace"), "events");
}

static json_t *list_metrics(void)
{
    json_t *names = json_array();
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        json_array_append_new(names, json_string(metric_names[metric]));
    return names;
}

bool kernel_view_write(const KernelView *view, const char *libexec, const char *path,
                       GError **error)
{
    g_autoptr(json_t) report = schema_encode(&kernel_view_schema, view);
    json_object_set_new(report, "metrics", list_metrics());
    json_object_set_new(report, "gpu",
                        json_pack("{si si si si}", "warp", WARP_SIZE, "sectorBytes", SECTOR_BYTES,
                                  "banks", BANK_COUNT, "bankBytes", BANK_BYTES));
    g_autoptr(GString) accesses = g_string_new("[");
    size_t room = MOST_ACCESSES;
    for (size_t i = 0; i < view->launches.count; i++)
        add_groups(json_array_get(json_object_get(report, "launches"), i), accesses,
                   &view->launches.items[i], &room);
    g_string_append_c(accesses, ']');
    g_autofree char *text = json_dumps(report, JSON_COMPACT);
    const PageData data[] = {{"@REPORT@", text}, {"@ACCESSES@", accesses->str}, {0}};
    g_autoptr(GString) page = page_fill(libexec, "view.html", data, error);
    return page && save_file(path, page->str, (gssize)page->len, error);
}
