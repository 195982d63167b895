/* The class: who is in it, and what each has handed in. */
#pragma once

#include "assignment.h"
#include "lms.h"

/* A handed-in file that has the name of an expected one. */
typedef struct {
    char *path;   /* inside the submission */
    char *digest; /* of its bytes, and the name of its copy in the class's store */
    const char *name;
    const Task *task; /* NULL if nothing tells which exercise it is for */
    bool set_aside;   /* it lies in a folder below the exercise's own */
    bool is_skeleton;
    bool is_doubtful; /* it lies where the course keeps its solutions */
} Candidate;

typedef struct {
    char *id;   /* unique, and the same on every run */
    char *name; /* for people */
    Lms lms;
    char *lms_id;
    char *attempt;
    GPtrArray *aliases; /* logins, numbers and addresses from rosters */
    bool has_submission, flagged_late;
    GDateTime *submitted; /* or NULL */
    double late_seconds;  /* as the LMS states it, or 0 */

    GPtrArray *candidates;
    GPtrArray *refusals; /* why something that might hold work was not read */
    GPtrArray *notes;
    GPtrArray *strays; /* a few source files with unexpected names */
    gint64 bytes;      /* these two count towards the limits */
    unsigned entries;
    bool over_limit;

    GDateTime *extension; /* the student's own deadline, or NULL */
    bool lateness_waived;
    GHashTable *overrides; /* exercise id, or "" for the total, to double */
    GPtrArray *picks;      /* of Pick */
} Student;

/* The instructor's choice among several files. */
typedef struct {
    char *path;
    const Task *task; /* or NULL */
} Pick;

typedef struct {
    const Assignment *assignment;
    GPtrArray *students; /* sorted by id, once all are known */
    char *store;         /* a folder that holds each candidate's bytes */
    GPtrArray *notes;    /* for the instructor, about no one student */
} Class;

Class *class_new(const Assignment *assignment, const char *store);
void class_free(Class *class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Class, class_free)

Student *class_add(Class *class, const char *id, const char *name);
void student_set_lms(Student *student, Lms lms, const char *number);
void class_sort(Class *class);

/* By id, name, login or the LMS's number. Fails unless exactly one student fits. */
Student *class_find(const Class *class, const char *text, GError **error);

void student_forget_files(Student *student);

/* The file as it was handed in, or NULL. The caller frees it. */
char *candidate_bytes(const Candidate *candidate, const Class *class, size_t *size, GError **error);

/* The student's id as a harmless file name. The caller frees it. */
char *student_folder_name(const Student *student);

/* Adds a line of text to a list, unless the list is already long. */
void add_note(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);
