/* Finds a definition for each function that a program calls and does not define: one of the
 * simulator's built-in functions, or arithmetic from PoCL's library. It can reach nothing else. */
#pragma once

#include "checker/simulator/ir/module.h"

/* Appends IR that leads each call to its definition, and to `arithmetic` the C that exports those
 * of PoCL's, if there are any. Returns false after adding an error to `log`. */
bool imports_bind(IrModule *module, GString *ir, GString *arithmetic, GString *log);
/* Whether PoCL had all that was asked of it. If not, adds an error to `log`. */
bool imports_are_in(IrModule *module, void *library, GString *log);

/* The file that holds the built-in functions. */
const char *simulator_path(void);
