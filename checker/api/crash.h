/* Words a crash of host code as evidence. */
#pragma once

#include "checker/evidence.h"

#include <signal.h>

/* Those that mean a crash, and then 0. */
static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, 0};

/* From the third argument of a signal's handler. */
const void *crash_instruction(const void *context);

Evidence *crash_add_signal(EvidenceList *list, const siginfo_t *signal, Place at,
                           bool is_recursing);
/* For the error that AddressSanitizer is reporting. */
void crash_add_memory_error(EvidenceList *list, Place at);
