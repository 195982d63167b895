/* Rewrites one function that the program defines. */
#pragma once

#include "checker/simulator/instrument/writer.h"

/* Records in `writer->needs` what the function needs by itself. */
void rewrite_function(Writer *writer, const IrFunction *function);
