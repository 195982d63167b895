/* What the path of a handed-in file says about it. */
#pragma once

#include "grader/classroom/model/assignment.h"

typedef struct {
    const char *name;    /* "kernel.cl" or "host.c", if it is plainly one of them; or NULL */
    int chapter, number; /* 0 where the path does not say */
    char *folder;        /* the exercise's folder, if it is named as the course names them */
    bool set_aside;      /* it lies in a folder below that one */
} Clues;

/* Numbers that lead to no exercise of the course, such as a date, are no clue. */
Clues clues_in(const char *path);
void clues_clear(Clues *clues);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clues, clues_clear)

bool clues_allow(const Clues *clues, const Task *task);

/* Whether they name an exercise, and the code defines none of its functions. */
bool clues_are_belied(const Clues *clues, const char *code);

/* Whether a folder of this path could lead to files of the assignment. */
bool could_hold_work(const char *path);
