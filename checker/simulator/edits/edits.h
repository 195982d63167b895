/* Small changes to a program's indices and bounds, any one of which can be switched on for a job.
 *
 * A build with EDITS_OPTION passes each integer through sim_edit, at a numbered point. So one build
 * stands for thousands of programs, each a name, number or operator away from the source. */
#pragma once

#include "checker/simulation.h"
#include "checker/simulator/primitives.h"

typedef enum {
    OPERATOR_TAKE_SECOND,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    /* Those that differ only where the operands are equal are pairs, as are the last two. */
    OPERATOR_LESS,
    OPERATOR_AT_MOST,
    OPERATOR_GREATER,
    OPERATOR_AT_LEAST,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_COUNT,
} Operator;

typedef enum {
    ID_GLOBAL,
    ID_LOCAL,
    ID_GROUP,
    ID_GLOBAL_SIZE,
    ID_LOCAL_SIZE,
    ID_GROUP_COUNT,
    ID_FUNCTION_COUNT,
} IdFunction;

typedef enum { TERM_CONSTANT, TERM_VARIABLE, TERM_ID, TERM_OPERATION } TermKind;

typedef struct {
    TermKind kind;
    int64_t number; /* the constant, the variable's place in its table, an IdFunction or Operator */
    unsigned detail; /* the variable's bytes, the id's dimension, or whether operands are signed */
} Term;

typedef LIST_OF(Term) Terms;

/* Where the source has a term. */
typedef struct {
    Term term;
    char *name; /* for a person */
    int line;
    unsigned bits;
    bool is_in_declaration; /* a variable's use on the line that declares it, as in a `for` */
    Terms variables;        /* that are in scope, and have been given a value */
} Point;

/* The point's value becomes `value joiner term`. With TERM_OPERATION, its own operands are joined
 * by `joiner` instead. */
typedef struct {
    unsigned point;
    Operator joiner;
    Term term;
} Change;

typedef struct {
    unsigned rank;
    LIST_OF(Change) changes;
} Candidate;

/* It owns all that it points to. */
typedef struct Edits {
    LIST_OF(Point) points;
    LIST_OF(Candidate) candidates;
} Edits;

/* Adds the candidates for the points from `first` on, which are those of one function. */
void edits_propose(Edits *edits, size_t first);
void edits_free(Edits *edits);

/* `edits` may be NULL. */
void edits_begin_launch(const Edits *edits, const SimulatorOptions *options);
/* Adds the lines that the launch reached, and any edits that would have changed a value in it. */
void edits_end_launch(Simulation *summary);

/* `variables` is the function's table of their addresses. */
SIM_EXPORT int64_t sim_edit(int64_t value, unsigned point, void *const *variables, int64_t left,
                            int64_t right);
