/* Programs. */
#pragma once

#include "checker/api/entry/platform.h"

/* Fails the call unless kernels can be made from the program. */
void program_require_built(Call *call, const Program *program);
