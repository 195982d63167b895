/* Guards integer division, and counts floating-point operations. */
#pragma once

#include "checker/simulator/instrument/writer.h"

/* Returns false, having written nothing, unless the instruction divides integers. */
bool rewrite_division(Writer *writer, const IrInstruction *instruction);
/* One for each +, -, * or / of one element; fma, mad and dot are two. */
size_t operations_in(IrModule *module, const IrInstruction *instruction);
