/* Refuses a program that could run code, or touch memory, where the simulator would not see it.
 * It judges what the compiler produced, so no macro or spelling changes the outcome. */
#pragma once

#include "checker/simulator/ir/module.h"

/* Returns false after adding an error to `log`, in the form of clang's own. */
bool refusals_check(IrModule *module, GString *log);

/* Adds such an error. `node` is the metadata that gives its place, or NULL. Returns false. */
bool refuse(IrModule *module, GString *log, const char *node, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
