/* The judge's one use of Check: it runs the criteria as a suite of tests, in this process. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *title;
    bool (*passes)(void *data);
    void *data;
    bool has_passed; /* set from what Check saw */
} CheckTest;

void check_run(const char *name, CheckTest *tests, size_t count);
