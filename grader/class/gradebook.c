#include "gradebook.h"

#include "pattern.h"
#include "refuse.h"
#include "roster.h"
#include "words.h"

#include <string.h>

struct Gradebook {
    Sheet *sheet;
    Lms lms;
    int column;
    const Row *points;   /* Canvas's "Points Possible" row, or NULL */
    GPtrArray *rows;     /* those that are people */
    GPtrArray *students; /* for each of `rows` */
};

static const char CANVAS_ASSIGNMENT[] = "^(.*?) *\\((\\d+)\\)$";

static bool is_canvas_column(const char *heading, const char *wanted)
{
    g_auto(GStrv) parts = match_groups(CANVAS_ASSIGNMENT, heading);
    g_autofree char *squashed = squash(wanted);
    for (int i = 0; parts && i < 3; i++) {
        g_autofree char *part = squash(parts[i]);
        if (g_str_equal(part, squashed))
            return true;
    }
    return false;
}

/* With no column named, takes the one titled as the assignment is, or else the only one. */
static bool find_canvas_column(Gradebook *book, const char *wanted, const char *title,
                               GError **error)
{
    const Row *header = book->sheet->header;
    g_autoptr(GString) all = g_string_new(NULL);
    int count = 0, named = 0, last = -1;
    for (int i = 0; i < (int)header->cells->len; i++) {
        if (!matches(CANVAS_ASSIGNMENT, row_text(header, i)))
            continue;
        g_string_append_printf(all, count++ ? ", \"%s\"" : " It has \"%s\"", row_text(header, i));
        last = i;
        if (is_canvas_column(row_text(header, i), wanted ? wanted : title))
            book->column = named++ ? -1 : i;
    }
    if (book->column < 0 && !wanted && count == 1)
        book->column = last;
    if (book->column < 0 && wanted)
        book->column = sheet_column(book->sheet, wanted);
    return book->column >= 0 ||
           refuse(error, "%s: name the assignment's column with --column.%s", book->sheet->path,
                  count ? g_string_append_c(all, '.')->str : " It has no assignments yet.");
}

/* Moodle writes, in English, "Submitted for grading - 2 days 3 hours late". */
static void read_moodle_lateness(Student *student, const char *status)
{
    g_auto(GStrv) parts = match_groups(
        "\\p{Pd}\\s(?:(\\d+)\\syears?\\s)?(?:(\\d+)\\sdays?\\s)?(?:(\\d+)\\shours?\\s)?"
        "(?:(\\d+)\\smins?\\s)?(?:(\\d+)\\ssecs?\\s)?late",
        status);
    const double seconds_in[] = {365 * 86400.0, 86400, 3600, 60, 1};
    for (size_t i = 0; parts && i < G_N_ELEMENTS(seconds_in); i++)
        student->late_seconds += whole_number(parts[i + 1]) * seconds_in[i];
    student->flagged_late |= parts != NULL;
}

static bool find_columns(Gradebook *book, const char *column, const char *title, int *id_column,
                         GError **error)
{
    const Sheet *sheet = book->sheet;
    *id_column = sheet_column(sheet, "id");
    if (*id_column >= 0) {
        book->lms = LMS_CANVAS;
        return find_canvas_column(book, column, title, error);
    }
    /* Moodle's headings are in the instructor's language, and the identifier comes first. */
    book->lms = LMS_MOODLE;
    *id_column = MAX(sheet_column(sheet, "identifier"), 0);
    book->column = sheet_column(sheet, column ? column : "grade");
    return book->column >= 0 ||
           refuse(error, "%s has no column \"%s\". Name the column for marks with --column.",
                  sheet->path, column ? column : "Grade");
}

/* The cell that says what full marks are, or "". */
static const char *maximum_text(const Gradebook *book, const Row *row)
{
    if (book->lms == LMS_CANVAS)
        return book->points ? row_text(book->points, book->column) : "";
    const int named = sheet_column(book->sheet, "maximum grade");
    return row_text(row, named >= 0 ? named : book->column + 1);
}

/* An empty cell gives 0. */
static bool parse_maximum(const char *text, double *number)
{
    /* As in Canvas itself, only the last dot or comma is a decimal mark. */
    g_auto(GStrv) parts = match_groups("^(\\d+)[,.\\s](\\d{3}[.,]\\d+)$", text);
    g_autofree char *plain = parts ? g_strconcat(parts[1], parts[2], NULL) : g_strdup(text);
    return parse_number(plain, number) || !*text;
}

