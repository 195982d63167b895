/* Describes a program's kernels, and gives each an entry point that has the type KernelEntry. */
#pragma once

#include "checker/simulator/compile/compile.h"
#include "checker/simulator/ir/module.h"

/* With the kernel's place in the list. */
#define ENTRY_NAME "entry.%zu"

/* Fills in `compiled->kernels`, and adds the entry points to `entries`, as IR. */
void signatures_read(IrModule *module, Compiled *compiled, GString *entries);
/* Hides every other entry point in `ir`, so that the optimiser drops what only they need. */
void signatures_keep_one(GString *ir, size_t number);
void signature_clear(KernelSignature *kernel);
