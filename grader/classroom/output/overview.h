/* The class page: the spread of marks, each exercise's commonest mistakes, and who needs a look. */
#pragma once

#include "grader/classroom/grading/marks.h"

typedef struct Overview Overview;

Overview *overview_new(const Assignment *assignment);
void overview_free(Overview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overview, overview_free)

/* `folder` is the name of the student's folder. */
void overview_add(Overview *overview, const Marks *marks, const char *folder);

/* The caller frees the page. */
GString *overview_page(Overview *overview);
