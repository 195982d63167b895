/* Work that was handed in under a team's name belongs to each of the team's members. */
#pragma once

#include "grader/classroom/model/student.h"

/* The name, less all that an LMS may drop from it in a download. The caller frees it. */
char *team_key(const char *name);

/* Gives such work to the members, and takes the team itself out of the class. */
void teams_share_work(Class *class);
