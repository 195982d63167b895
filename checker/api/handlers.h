/* A program with signal handlers of its own, and a driver that takes them over.
 *
 * The setting "handled_signals" has a bit for each signal that the program handles. With it, the
 * first search for a device really starts PoCL, which does to those handlers whatever it does.
 * "ignored_signals" has a bit for each that it ignores. With "starts_with_platforms", the search
 * for a platform starts PoCL, as under a loader that sorts its platforms by their devices. */
#pragma once

#include "checker/api/call.h"

void handlers_begin(void);
void handlers_start_driver(const Call *call);
/* Reports the first signal that no longer does what it did at the beginning. */
void handlers_end(void);
