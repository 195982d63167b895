/* A profile in the terminal. */
#include "checker/profile/profile.h"

#include "common/terminal.h"

#include <math.h>

enum { NAME_WIDTH = 34, SHOWN_ROWS = 24, BAR_WIDTH = 30 };

static const char *cell(const json_t *row, size_t index)
{
    return json_string_value(json_array_get(row, index));
}

static void print_row(Style style, const json_t *row)
{
    const int length = (int)g_utf8_strlen(cell(row, 0), -1);
    terminal_print(style, "  %s", cell(row, 0));
    if (length > NAME_WIDTH)
        terminal_print(PLAIN, "\n  ");
    terminal_print(style, "%*s%10s%11s%11s%12s\n", NAME_WIDTH - (length > NAME_WIDTH ? 0 : length),
                   "", cell(row, 1), cell(row, 2), cell(row, 3), cell(row, 4));
}

static void print_table(const json_t *rows)
{
    terminal_print(PLAIN, "\n");
    for (size_t i = 0; i < MIN(json_array_size(rows), SHOWN_ROWS + 1); i++)
        print_row(i ? PLAIN : BOLD, json_array_get(rows, i));
    if (json_array_size(rows) > SHOWN_ROWS + 1)
        terminal_print(DIM, "  and %zu smaller, on the page\n",
                       json_array_size(rows) - SHOWN_ROWS - 1);
}

static void print_arrow(const json_t *space, const char *key, double most)
{
    const double bytes = json_decimal(space, key);
    const bool reads = g_str_equal(key, "read");
    g_autofree char *shaft = g_strnfill((size_t)ceil(BAR_WIDTH * bytes / most), '=');
    g_autoptr(json_t) amount = say_count(bytes);
    if (bytes > 0)
        terminal_print(PLAIN, "  %-9s %-8s%12s bytes  %s%s%s\n",
                       reads || !json_decimal(space, "read") ? json_text(space, "name") : "", key,
                       json_string_value(amount), reads ? "" : "<", shaft, reads ? ">" : "");
}

static void print_memory(const json_t *memory)
{
    terminal_print(BOLD, "\n  Memory traffic with %s\n", json_text(memory, "label"));
    double most = 1;
    size_t i;
    const json_t *space;
    json_array_foreach (json_object_get(memory, "spaces"), i, space)
        most = fmax(most, fmax(json_decimal(space, "read"), json_decimal(space, "written")));
    json_array_foreach (json_object_get(memory, "spaces"), i, space) {
        print_arrow(space, "read", most);
        print_arrow(space, "written", most);
    }
    terminal_prose(2, json_text(memory, "sentence"));
}

void profile_print(const Profile *profile)
{
    const json_t *report = profile->report, *item;
    size_t i;
    terminal_print(BOLD, "Profile of %s\n", json_text(report, "title"));
    json_array_foreach (json_object_get(report, "tables"), i, item)
        print_table(item);
    if ((item = json_object_get(report, "memory")))
        print_memory(item);
    if ((item = json_object_get(report, "roofline"))) {
        terminal_print(BOLD, "\n  Roofline with %s\n", json_text(item, "label"));
        terminal_prose(2, json_text(item, "sentence"));
    }
    terminal_print(PLAIN, "\n");
    json_array_foreach (json_object_get(report, "notes"), i, item)
        terminal_prose(0, json_string_value(item));
    terminal_prose(0, json_text(report, "verdict"));
}
