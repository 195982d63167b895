/* Rewrites clang's unoptimised LLVM IR so that it calls the simulator at each access, and lists
 * what the simulator must know about the code. */
#pragma once

#include "common/list.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Module Module;

/* `ir` is text from `clang -O0 -g -fno-discard-value-names -S -emit-llvm`, for this machine. The
 * caller frees the text that is returned, and the module. Functions keep their names and
 * parameters. Those that `ir` only declares are taken to be built-in functions. */
char *instrument(const char *ir, Module **module);
void module_free(Module *module);
