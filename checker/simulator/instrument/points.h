/* Passes a function's integers through sim_edit; see checker/simulator/edits/edits.h. */
#pragma once

#include "checker/simulator/instrument/accesses.h"
#include "checker/simulator/instrument/indices.h"

typedef void Rewrite(Accesses *accesses, const IrInstruction *instruction);

typedef struct {
    Accesses *accesses;
    const Indices *indices;
    const char *table, *table_address; /* of the addresses of its variables */
    LIST_OF(const Slot *) given;       /* the variables that have had a value stored */
    size_t first_point;
} Points;

Points points_begin(Accesses *accesses, const Indices *indices);
/* Has `rewrite` write the instruction, between the calls for its constants and for its result. */
void points_rewrite(Points *points, const IrInstruction *instruction, Rewrite *rewrite);
void points_end(Points *points);

/* The IdFunction that an instruction calls with a literal dimension, or -1. */
int id_function_called(IrModule *module, const IrInstruction *instruction);
