/* The one model of a graded exercise, from which every format is rendered. Its text may come from a
 * student, so each renderer makes it safe in its own way. */
#pragma once

#include "common/json.h"

/* A message about a line. `file` and `code` may be NULL, and `line` 0. */
typedef struct {
    char *file;
    int line;
    char *code;
    char *message;
} Remark;

typedef struct {
    char *kind; /* see common/kinds.h */
    Remark at;
    Remark related; /* a second place; its message is NULL if there is none */
    char *detail;   /* laid out already, as a table or a map; or NULL */
    char *advice;   /* prose; or NULL */
} Finding;

/* Starts the paragraph of advice that names the case. */
#define SEEN_WITH "Seen with "

Finding *finding_new(const char *kind, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds a paragraph to the advice. */
void finding_advise(Finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_free(Finding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finding, finding_free)

typedef enum {
    CHECK_PASSED,
    CHECK_FAILED,
    CHECK_TODO,
    CHECK_BLOCKED,     /* by one that failed */
    CHECK_UNAVAILABLE, /* this machine cannot run it */
} CheckState;

typedef struct {
    char *title;
    CheckState state;
} CheckResult;

typedef enum {
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_TODO,
    STATUS_SKIPPED,
    STATUS_INCOMPLETE,
    STATUS_ERROR,
} Status;

typedef struct {
    char *id, *title;
    Status status;
    int points, max_points;
    GArray *checks;      /* CheckResult */
    GPtrArray *findings; /* root cause first */
    GPtrArray *warnings; /* Findings that cost nothing */
    GPtrArray *notes;    /* strings: what is to do, was not run, went wrong, or was measured */
    char *printed;       /* by the student's code, or NULL */
    char *sandbox;       /* NULL if no code ran */
    bool is_cached;
    bool has_unused_edit;     /* to a file that is given; a note says which */
    bool shows_only_symptoms; /* in the terminal; see report/symptoms.h */
} Result;

const char *status_name(Status status);
bool status_from_name(const char *name, Status *status);

Result *result_new(const char *id, const char *title, int max_points);
void result_add_check(Result *result, const char *title, CheckState state);
/* A note that is there already is not added again. */
void result_note(Result *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

/* An element of the report's "exercises". Reading gives NULL if it is not one. */
json_t *result_to_json(const Result *result);
Result *result_from_json(const json_t *json);
