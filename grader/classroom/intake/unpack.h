/* Takes the expected files out of one student's submission, and records what it had to refuse. */
#pragma once

#include "grader/classroom/model/student.h"
#include "grader/classroom/support/walk.h"

/* For one student, counting all that their archives hold. */
enum {
    SUBMISSION_MEGABYTE_LIMIT = 256,
    SUBMISSION_ENTRY_LIMIT = 50000,
    ARCHIVE_DEPTH_LIMIT = 3,
    SOURCE_MEGABYTE_LIMIT = 1,
};

#define MEGABYTES(count) ((gint64)(count) << 20)

typedef struct {
    Class *class;
    HandIn *hand_in;
    const char *prefix; /* the archives that the walk is inside */
    int depth;
} Unpacking;

/* Its data is an Unpacking. */
Visitor unpack_entry;

/* A whole checkout holds the reference solutions too, which are never the student's answer. */
void drop_course_files(HandIn *hand_in);

bool is_clutter(const char *path);
