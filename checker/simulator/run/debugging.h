/* Tells a debugger when to stop. It keeps a breakpoint on sim_tell, and reads sim_news there. */
#pragma once

#include "checker/simulator/primitives.h"

#include <stdbool.h>

typedef enum {
    NEWS_FAULT,
    NEWS_LAST_FAULT, /* the simulator will not return to the kernel */
    NEWS_ARRIVAL,    /* of the work-item that the debugger asked for */
} NewsKind;

/* All are words, so that they can be read from a library that has been stripped. */
typedef struct {
    size_t launch; /* counts from 1 */
    size_t kind;
    const char *text;
} News;

SIM_EXPORT extern News sim_news;
SIM_EXPORT void sim_tell(void);

/* These do nothing unless the kernel was built for a debugger. */
void debugging_begin_launch(void);
void debugging_begin_attempt(void);
/* Tells of the faults that no work-item has come back to. */
void debugging_end_attempt(void);
/* Whether a debugger steps through one work-item, so that the launch must not start again. */
bool debugging_follows_item(void);
