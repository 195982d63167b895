/* Evidence: what the checker saw, before anyone has decided that it is the cause of anything. */
#pragma once

#include "checker/place.h"
#include "common/kinds.h"
#include "common/list.h"

typedef enum {
    SUSPECTED, /* right code may do this too, so it counts only as the cause of a bad result */
    CERTAIN,
} Certainty;

/* It owns its text. What does not apply is NULL or 0. */
typedef struct {
    Certainty certainty;
    char *kind;
    char *message, *advice;
    Place at;
    char *remedy, *topic; /* for the likeliest cause; and what one must know to use it */
    char *related;        /* what happens at a second place */
    Place related_at;

    char *call; /* which was refused with `error` */
    int error;
    char *kernel;    /* that it is about as a whole, in place of `at` */
    char *argument;  /* the kernel's name for the buffer that it is about */
    bool is_symptom; /* of some earlier fault, as a rule */
    bool is_warning; /* worth a word even if all goes well */
} Evidence;

typedef LIST_OF(Evidence) EvidenceList;

extern const struct Schema place_schema, evidence_schema;

/* The text's first line says what happened, and the rest is advice. Returns the entry, for more to
 * be set in it until the next is added. A list that has enough of the kind drops it. */
Evidence *evidence_add(EvidenceList *list, Certainty certainty, const char *kind, Place at,
                       const char *format, ...) G_GNUC_PRINTF(5, 6);
/* The same for text that is ready, which it takes over. */
Evidence *evidence_add_text(EvidenceList *list, Certainty certainty, const char *kind, Place at,
                            char *text);
/* Names a second place that has a part in the fault. */
void evidence_relate(Evidence *evidence, Place at, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The caller clears it, by its schema. */
Evidence evidence_copy(const Evidence *evidence);
/* The topics that a remedy can rest on. A course says where it teaches each. */
#define TOPIC_BARRIERS "barriers"
#define TOPIC_ATOMICS "atomics"
void evidence_suggest(Evidence *evidence, const char *topic, const char *remedy);
/* Moves all of `more` to the end of `list`. */
void evidence_append(EvidenceList *list, EvidenceList more);
void evidence_clear(EvidenceList *list);

/* The first that `matches`, or NULL. */
const Evidence *evidence_find(EvidenceList list, bool (*matches)(const Evidence *evidence));
const Evidence *evidence_of_kind(EvidenceList list, const char *kind);
bool evidence_is(const Evidence *evidence, const char *kind);
bool evidence_is_certain(const Evidence *evidence);