/* Marks that were scaled to the wrong maximum would be uploaded without anyone's noticing. */
static bool check_maximums(const Gradebook *book, Class *class, GError **error)
{
    const Row *unstated = NULL;
    for (unsigned i = 0; i < book->rows->len; i++) {
        const Row *row = book->rows->pdata[i];
        double maximum;
        if (!parse_maximum(maximum_text(book, row), &maximum))
            return refuse(error, "%s:%u: \"%s\" is not a number of points possible.",
                          book->sheet->path, (book->lms == LMS_CANVAS ? book->points : row)->line,
                          maximum_text(book, row));
        if (maximum == 0 && !unstated)
            unstated = row;
    }
    if (unstated)
        add_note(class->notes, "%s gives no points possible for line %u, so its mark is out of %g",
                 book->sheet->path, unstated->line, full_marks(class->assignment));
    return true;
}

Gradebook *gradebook_read(Class *class, const char *path, const char *column, GError **error)
{
    const char *headings[] = {"student", "id", "section", "identifier", "grade", column, NULL};
    g_autoptr(Gradebook) book = g_new0(Gradebook, 1);
    *book = (Gradebook){sheet_read(path, headings, error), .column = -1, .rows = g_ptr_array_new()};
    int id_column = -1;
    if (!book->sheet || !find_columns(book, column, class->assignment->title, &id_column, error))
        return NULL;
    for (unsigned i = 0; i < book->sheet->rows->len; i++) {
        Row *row = book->sheet->rows->pdata[i];
        if (matches(LMS_NUMBER, row_text(row, id_column)))
            g_ptr_array_add(book->rows, row);
        else if (book->rows->len == 0 && matches("^\\d", row_text(row, book->column)))
            book->points = row;
    }
    if (book->rows->len == 0) {
        refuse(error,
               "%s lists no students. Expected Canvas's gradebook export or Moodle's "
               "grading worksheet.",
               path);
        return NULL;
    }
    if (!check_maximums(book, class, error))
        return NULL;
    book->students = roster_join(class, book->sheet, book->rows, book->lms, id_column);
    for (unsigned i = 0; book->lms == LMS_MOODLE && i < book->rows->len; i++)
        read_moodle_lateness(book->students->pdata[i],
                             sheet_text(book->sheet, book->rows->pdata[i], "status"));
    return g_steal_pointer(&book);
}

GString *gradebook_filled(const Gradebook *book, GHashTable *shares, double usual_maximum)
{
    const char *bytes = book->sheet->bytes;
    GString *filled = g_string_new(NULL);
    size_t copied = 0;
    for (unsigned i = 0; i < book->rows->len; i++) {
        const Row *row = book->rows->pdata[i];
        const double *share = g_hash_table_lookup(shares, book->students->pdata[i]);
        if (!share || matches("^(EX|N/A)$", row_text(row, book->column)))
            continue;
        const char *maximum = maximum_text(book, row);
        double stated;
        parse_maximum(maximum, &stated);
        g_autofree char *mark = points_text(*share * (stated > 0 ? stated : usual_maximum));
        if (matches(",\\d*$", maximum))
            g_strdelimit(mark, ".", ',');
        /* A spreadsheet may have dropped the empty cells at the end of a row. */
        const int last = MIN(book->column, (int)row->cells->len - 1);
        const Cell *cell = &g_array_index(row->cells, Cell, last);
        const size_t start = last == book->column ? cell->start : cell->end;
        g_string_append_len(filled, bytes + copied, (gssize)(start - copied));
        for (int column = last; column < book->column; column++)
            g_string_append_c(filled, book->sheet->separator);
        g_string_append_printf(filled, strchr(mark, book->sheet->separator) ? "\"%s\"" : "%s",
                               mark);
        copied = cell->end;
    }
    return g_string_append(filled, bytes + copied);
}

void gradebook_free(Gradebook *book)
{
    if (!book)
        return;
    sheet_free(book->sheet);
    g_ptr_array_unref(book->rows);
    g_clear_pointer(&book->students, g_ptr_array_unref);
    g_free(book);
}
