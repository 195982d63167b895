/* PoCL reads the declarations of all its built-in functions for every build, which is nine tenths
 * of a small one. It skips its header if the header's guard is defined, so the source can bring a
 * copy that has only what it needs. */
#include "grader/runner/job/job.h"

#include <string.h>

#define GUARD "_OPENCL_H_"
/* Every function in the header is declared with this. */
#define OVERLOADABLE "__ovld"
/* PoCL has read this already, from a folder that a source cannot name. */
#define BASE_HEADER "#include \"opencl-c-base.h\""

static bool is_in_word(char letter)
{
    return g_ascii_isalnum(letter) || letter == '_';
}

static GHashTable *words_of(const char *code)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    while (*code) {
        const char *end = code;
        while (is_in_word(*end))
            end++;
        if (end > code)
            g_hash_table_add(words, g_strndup(code, end - code));
        code = MAX(end, code + 1);
    }
    return words;
}

/* Whether one of the words stands before a bracket, as the function's name does. */
static bool is_wanted(GHashTable *words, const char *declaration, const char *end)
{
    for (const char *open = declaration; (open = memchr(open + 1, '(', end - open));) {
        const char *name_end = open;
        while (name_end > declaration && g_ascii_isspace(name_end[-1]))
            name_end--;
        const char *start = name_end;
        while (start > declaration && is_in_word(start[-1]))
            start--;
        g_autofree char *name = g_strndup(start, name_end - start);
        if (g_hash_table_contains(words, name))
            return true;
    }
    return false;
}

/* A function keeps all its overloads or none, so a call means what it did or does not compile. */
static void append_wanted(GString *text, const char *header, size_t size, GHashTable *words)
{
    const char *limit = header + size;
    for (const char *line = header, *end; line < limit; line = end + 1) {
        end = memchr(line, '\n', limit - line) ?: limit - 1;
        const bool declares =
            *line != '#' && memmem(line, end - line, OVERLOADABLE, strlen(OVERLOADABLE));
        if (declares)
            end = memchr(line, ';', limit - line) ?: end;
        if (!declares || is_wanted(words, line, end))
            g_string_append_len(text, line, end + 1 - line);
    }
}

bool abridge_for_pocl(GString *source, GString *options)
{
    static char *header;
    static gsize size;
    g_autofree char *code = g_strjoin(" ", source->str, options->str, NULL);
    /* Pasting makes names that the text does not show. */
    if (strstr(code, "##") || (!header && !g_file_get_contents(POCL_HEADER, &header, &size, NULL)))
        return false;
    g_autoptr(GHashTable) words = words_of(code);
    g_autoptr(GString) declarations = g_string_new("#undef " GUARD "\n");
    append_wanted(declarations, header, size, words);
    g_string_replace(declarations, BASE_HEADER, "", 1);
    g_string_append(declarations, "\n#line 1\n");
    g_string_prepend(source, declarations->str);
    g_string_append(options, " -D" GUARD);
    return true;
}
