/* The sizes and parts of LLVM's types, as a 64-bit machine lays them out. */
#pragma once

#include "checker/simulator/ir/module.h"

/* With its padding: 16 for "<3 x float>". */
size_t ir_type_size(IrModule *module, const char *type);

bool ir_type_is_pointer(const char *type);

/* Returns the type of a struct's field. */
const char *ir_type_field(IrModule *module, const char *type, unsigned index, size_t *offset);

/* Of an array or a vector; any other type has the length 1, and is its own element. */
size_t ir_type_length(const char *type);
const char *ir_type_element(IrModule *module, const char *type);
