#include "grader/report/result.h"

Passages finding_passages(const Finding *finding)
{
    const Passage all[] = {{finding->at.message, &finding->at, false},
                           {finding->related.message, &finding->related, false},
                           {finding->launch.message, &finding->launch, false},
                           {finding->detail, NULL, true},
                           {finding->advice, NULL, false}};
    Passages passages = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i].text && (all[i].place || *all[i].text))
            passages.items[passages.count++] = all[i];
    return passages;
}

char *finding_text(const Finding *finding)
{
    GString *text = g_string_new(NULL);
    const Passages passages = finding_passages(finding);
    LIST_EACH (passage, passages) {
        const Remark *place = passage->place;
        if (passage != passages.items)
            g_string_append(text, place || g_str_has_suffix(text->str, "\n") ? "\n" : "\n\n");
        if (place && place->line) {
            g_autofree char *file = g_path_get_basename(place->file ? place->file : "");
            g_string_append_printf(text, "%s:%d: ", file, place->line);
        }
        g_string_append(text, passage->text);
    }
    return g_string_free(text, FALSE);
}

static const char *symptom_words(const char *kind)
{
    static const struct {
        const char *kind, *words;
    } symptoms[] = {
        {KIND_OUT_OF_BOUNDS, "memory outside an array is read or written"},
        {KIND_DATA_RACE, "the result depends on the order in which work-items run"},
        {KIND_BARRIER_DIVERGENCE, "some work-items wait for others that never come"},
        {KIND_MISSING_WAIT, "the result depends on how soon a command runs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(symptoms); i++)
        if (g_str_equal(symptoms[i].kind, kind))
            return symptoms[i].words;
    return NULL;
}

Finding *symptom_of(const Finding *finding)
{
    const char *words = symptom_words(finding->kind);
    if (!words)
        return NULL;
    Finding *symptom = finding_new(finding->kind, "%s", words);
    symptom->at.file = g_strdup(finding->at.file);
    finding_advise(symptom, "%s", finding->seen_with ? finding->seen_with : "");
    finding_advise(symptom, "Finding the place is this exercise, and `make debug` opens the case. "
                            "Once you have had all three hints, this report names the line.");
    return symptom;
}
