/* A profile in the terminal. */
#include "checker/profile/profile.h"

#include "common/terminal.h"

#include <math.h>

enum { NAME_WIDTH = 34, SHOWN_ROWS = 24, BAR_WIDTH = 30 };

static void print_row(Style style, char *const cells[PROFILE_COLUMNS])
{
    const int length = (int)g_utf8_strlen(cells[0], -1);
    terminal_print(style, "  %s", cells[0]);
    if (length > NAME_WIDTH)
        terminal_print(PLAIN, "\n  ");
    terminal_print(style, "%*s%10s%11s%11s%12s\n", NAME_WIDTH - (length > NAME_WIDTH ? 0 : length),
                   "", cells[1], cells[2], cells[3], cells[4]);
}

static void print_table(const ProfileTable *table)
{
    terminal_print(PLAIN, "\n");
    for (size_t i = 0; i < MIN(table->rows.count, SHOWN_ROWS + 1); i++)
        print_row(i ? PLAIN : BOLD, table->rows.items[i].cells);
    if (table->rows.count > SHOWN_ROWS + 1)
        terminal_print(DIM, "  and %zu smaller, on the page\n", table->rows.count - SHOWN_ROWS - 1);
}

static void print_arrow(const char *space, bool reads, double bytes, double most)
{
    if (bytes <= 0)
        return;
    g_autofree char *shaft = g_strnfill((size_t)ceil(BAR_WIDTH * bytes / most), '=');
    terminal_print(PLAIN, "  %-9s %-8s%12s bytes  %s%s%s\n", space, reads ? "read" : "written",
                   format_count(bytes).text, reads ? "" : "<", shaft, reads ? ">" : "");
}

static void print_memory(const MemoryTraffic *memory)
{
    terminal_print(BOLD, "\n  Memory traffic with %s\n", memory->label);
    double most = 1;
    LIST_EACH (space, memory->spaces)
        most = fmax(most, MAX(space->read, space->written));
    LIST_EACH (space, memory->spaces) {
        print_arrow(space->name, true, space->read, most);
        print_arrow(space->read ? "" : space->name, false, space->written, most);
    }
    terminal_prose(2, memory->sentence);
}

void profile_print(const Profile *profile)
{
    terminal_print(BOLD, "Profile of %s\n", profile->title);
    LIST_EACH (table, profile->tables)
        print_table(table);
    if (profile->memory.label)
        print_memory(&profile->memory);
    if (profile->roofline.label) {
        terminal_print(BOLD, "\n  Roofline with %s\n", profile->roofline.label);
        terminal_prose(2, profile->roofline.sentence);
    }
    terminal_print(PLAIN, "\n");
    LIST_EACH (note, profile->notes)
        terminal_prose(0, *note);
    terminal_prose(0, profile->conclusion);
}
