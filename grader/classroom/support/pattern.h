/* Regular expressions that ignore case. Each `pattern` must be a string literal. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The groups of the first match, whole match first, or NULL. The caller frees them. */
GStrv match_groups(const char *pattern, const char *text);
bool matches(const char *pattern, const char *text);

/* The text with every match replaced. The caller frees it. */
char *replace_matches(const char *pattern, const char *text, const char *replacement);
