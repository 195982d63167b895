/* The output folder: its secret seed, the verdicts reached so far, and each student's result. */
#pragma once

#include "grader/classroom/intake/intake.h"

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

/* A file in the student's own folder, or that folder if `name` is NULL. */
char *student_path(const Records *records, const Student *student, const char *name);

/* Drops the student's verdicts, so that the work is graded again. */
void records_forget(const Records *records, const Assignment *assignment, const Student *student);

/* Moves the folders of those who are no longer in the class out of the way. */
void records_retire_others(const Records *records, const Class *class);
