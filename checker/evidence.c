#include "checker/evidence.h"

#include <string.h>

/* A fault in a loop repeats itself; the first few tell the story. */
enum { MOST_OF_A_KIND = 8 };

static bool is_full(const json_t *list, Certainty certainty, const char *kind)
{
    size_t alike = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        alike += g_str_equal(json_text(entry, "kind"), kind) &&
                 json_flag(entry, "certain") == (certainty == CERTAIN);
    }
    return alike >= MOST_OF_A_KIND;
}

json_t *evidence_addv(json_t *list, Certainty certainty, const char *kind, json_t *place,
                      const char *format, va_list arguments)
{
    if (is_full(list, certainty, kind)) {
        json_decref(place);
        return NULL;
    }
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_auto(GStrv) parts = g_strsplit(text, "\n", 2);
    json_t *entry = json_pack("{ss sb so so so*}", "kind", kind, "certain", certainty == CERTAIN,
                              "message", json_any_text(parts[0]), "advice",
                              json_any_text(parts[0] ? parts[1] : NULL), "at", place);
    json_array_append_new(list, entry);
    return entry;
}

json_t *evidence_add(json_t *list, Certainty certainty, const char *kind, json_t *place,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *entry = evidence_addv(list, certainty, kind, place, format, arguments);
    va_end(arguments);
    return entry;
}

void evidence_relate(json_t *evidence, json_t *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object_set_new(evidence, "related",
                        json_pack("{so so*}", "message", json_any_text(text), "at", place));
}
