/* What the path of a handed-in file says about it. */
#pragma once

#include "grader/classroom/model/assignment.h"

typedef struct {
    const char *name;    /* "kernel.cl" or "host.c", if it is plainly one of them; or NULL */
    int chapter, number; /* 0 where the path does not say */
    char *folder;        /* the exercise's folder, if it is named as the course names them */
    bool set_aside;      /* it lies in a folder below that one */
} PathHints;

/* Numbers that lead to no exercise of the course, such as a date, are no hint. */
PathHints path_hints(const char *path);
void hints_clear(PathHints *hints);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PathHints, hints_clear)

bool hints_allow(const PathHints *hints, const Task *task);

/* Whether they name an exercise, and the code defines none of its functions. */
bool hints_are_contradicted(const PathHints *hints, const char *code);

/* Whether a folder of this path could lead to files of the assignment. */
bool could_hold_work(const char *path);
