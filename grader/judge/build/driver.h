/* Writes the driver: the C that calls a student's host function with a case's values. */
#pragma once

#include <glib.h>

/* From the contract's prototype. The parameters `device` and `source` get the device and the kernel
 * source; every other gets the case's value of its name. The caller frees the result. */
char *driver_for(const char *prototype);

/* The name of the function in a prototype. The caller frees it. */
char *prototype_name(const char *prototype);
