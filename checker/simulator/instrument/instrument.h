/* Rewrites a program's LLVM assembly so that it calls the simulator, as hooks.h describes. */
#pragma once

#include "checker/simulator/instrument/code.h"
#include "checker/simulator/ir/module.h"

/* Put before the name of each function and variable that the program defines, so that none can
 * stand in for one of the simulator's or the C library's. */
#define PROGRAM_PREFIX "cl."

/* `module` is from `clang -O0 -g -fno-discard-value-names`. Appends it to `text`, with its
 * metadata only for a debugger. Functions keep their parameters, and those that it only declares
 * are taken to be built in. The caller frees the result. */
Code *instrument(IrModule *module, Purpose purpose, GString *text);
