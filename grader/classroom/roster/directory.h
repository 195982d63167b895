/* Finds the student or the team that an instructor names. */
#pragma once

#include "grader/classroom/model/student.h"

typedef struct Directory Directory;

Directory *directory_new(const Class *class);
void directory_free(Directory *directory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Directory, directory_free)

/* One student, by id, name, login or the LMS's number; or else all who share a team's work. Fails
 * unless exactly one student or team fits. The directory owns the list. */
const GPtrArray *directory_find(const Directory *directory, const char *text, GError **error);
