/* Fills in a case's scenario: see scenario.h for what each setting means. Text and files are
 * copied. Set its plain numbers and flags directly. */
#pragma once

#include "grader/suite/case.h"

/* Each device goes to the last platform. A result is good until the next of its kind is added. */
FakePlatform *case_platform(Case *test, const char *name);
FakeDevice *case_device(Case *test, const char *name, unsigned long type);

/* The host runs in a new folder, where it may make only files whose names hold `own_files`. */
void case_folder(Case *test, const char *own_files);

/* What happens to a file between two runs. Shares run from 0 to 1. */
typedef struct {
    double lost_share;            /* of its bytes, from its end */
    size_t lost_bytes;            /* or this many, if that is more */
    size_t garbled_bytes, offset; /* so many are inverted, from `offset` bytes past... */
    double garbled_from;          /* ...this share of the way through it */
} Damage;

#define NO_DAMAGE ((Damage){0})

/* Puts files in that folder, such as those that an earlier run left. */
void case_files(Case *test, Files files, Damage damage);

void case_clock(Case *test, Clock clock);
void case_kernel_cost(Case *test, const char *kernel, KernelCost cost);
/* Give several of these two in the order of `after`. */
void case_speed_change(Case *test, double after, double slowness);
void case_inject_fault(Case *test, FaultKind kind, double after);
void case_most_launches(Case *test, unsigned most, const char *advice);
