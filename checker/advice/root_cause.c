#include "checker/advice/advice.h"

#include "common/errors.h"

const Evidence *kernel_root_cause(EvidenceList evidence)
{
    /* Work-items that skip a barrier also race, and the barrier is the cause. */
    const Evidence *divergence = evidence_of_kind(evidence, KIND_BARRIER_DIVERGENCE);
    return divergence ? divergence : evidence_find(evidence, evidence_is_certain);
}

/* The likeliest cause first. */
typedef enum {
    SURE_CAUSE,
    REFUSAL,
    SURE_SYMPTOM,
    SUSPECTED_CAUSE,
    SUSPECTED_SYMPTOM,
    NO_CAUSE
} Rank;

static Rank rank_of(const Evidence *evidence, bool result_is_bad)
{
    if (evidence->certainty == SUSPECTED && !result_is_bad)
        return NO_CAUSE;
    if (evidence->certainty == SUSPECTED)
        return evidence->error        ? REFUSAL
               : evidence->is_symptom ? SUSPECTED_SYMPTOM
                                      : SUSPECTED_CAUSE;
    if (evidence_is(evidence, KIND_LEAK))
        return NO_CAUSE;
    /* A crash or an exit is often only what follows a refusal. */
    const bool is_symptom = evidence->is_symptom || evidence_is(evidence, KIND_CRASH) ||
                            evidence_is(evidence, KIND_EARLY_EXIT);
    return is_symptom ? SURE_SYMPTOM : SURE_CAUSE;
}

const Evidence *host_root_cause(EvidenceList evidence, bool result_is_bad)
{
    for (Rank rank = 0; rank < NO_CAUSE; rank++)
        LIST_EACH (entry, evidence)
            if (rank_of(entry, result_is_bad) == rank)
                return entry;
    return NULL;
}

Finding *finding_from(const Evidence *evidence)
{
    const int error = evidence->call ? evidence->error : 0;
    Finding *finding =
        error ? finding_new(evidence->kind, "%s fails with %s (%d): %s", evidence->call,
                            wb_error_name(error), error, evidence->message)
              : finding_new(evidence->kind, "%s", evidence->message);
    const char *usual = error && !*evidence->advice ? cl_error_advice(error, evidence->call) : NULL;
    finding_advise(finding, "%s", usual ? usual : evidence->advice);
    finding_advise(finding, "%s", evidence->remedy ?: "");
    finding->related.message = g_strdup(evidence->related);
    return finding;
}
