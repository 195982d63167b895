/* How many of a GPU's instructions one of LLVM's stands for. Accesses are counted as they happen,
 * and cost nothing here. */
#pragma once

#include "checker/simulator/instrument/writer.h"

Cost price_of(const Writer *writer, const IrInstruction *instruction);

/* Whether it calls a built-in function that touches no memory and waits for nobody. */
bool is_pure_call(const Writer *writer, const IrInstruction *call);
