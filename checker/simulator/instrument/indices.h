/* Notes what each index and each condition of a function is made from, for the advice on faults. */
#pragma once

#include "checker/simulator/instrument/slots.h"

typedef struct {
    Writer *writer;
    const Slots *slots;
    GHashTable
        *by_name; /* of a value, a slot or a block that ends in a condition, to Ingredients */
    bool is_kernel;
} Indices;

/* Adds the function's blocks to the code's branches, in their order. */
Indices indices_find(Writer *writer, const IrFunction *function, Blocks blocks, const Slots *slots);
/* Of the address that the instruction uses, if it is an access. */
Ingredients indices_of(const Indices *indices, const IrInstruction *instruction);
/* Whether its result is part of a sum, say, and so no index or bound. */
bool indices_is_data(const Indices *indices, const IrInstruction *instruction);
void indices_clear(Indices *indices);
