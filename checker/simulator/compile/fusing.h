/* Fuses each multiplication and addition that may be fused, as a GPU does. The results are the same
 * on every processor, and one that has an instruction for it is faster. */
#pragma once

#include "checker/simulator/ir/module.h"

/* `ir` is the instrumented module. */
void fuse_multiply_adds(IrModule *module, GString *ir);
