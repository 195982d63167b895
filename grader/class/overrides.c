#include "overrides.h"

#include "files.h"
#include "pattern.h"
#include "refuse.h"
#include "roster.h"
#include "words.h"

enum { OVERRIDES_FORMAT = 1 };
static const char *const HEADINGS[] = {"student",   "exercise", "points", "extension",
                                       "submitted", "use",      "note",   NULL};

bool overrides_start(const char *path, GError **error)
{
    g_autofree char *header = g_strjoinv(",", (char **)HEADINGS);
    g_autofree char *text =
        g_strdup_printf("clbook overrides format %d\n%s\n", OVERRIDES_FORMAT, header);
    return g_file_test(path, G_FILE_TEST_EXISTS) || save_file(path, text, -1, error);
}

static bool apply_points(Student *student, const char *exercise, const char *text, GError **error)
{
    double points = 0;
    if (!*text)
        return true;
    if (!parse_number(text, &points))
        return refuse(error, "\"%s\" is not a number of points, such as 7.5 or 1000.", text);
    return g_hash_table_insert(student->overrides, g_strdup(exercise),
                               g_memdup2(&points, sizeof points)) ||
           refuse(error, "an earlier row already sets these points for %s.", student->id);
}

static bool apply_pick(Student *student, const Task *task, const char *path, GError **error)
{
    if (!*path)
        return true;
    for (unsigned i = 0; i < student->candidates->len; i++) {
        const Candidate *candidate = student->candidates->pdata[i];
        if (!g_str_equal(candidate->path, path))
            continue;
        if (!task && !candidate->task)
            return refuse(error, "say which exercise %s is for.", path);
        g_ptr_array_add(student->picks, g_memdup2(&(Pick){g_strdup(path), task}, sizeof(Pick)));
        return true;
    }
    /* The student may have handed in again since. */
    add_note(student->notes, "overrides.csv picks %s, which is not among the files", path);
    return true;
}

static bool apply_choices(Student *student, const Assignment *assignment, const Sheet *sheet,
                          const Row *row, GError **error)
{
    /* Where the decimal mark is a comma, a spreadsheet turns exercise 3.1 into 3,1. */
    g_autofree char *exercise =
        g_strdelimit(g_strdup(sheet_text(sheet, row, "exercise")), ",", '.');
    if (g_ascii_strcasecmp(exercise, "total") == 0)
        *exercise = '\0';
    const Task *task = assignment_task(assignment, exercise);
    if (*exercise && !task)
        return refuse(error, "exercise \"%s\" is not in this assignment.", exercise);
    const char *note = sheet_text(sheet, row, "note");
    if (*note)
        add_note(student->notes, "%s%s%s", exercise, task ? ": " : "", note);
    return apply_points(student, exercise, sheet_text(sheet, row, "points"), error) &&
           apply_pick(student, task, sheet_text(sheet, row, "use"), error);
}

/* An unquoted 7,5 would otherwise count as 7. */
static bool fits_header(const Sheet *sheet, const Row *row, GError **error)
{
    for (int i = 0; i < (int)row->cells->len; i++)
        if (*row_text(row, i) && !*row_text(sheet->header, i))
            return refuse(
                error, "\"%s\" is under no heading. Put quotes round a cell with a \"%c\" in it.",
                row_text(row, i), sheet->separator);
    return true;
}

static bool apply_row(Class *class, const Sheet *sheet, const Row *row, GError **error)
{
    Student *student = class_find(class, sheet_text(sheet, row, "student"), error);
    if (!student || !fits_header(sheet, row, error) ||
        !apply_choices(student, class->assignment, sheet, row, error)) {
        g_prefix_error(error, "%s:%u: ", sheet->path, row->line);
        return false;
    }
    GTimeZone *zone = class->assignment->late.zone;
    const bool waived = matches("^waived?$", sheet_text(sheet, row, "extension"));
    student->lateness_waived |= waived;
    return (waived || read_time_cell(sheet, row, "extension", zone, &student->extension, error)) &&
           read_time_cell(sheet, row, "submitted", zone, &student->submitted, error);
}

/* A mistyped heading would otherwise lose a whole column of decisions without a word. */
static bool check_headings(const Sheet *sheet, GError **error)
{
    g_auto(GStrv) format = match_groups("clbook overrides format (\\d+)", sheet->bytes);
    if (format && whole_number(format[1]) > OVERRIDES_FORMAT)
        return refuse(error, "%s was written for a later release of the course.", sheet->path);
    for (int i = 0; i < (int)sheet->header->cells->len; i++) {
        g_autofree char *heading = squash(row_text(sheet->header, i));
        if (*heading && (!g_strv_contains(HEADINGS, heading) || sheet_column(sheet, heading) != i))
            return refuse(error,
                          "%s:%u: the column \"%s\" is unknown or repeated. See docs/grading.md.",
                          sheet->path, sheet->header->line, row_text(sheet->header, i));
    }
    return true;
}

bool overrides_apply(Class *class, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(Sheet) sheet = sheet_read(path, HEADINGS, error);
    bool applied = sheet && check_headings(sheet, error);
    for (unsigned i = 0; applied && i < sheet->rows->len; i++)
        applied = apply_row(class, sheet, sheet->rows->pdata[i], error);
    return applied;
}
