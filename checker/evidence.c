#include "checker/evidence.h"

#include "common/schema.h"
#include "common/text.h"

/* A fault in a loop repeats itself; the first few tell the story. */
enum { MOST_OF_A_KIND = 8 };

static const char *const certainties[] = {"suspected", "certain", NULL};
SCHEMA(place_schema, Place, FIELD(line, .is_optional = true),
       ARRAY_FIELD(frames, .is_optional = true));
SCHEMA(evidence_schema, Evidence, FIELD(certainty, .names = certainties), FIELD(kind),
       FIELD(message), FIELD(advice), FIELD(remedy, .is_optional = true),
       FIELD(topic, .is_optional = true), STRUCT_FIELD(at, place_schema),
       FIELD(related, .is_optional = true), STRUCT_FIELD(related_at, place_schema),
       FIELD(call, .is_optional = true), FIELD(error), FIELD(kernel, .is_optional = true),
       FIELD(argument, .is_optional = true), FIELD(is_symptom), FIELD(is_warning));

static bool is_full(EvidenceList list, Certainty certainty, const char *kind)
{
    size_t alike = 0;
    LIST_EACH (entry, list)
        alike += evidence_is(entry, kind) && entry->certainty == certainty;
    return alike >= MOST_OF_A_KIND;
}

Evidence *evidence_add_text(EvidenceList *list, Certainty certainty, const char *kind, Place at,
                            char *text)
{
    g_autofree char *owned = text;
    static _Thread_local Evidence dropped;
    schema_clear(&evidence_schema, &dropped);
    if (is_full(*list, certainty, kind))
        return &dropped;
    const size_t length = strcspn(text, "\n");
    return list_add(*list, {certainty, g_strdup(kind), g_strndup(text, length),
                            g_strdup(text + length + (text[length] != '\0')), .at = at});
}

Evidence *evidence_add(EvidenceList *list, Certainty certainty, const char *kind, Place at,
                       const char *format, ...)
{
    return evidence_add_text(list, certainty, kind, at, FORMATTED(format));
}

void evidence_relate(Evidence *evidence, Place at, const char *format, ...)
{
    g_free(evidence->related);
    evidence->related = FORMATTED(format);
    evidence->related_at = at;
}

Evidence evidence_copy(const Evidence *evidence)
{
    Evidence copy;
    schema_copy(&evidence_schema, evidence, &copy);
    /* The schema has only the part of a place that another process can use. */
    copy.at = evidence->at;
    copy.related_at = evidence->related_at;
    return copy;
}

void evidence_suggest(Evidence *evidence, const char *topic, const char *remedy)
{
    evidence->topic = g_strdup(topic);
    evidence->remedy = g_strdup(remedy);
}

void evidence_append(EvidenceList *list, EvidenceList more)
{
    LIST_EACH (entry, more)
        list_add(*list, *entry);
    g_free(more.items);
}

void evidence_clear(EvidenceList *list)
{
    while (list->count)
        schema_clear(&evidence_schema, &list->items[--list->count]);
    g_clear_pointer(&list->items, g_free);
}

const Evidence *evidence_find(EvidenceList list, bool (*matches)(const Evidence *evidence))
{
    return list_find(entry, list, matches(entry));
}

const Evidence *evidence_of_kind(EvidenceList list, const char *kind)
{
    return list_find(entry, list, evidence_is(entry, kind));
}

bool evidence_is(const Evidence *evidence, const char *kind)
{
    return g_str_equal(evidence->kind, kind);
}

bool evidence_is_certain(const Evidence *evidence)
{
    return evidence->certainty == CERTAIN;
}
