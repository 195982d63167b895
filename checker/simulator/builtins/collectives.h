/* What the work-items of a group or a sub-group work out together. Each call waits for the others.
 */
#pragma once

#include "checker/simulator/builtins/builtins.h"

typedef enum { IN_GROUP, IN_SUB_GROUP, IN_ACTIVE_PART } Team;
typedef enum { REDUCE, SCAN_INCLUSIVE, SCAN_EXCLUSIVE } Span;
typedef enum { OPERATION_ADD, OPERATION_MIN, OPERATION_MAX } Operation;
typedef enum { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_FLOAT, NUMBER_DOUBLE } NumberKind;

/* Each type is widened to one of these. */
typedef union {
    long whole;
    unsigned long natural;
    double real;
} Number;

typedef struct {
    Span span;
    Operation operation;
    NumberKind kind;
    Number identity;
    Number value; /* the work-item's own, and afterwards its result */
} Fold;

void collective_fold(Team team, Fold *fold);
/* These give the bits that the work-item at `source` brought. For a broadcast, all must agree. */
uint64_t collective_shuffle(uint64_t bits, size_t source);
uint64_t collective_broadcast(Team team, uint64_t bits, size_t source);
/* Bit i is set if work-item i of the sub-group came this way with a true predicate. */
void collective_ballot(int predicate, unsigned mask[4]);
