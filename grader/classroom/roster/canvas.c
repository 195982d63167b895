/* Canvas's gradebook has a column for each assignment. This finds the right one, or refuses. */
#include "grader/classroom/roster/gradebook.h"

/* "Lab 2 (5678)" */
static const char ASSIGNMENT[] = "^(.*?) *\\((\\d+)\\)$";
/* Canvas computes these, and reads no marks from them. */
static const char TOTAL[] = "(?-i)(Current|Final) (Score|Points|Grade)|Override (Score|Grade)";

enum { WHOLE, TITLE, NUMBER };

static char *part_of(const char *heading, int part)
{
    g_auto(GStrv) parts = match_groups(ASSIGNMENT, heading);
    return g_strdup(parts ? parts[part] : part == NUMBER ? "" : heading);
}

static bool is_assignment(const Gradebook *book, int column)
{
    const char *heading = row_text(book->sheet->header, column);
    return column >= book->student_columns && matches(ASSIGNMENT, heading);
}

/* Lab 1.1 is not Lab 11, so the numbers must agree one by one. */
static bool is_same_title(const char *one, const char *other)
{
    g_autofree char *first = replace_matches("(?<=\\d)\\W+(?=\\d)", one, "and");
    g_autofree char *second = replace_matches("(?<=\\d)\\W+(?=\\d)", other, "and");
    g_autofree char *squashed = squash(first), *wanted = squash(second);
    return *wanted && g_str_equal(squashed, wanted);
}

/* The only column with this part of its heading, or -1. With no `text`, the only assignment. */
static int column_with(const Gradebook *book, int part, const char *text)
{
    int found = -1, count = 0;
    for (int i = book->student_columns; i < (int)book->sheet->header->cells->len; i++) {
        const char *heading = row_text(book->sheet->header, i);
        g_autofree char *own = part_of(heading, part);
        /* An instructor may have added a heading, from which Canvas makes an assignment. */
        const bool takes_marks =
            is_assignment(book, i) || (text && part == WHOLE && !matches(TOTAL, heading));
        if (takes_marks && (!text || is_same_title(own, text)))
            found = count++ ? -1 : i;
    }
    return found;
}

static int column_named(const Gradebook *book, const char *name)
{
    int column = -1;
    for (int part = WHOLE; part <= NUMBER && column < 0; part++)
        column = column_with(book, part, name);
    return column;
}

static int only_column(Gradebook *book, const char *download)
{
    const int column = column_with(book, WHOLE, NULL);
    g_autofree char *title = part_of(row_text(book->sheet->header, column), TITLE);
    g_autofree char *name = g_filename_display_basename(download ? download : "");
    g_auto(LmsName) stem = lms_name_parse(name, true);
    book->is_guessed = !is_same_title(title, stem.name);
    return differs_only_in_number(title, stem.name) ? -1 : column;
}

static int find_marks(Gradebook *book, const char *title, ColumnHints hints)
{
    if (hints.column)
        return column_named(book, hints.column);
    const bool has_title = !g_str_equal(title, UNTITLED);
    const int titled = has_title ? column_with(book, TITLE, title) : -1;
    if (titled >= 0 || !hints.before)
        return has_title ? titled : only_column(book, hints.download);
    g_autofree char *number = part_of(hints.before, NUMBER);
    return column_with(book, NUMBER, number);
}

static bool refuse_to_guess(const Gradebook *book, const char *wanted, GError **error)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (int i = 0; i < (int)book->sheet->header->cells->len; i++)
        if (is_assignment(book, i))
            g_string_append_printf(all, all->len ? ", \"%s\"" : "It has \"%s\"",
                                   row_text(book->sheet->header, i));
    g_autofree char *cause = wanted ? g_strdup_printf("no single column is \"%s\"", wanted)
                                    : g_strdup("nothing says which column is this assignment's");
    return set_error(error, "%s: %s. Name it with --column. %s.", book->sheet->path, cause,
                     all->len ? all->str : "It has no assignments yet");
}

bool canvas_find_columns(Gradebook *book, const Assignment *assignment, ColumnHints hints,
                         GError **error)
{
    static const char *const about_students[] = {
        "section", "root account", "integration id", "sis login id", "sis user id", "id", NULL};
    const Sheet *sheet = book->sheet;
    const int last = sheet_column_of_any(sheet, about_students);
    while (book->student_columns <= last && !is_assignment(book, book->student_columns))
        book->student_columns++;
    const char *title = assignment->title;
    book->marks = find_marks(book, title, hints);
    if (book->marks < 0)
        return refuse_to_guess(book,
                               hints.column                   ? hints.column
                               : g_str_equal(title, UNTITLED) ? hints.before
                                                              : title,
                               error);
    PTR_EACH (const Row, row, sheet->rows)
        if (!*row_text(row, book->list.number) &&
            (matches("points possible", row_text(row, 0)) ||
             (!book->points && matches("^\\d", row_text(row, book->marks)) &&
              row->line < ((Row *)book->list.rows->pdata[0])->line)))
            book->points = row;
    return true;
}
