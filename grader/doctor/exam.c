#include "grader/doctor/exam.h"

#include <string.h>
#include <unistd.h>

/* Lines quote file names and drivers' messages, which may hold anything. */
static json_t *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) safe = g_string_new(NULL);
    for (const char *c = valid; *c; c = g_utf8_next_char(c))
        g_string_append_unichar(safe,
                                g_unichar_isprint(g_utf8_get_char(c)) ? g_utf8_get_char(c) : '?');
    return json_string(safe->str);
}

G_GNUC_PRINTF(5, 0)
static json_t *add_line(Exam *exam, const char *step, const char *status, const char *cause,
                        const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    json_t *line = json_pack("{ss ss ss* so s[]}", "step", step, "status", status, "cause", cause,
                             "text", printable(text), "repair");
    json_array_append_new(exam->steps, line);
    return line;
}

#define RETURN_LINE(status, cause)                                         \
    va_list arguments;                                                     \
    va_start(arguments, format);                                           \
    json_t *line = add_line(exam, step, status, cause, format, arguments); \
    va_end(arguments);                                                     \
    return line

json_t *exam_ok(Exam *exam, const char *step, const char *format, ...)
{
    RETURN_LINE("ok", NULL);
}

json_t *exam_note(Exam *exam, const char *step, const char *cause, const char *format, ...)
{
    RETURN_LINE("note", cause);
}

json_t *exam_fault(Exam *exam, const char *step, const char *cause, const char *format, ...)
{
    RETURN_LINE("fail", cause);
}

static char *shell_word(const char *word)
{
    const bool plain = !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:=,")];
    return plain || g_str_equal(word, "sudo ") ? g_strdup(word) : g_shell_quote(word);
}

void exam_repair(json_t *line, const char *command, ...)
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
    json_array_append_new(json_object_get(line, "repair"), printable(filled->str));
}

const char *exam_sudo(const char *path)
{
    return getuid() == 0 || access(path, W_OK) == 0 ? "" : "sudo ";
}

bool exam_found(const Exam *exam, const char *cause)
{
    size_t i;
    json_t *line;
    json_array_foreach (exam->steps, i, line)
        if (g_strcmp0(answer_text(line, "cause"), cause) == 0)
            return true;
    return false;
}
