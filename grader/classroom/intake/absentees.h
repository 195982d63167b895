/* Someone who seems to have handed in nothing is held, if work of theirs may have gone unclaimed.
 */
#pragma once

#include "grader/classroom/model/student.h"

/* Call it once all the lists of people have been joined to the class. */
void hold_doubtful_absentees(Class *class);
