/* Cases for kernels that must work at any local size up to 1,024. A shape's x is n, the number of
 * elements. */
#pragma once

#include "grader/judge/cases/case.h"

/* As a shape's local size: the most that the simulator or the device allows for the kernel, up to
 * the contracts' limit. That is not known beforehand, so the answer must not depend on it: keep to
 * one group of up to 256 elements, or to a result that any grouping gives. */
enum { WIDEST = 1024 };

/* Labels the case, which ends in `more`, adds the scalar n, and advises on an awkward local size.
 * Call it first. Any other size over 256 is for small cases, and runs only in the simulator. */
void case_in_groups(Case *test, const char *more);

/* How many groups it takes to give each element a work-item. */
size_t case_group_count(const Case *test);

/* At least `items` work-items, in groups of the shape's local size. */
Launch group_launch(const Case *test, size_t items);
