#include "grader/doctor/internal.h"

#include "common/text.h"

#include <string.h>
#include <unistd.h>

/* Steps quote file names and drivers' messages, which may hold anything. */
static char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *c = valid; *c; c = g_utf8_next_char(c))
        g_string_append_unichar(safe,
                                g_unichar_isprint(g_utf8_get_char(c)) ? g_utf8_get_char(c) : '?');
    return g_string_free(safe, FALSE);
}

Step *add_step(Doctor *doctor, StepStatus status, const char *link, const char *cause,
               const char *format, ...)
{
    g_autofree char *text = FORMATTED(format);
    return list_add(doctor->report.steps, {.link = g_strdup(link),
                                           .status = status,
                                           .cause = g_strdup(cause),
                                           .text = printable(text)});
}

static char *shell_word(const char *word)
{
    const bool plain = !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:=,")];
    return plain || g_str_equal(word, "sudo ") ? g_strdup(word) : g_shell_quote(word);
}

void suggest(Step *step, const char *command, ...)
{
    g_auto(GStrv) pieces = g_strsplit(command, "%s", -1);
    g_autoptr(GString) filled = g_string_new(pieces[0]);
    va_list arguments;
    va_start(arguments, command);
    for (char **piece = pieces + 1; *piece; piece++) {
        g_autofree char *word = shell_word(va_arg(arguments, const char *));
        g_string_append_printf(filled, "%s%s", word, *piece);
    }
    va_end(arguments);
    list_add(step->repair, printable(filled->str));
}

const char *sudo_for(const char *path)
{
    return getuid() == 0 || access(path, W_OK) == 0 ? "" : "sudo ";
}

bool has_cause(const Doctor *doctor, const char *cause)
{
    return list_find(step, doctor->report.steps, g_strcmp0(step->cause, cause) == 0);
}
