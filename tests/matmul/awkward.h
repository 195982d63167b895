/* Kinds of data that are made to break a multiply, beside the ordinary ones that clbench times. */
#pragma once

#include "bench/matmul_data.h"

/* How many kinds there are, ordinary and awkward together. */
size_t count_kinds(void);
const DataKind *nth_kind(size_t index);
/* Fails the running test if there is none. */
const DataKind *kind_named(const char *name);
