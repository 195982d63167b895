/* Guesses which instructions an optimising compiler would leave in each block, for a GPU.
 *
 * It asks no optimiser, whose output changes with its version. It takes it that loops with constant
 * bounds are unrolled, that what does not change in a loop is hoisted, and that constants fold into
 * addresses. */
#pragma once

#include "checker/simulator/instrument/slots.h"

/* Adds a cost to the code's list for each of the blocks, in order. */
void instructions_count(const Writer *writer, const IrFunction *function, Blocks blocks,
                        const Slots *slots);
