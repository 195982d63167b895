/* A fault in someone's code, as they are told of it. Its text may come from that code, so whatever
 * shows it makes it safe in its own way. */
#pragma once

#include "common/kinds.h"
#include "common/list.h"

/* A message about a line. `file` may be empty or NULL, `code` NULL, and `line` 0. */
typedef struct {
    char *file;
    int line;
    char *code;
    char *message;
} Remark;

typedef struct {
    char *kind;
    Remark at;
    Remark related;  /* a second place; its message is NULL if there is none */
    Remark launch;   /* the host's, for a fault in a whole program's kernel; likewise */
    char *detail;    /* laid out already, as a table or a map; or NULL */
    char *advice;    /* prose; or NULL */
    char *seen_with; /* the paragraph of the advice that names the input; or NULL */
} Finding;

typedef LIST_OF(Finding) Findings;

/* As docs/json.md gives it. */
extern const struct Schema finding_schema;

Finding *finding_new(const char *kind, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Takes over `text`, whose first line says what happened. The rest is advice. */
Finding *finding_from_text(const char *kind, char *text);
/* Adds a paragraph to the advice. */
void finding_advise(Finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds the one that names the input. `remark` ends it, and may be empty. */
void finding_name_input(Finding *finding, const char *input, const char *remark);
void finding_free(Finding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finding, finding_free)

/* Takes over the finding, and returns its new address. */
Finding *findings_add(Findings *findings, Finding *finding);
void findings_clear(Findings *findings);
