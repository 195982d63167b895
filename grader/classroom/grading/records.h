/* The output folder: its secret seed, the verdicts reached so far, and each student's result. */
#pragma once

#include "grader/classroom/intake/choose.h"

#include "common/json.h"

enum { RECORDS_FORMAT = 1 };

typedef struct {
    char *folder; /* absolute */
    char *seed;
    int lock;
} Records;

/* Makes the folder if need be, closed to other accounts. `seed` is the course file's, or NULL for
 * the folder's own. Shards may share a folder; any other two runs may not. */
Records *records_open(const char *folder, const char *seed, bool shared, GError **error);
void records_free(Records *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Records, records_free)

char *new_seed(void);

/* Fails if the folder holds no results. */
char *records_read_seed(const char *folder, GError **error);

/* Takes over the verdicts of a shard that was graded into another folder. */
bool records_import(const Records *records, const char *other, GError **error);

/* Verdicts are filed under all that decides them, so equal work is graded once. That includes the
 * student's earlier answers, which ran in the same processes and could have left them damaged. */
char *verdict_path(const Records *records, const Assignment *assignment, const Student *student,
                   const Task *task);

/* NULL if the file is missing or damaged, so that the work is graded again. */
json_t *verdict_load(const char *path);

/* A file in the student's own folder, or that folder if `name` is NULL. */
char *student_path(const Records *records, const Student *student, const char *name);

/* Calls `visit` with each result that an output folder holds, and the folder of its student. */
typedef void ResultVisitor(const json_t *result, const char *folder, void *data);
void records_each_result(const char *folder, ResultVisitor *visit, void *data);

/* Drops the student's verdicts, so that the work is graded again. */
void records_forget(const Records *records, const Assignment *assignment, const Student *student);

/* Moves the folders of those who are no longer in the class out of the way. */
void records_retire_others(const Records *records, const Class *class);

/* Of a verdict, or of a student's result. */
bool has_status(const json_t *verdict, const char *status);
/* Whether the grader or the machine kept the answer from being judged. */
bool is_ungraded(const json_t *verdict);

/* Leaves the points for the instructor to decide. */
void verdict_withhold(json_t *verdict, const char *reason);

/* Whether a student's result has a mark to publish, and what share of full marks that is. */
bool has_mark(const json_t *result);
double share_of(const json_t *result);
