#include "grader/classroom/support/support.h"

/* Patterns are literals, so each is compiled once and found again by its address. */
static GRegex *compiled(const char *pattern)
{
    static GMutex lock;
    static GHashTable *known;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (!known)
        known = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(known, pattern))
        g_hash_table_insert(known, (void *)pattern,
                            g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL));
    return g_hash_table_lookup(known, pattern);
}

GStrv match_groups(const char *pattern, const char *text)
{
    GRegex *regex = compiled(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    const int count = g_regex_get_capture_count(regex) + 1;
    GStrv groups = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        char *group = g_match_info_fetch(match, i);
        groups[i] = group ? group : g_strdup("");
    }
    return groups;
}

bool matches(const char *pattern, const char *text)
{
    return g_regex_match(compiled(pattern), text, 0, NULL);
}

char *replace_matches(const char *pattern, const char *text, const char *replacement)
{
    char *replaced = g_regex_replace_literal(compiled(pattern), text, -1, 0, replacement, 0, NULL);
    return replaced ? replaced : g_strdup(text);
}
