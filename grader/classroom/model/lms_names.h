/* What Canvas, Moodle and Blackboard say in the names inside their bulk downloads. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { LMS_NONE, LMS_CANVAS, LMS_MOODLE, LMS_BLACKBOARD } Lms;

typedef struct {
    Lms lms;
    char *name;    /* for Blackboard, the assignment's name and the username together */
    char *id;      /* the LMS's own number for the student, or "" */
    char *attempt; /* Blackboard's time stamp, or "" */
    char *file;    /* the name that the student gave it; "" for a folder or a receipt */
    bool late;
} LmsName;

/* Reads one part of a path. Any name that is not an LMS's is a student's own: LMS_NONE. */
LmsName lms_name_parse(const char *part, bool is_file);
void lms_name_clear(LmsName *name);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LmsName, lms_name_clear)

/* The length of an archive's name without its extension, or 0 if it is not an archive's name. */
size_t archive_stem_length(const char *name);

/* "ada" for "ada_2027-03-01". The caller frees it. */
char *name_without_date(const char *name);
