#include "grader/report/terminal.h"

#include "common/kinds.h"

#include <string.h>

static const char *words_for(const char *kind)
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
    const char *words = words_for(finding->kind);
    if (!words)
        return NULL;
    Finding *symptom = finding_new(finding->kind, "%s", words);
    symptom->at.file = g_strdup(finding->at.file);
    finding_advise(symptom, "%s", finding->seen_with ? finding->seen_with : "");
    finding_advise(symptom, "Finding the place is this exercise, and `make debug` opens the case. "
                            "Once you have had all three hints, this report names the line.");
    return symptom;
}
