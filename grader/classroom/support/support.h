/* Small helpers that all of class grading uses. */
#pragma once

#include "common/files.h"
#include "common/list.h"
#include "common/text.h"

/* Regular expressions that ignore case. Each `pattern` must be a string literal. */

/* The groups of the first match, whole match first, or NULL. The caller frees them. */
GStrv match_groups(const char *pattern, const char *text);
bool matches(const char *pattern, const char *text);

/* The text with every match replaced. The caller frees it. */
char *replace_matches(const char *pattern, const char *text, const char *replacement);

/* Names and numbers, as people write them and as reports show them. The caller frees each text. */
static inline const char *or_empty(const char *text)
{
    return text ? text : "";
}

static inline void replace_text(char **text, const char *replacement)
{
    g_free(*text);
    *text = g_strdup(replacement);
}

/* Only the letters and digits, without case or accents: "Doe, Zoë" gives "doezoe". */
char *squash(const char *text);

/* Valid UTF-8 on one line, with nothing that a terminal would act on. */
char *plain_line(const char *text);

/* The same, but it keeps line breaks and tabs. Every character is legal in XML. */
char *plain_text(const char *text);

/* Adds "  student: text" as one plain line. */
void append_student_line(GString *lines, const char *student, const char *text);

/* At most two decimals, with a dot: "7.5". NAN, which is a withheld mark, gives "". */
char *points_text(double points);

/* The digits at the start, in any script, since \d matches them all. Too many give G_MAXINT. */
int whole_number(const char *text);

/* Takes a dot or a comma as the decimal mark, and nothing after the number. It refuses 1,500, which
 * could be read in two ways. */
bool parse_number(const char *text, double *number);

/* Whether two spellings could be one person's: "Jane Doe", "doejane" and "Doe, J." could. */
bool names_agree(const char *one, const char *other);

/* As "Lab 2" and "lab3.zip" do. A second download's "submissions (2).zip" does not count. */
bool differs_only_in_number(const char *one, const char *other);

/* What the instructor's commands ask about files and folders. The caller frees every result. */

/* NULL if the file cannot be read. */
char *file_digest(const char *path);

/* The sorted names in a folder, or NULL. */
GPtrArray *list_folder(const char *path, GError **error);

/* Stands for more than one. */
#define SEVERAL GINT_TO_POINTER(1)

/* Either may be NULL, for none. */
static inline void *unique(void *so_far, void *another)
{
    return !so_far || so_far == another ? another : another ? SEVERAL : so_far;
}

static inline void unique_add(GHashTable *table, void *key, void *value)
{
    g_hash_table_insert(table, key, unique(g_hash_table_lookup(table, key), value));
}
