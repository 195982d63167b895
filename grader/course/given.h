/* The files that the course supplies. The grader always uses its own copies of them. */
#pragma once

#include "grader/course/submission.h"

/* What to say of one that was edited. It takes the path. */
#define EDIT_NOT_USED \
    "The edit to %s was not used: that file is given, so the grader takes its own copy"

/* Whether a file of exercises/support/ has other code than the grader's. */
bool support_file_is_edited(const char *name, const char *text);

/* The paths of those in `folder`, which is shaped like exercises/, that the exercise uses and that
 * have been edited. The caller frees the list. */
GPtrArray *edited_given_files(const Exercise *exercise, const Submission *solution,
                              const char *folder);
