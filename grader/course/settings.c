#include "grader/course/course.h"

#include <string.h>

static char *plain_name(const char *name)
{
    return g_strdelimit(g_ascii_strdown(name, -1), "_ ", '-');
}

static char *plain_value(const char *value)
{
    static GRegex *form;
    if (!form)
        form =
            g_regex_new("^(?|\"([^\"]*)\"|'([^']*)'|“([^“”]*)”|(.*?))(?:(?:^|\\s++)#(?:\\s.*)?)?$",
                        G_REGEX_DOTALL, 0, NULL);
    g_autofree char *trimmed = g_strstrip(g_strdup(value));
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(form, trimmed, 0, &match) ? g_match_info_fetch(match, 1)
                                                   : g_steal_pointer(&trimmed);
}

static bool copy_group(GKeyFile *into, GKeyFile *from, const char *group, GError **error)
{
    g_autofree char *plain_group = plain_name(group);
    g_auto(GStrv) keys = g_key_file_get_keys(from, group, NULL, NULL);
    for (char **key = keys; *key; key++) {
        g_autofree char *name = plain_name(*key);
        g_autofree char *written = g_key_file_get_value(from, group, *key, NULL);
        g_autofree char *value = plain_value(written);
        if (strstr(value, "\uFFFD"))
            return set_error(error, "%s is not in UTF-8. Save the file again as UTF-8.", name);
        g_key_file_set_value(into, plain_group, name, value);
    }
    return true;
}

GKeyFile *settings_read(const char *path, GError **error)
{
    g_autofree char *bytes = text_read(path, error);
    if (!bytes)
        return NULL;
    /* Web pages bring no-break spaces, and Windows starts its comments with a semicolon. */
    g_autoptr(GString) text = g_string_prepend_c(g_string_new(bytes), '\n');
    g_string_replace(text, "\u00A0", " ", 0);
    g_string_replace(text, "\n;", "\n#", 0);
    g_autoptr(GKeyFile) written = g_key_file_new(), plain = g_key_file_new();
    if (!g_key_file_load_from_data(written, text->str, text->len, G_KEY_FILE_NONE, error))
        return NULL;
    g_auto(GStrv) groups = g_key_file_get_groups(written, NULL);
    for (char **group = groups; *group; group++)
        if (!copy_group(plain, written, *group, error))
            return NULL;
    return g_steal_pointer(&plain);
}
