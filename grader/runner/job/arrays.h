/* The job's arrays, as host code is handed them. Each is an allocation of its exact size, so that
 * AddressSanitizer guards it. */
#pragma once

/* Loads it the first time. */
void *arrays_get(const char *name);
/* The name of the input that starts at `memory`, or NULL. */
const char *arrays_input_at(const void *memory);
/* Sends them all back to the judge, and frees them. */
void arrays_return(void);
