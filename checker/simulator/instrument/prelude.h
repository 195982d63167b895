/* Declares the hooks to LLVM. */
#pragma once

#include "checker/simulator/instrument/writer.h"

void emit_prelude(Writer *writer);
/* Between two of the machine's own pointers to bytes. */
void emit_move(Writer *writer, const char *to, const char *from, const char *size);
