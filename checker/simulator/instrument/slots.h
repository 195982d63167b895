/* Finds out how a function uses each of its private variables. */
#pragma once

#include "checker/simulator/instrument/blocks.h"
#include "checker/simulator/instrument/writer.h"

typedef struct {
    const char *name, *type;
    size_t size;
    const char *node;  /* its debugging record, or NULL */
    bool is_parameter; /* a struct that is passed by value */
    bool escapes;      /* a pointer into it goes further than a load or store */
    bool may_be_unset; /* some path reads it before all of it has been written */
    unsigned variable; /* its number, once it has one */
} Slot;

typedef struct {
    GPtrArray *all;         /* of Slot */
    GHashTable *by_pointer; /* a value that is known to point into a slot, to that slot */
} Slots;

Slots slots_find(const Writer *writer, const IrFunction *function, Blocks blocks);
void slots_clear(Slots *slots);

/* The slot that `pointer` points into, if that can stay on the machine's stack; else NULL. */
Slot *slot_on_stack(const Slots *slots, const char *pointer);
/* NULL unless the instruction tells a debugger which variable a slot is. */
Slot *slot_declared_by(const Slots *slots, IrModule *module, const IrInstruction *instruction);
/* The value that a getelementptr or bitcast starts from; NULL for another instruction. */
const char *base_pointer(IrModule *module, const IrInstruction *instruction);
/* NULL unless the parameter or argument points to a value that the call copies. */
const char *type_passed_by_value(IrModule *module, const IrOperand *operand);
