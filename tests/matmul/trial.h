/* Runs one multiply and holds every element to the error bound in docs/matmul.md. */
#pragma once

#include "bench/matmul_data.h"
#include "kernels/matmul/plan.h"

/* Fails the running test unless the result is right and the memory after c untouched. With no
 * `plan`, the library chooses. */
void trial(Matmul *matmul, const MatmulPlan *plan, MatmulShape shape, const DataKind *data);
