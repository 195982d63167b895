/* Names and numbers, as people write them and as reports show them. The caller frees each text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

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
