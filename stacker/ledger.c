#include "stacker/ledger.h"

#include "stacker/output.h"

#include <math.h>
#include <string.h>

static int compare_sharpness(const void *a, const void *b)
{
    const double first = (*(Entry *const *)a)->sharpness;
    const double second = (*(Entry *const *)b)->sharpness;
    return (first < second) - (first > second);
}

void ledger_keep_sharpest(GArray *ledger, double percent)
{
    g_autoptr(GPtrArray) good = g_ptr_array_new();
    for (guint i = 0; i < ledger->len; i++)
        if (g_array_index(ledger, Entry, i).status != FRAME_DAMAGED)
            g_ptr_array_add(good, &g_array_index(ledger, Entry, i));
    g_ptr_array_sort(good, compare_sharpness);
    for (guint i = MAX(1, lround(good->len * percent / 100)); i < good->len; i++)
        ((Entry *)good->pdata[i])->status = FRAME_REJECTED;
}

/* A spreadsheet would run a name such as =cmd.avi, but ./=cmd.avi is the same file, and is text. */
static void append_path(GString *text, const char *path)
{
    g_autoptr(GString) field = g_string_new(path);
    if (strchr("=+-@ \t\r\n", path[0]))
        g_string_prepend(field, "./");
    g_string_replace(field, "\"", "\"\"", 0);
    g_string_append_printf(text, "\"%s\"", field->str);
}

bool ledger_write_csv(const GArray *ledger, bool is_aligned, const char *path, RtError *error)
{
    static const char *const statuses[] = {"stacked", "unmatched", "rejected", "damaged"};
    g_autoptr(GString) text =
        g_string_new("file,frame,shift_x,shift_y,sharpness,status,rotation,scale\n");
    for (guint i = 0; i < ledger->len; i++) {
        const Entry *entry = &g_array_index(ledger, Entry, i);
        const bool has_motion = is_aligned && entry->status == FRAME_STACKED;
        append_path(text, entry->path);
        g_string_append_printf(text, ",%d,", entry->number);
        if (has_motion)
            g_string_append_printf(text, "%.3f,%.3f,", entry->motion.shift.x,
                                   entry->motion.shift.y);
        else
            g_string_append(text, ",,");
        if (entry->status != FRAME_DAMAGED)
            g_string_append_printf(text, "%.6g", entry->sharpness);
        g_string_append_printf(text, ",%s,", statuses[entry->status]);
        if (has_motion)
            g_string_append_printf(text, "%.4f,%.6f\n", entry->motion.degrees, entry->motion.scale);
        else
            g_string_append(text, ",\n");
    }
    return output_write_bytes(text->str, text->len, path, error);
}
