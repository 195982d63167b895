/* Every function of OpenCL, old and new, and the table that holds them. */
#pragma once

#define CL_USE_DEPRECATED_OPENCL_1_0_APIS 1
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS 1
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS 1
#define CL_USE_DEPRECATED_OPENCL_2_1_APIS 1
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS 1
#include <CL/cl_icd.h>
