/* Splits a function into basic blocks. */
#pragma once

#include "checker/simulator/ir/module.h"
#include "common/list.h"

typedef struct {
    const IrInstruction *first, *end; /* the first is its label */
    const IrInstruction *exit;        /* the branch, or the like, that ends it */
    LIST_OF(size_t) successors;
} Block;

typedef LIST_OF(Block) Blocks;

Blocks blocks_find(const IrFunction *function);
void blocks_clear(Blocks *blocks);
/* The first line of the loop that a block goes back into; 0 if it only goes forwards. */
unsigned block_loop_line(IrModule *module, Blocks blocks, const Block *block);
