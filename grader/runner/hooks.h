/* Sets the strict driver up for a host's job: its scenario, the call that is to fail, and the
 * history that the judge gets. */
#pragma once

#include "checker/api/strict_driver.h"
#include "grader/driver.h"

/* The exercise's driver.c may change these two as the job goes on. */
extern StrictConfig strict_config;
extern clbook_observers observers;

void hooks_begin(void);
/* Adds the calls and the timeline to the reply. */
void hooks_report(void);
