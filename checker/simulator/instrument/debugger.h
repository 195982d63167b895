/* Lets a debugger show a kernel's variables. It cannot follow the kernel's pointers, so each
 * pointer, and each variable that lies in a region, gets a twin that holds the machine's address.
 * Every function also gets the variable `work_item`, which holds the global id. */
#pragma once

#include "checker/simulator/instrument/slots.h"

/* Writes the module's metadata, and the twins of its variables. */
void debugger_begin(Writer *writer);
void debugger_begin_function(Writer *writer, const IrFunction *function, const Slots *slots);
/* Call after the current instruction has been written. */
void debugger_follow(Writer *writer, const Slots *slots);
