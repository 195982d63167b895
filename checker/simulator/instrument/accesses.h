/* Rewrites the instructions of a function that have to do with memory. */
#pragma once

#include "checker/simulator/instrument/slots.h"

typedef struct {
    Writer *writer;
    Slots slots;
    GHashTable *pointers;      /* what each getelementptr so far has worked out */
    const char *poison, *copy; /* the word, and room for a value that is about to be stored */
    const IrFunction *function;
} Accesses;

/* Writes what must come first in the function. */
Accesses accesses_begin(Writer *writer, const IrFunction *function, Slots slots);
/* Returns false, having written nothing, for an instruction that has no part in any access. */
bool accesses_rewrite(Accesses *accesses, const IrInstruction *instruction);
void accesses_end(Accesses *accesses);

/* What a parameter must be called, if its own name is given to a copy of it. */
const char *name_of_original(IrModule *module, const Slot *slot);
