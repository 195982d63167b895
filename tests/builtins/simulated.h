/* Builds and runs kernels on the simulator, for the tests of its compiler and built-in functions.
 * Each test is a process of its own, so nothing is released. */
#pragma once

#include "checker/simulator/simulator.h"
#include "tests/support/harness.h"

#include <CL/cl.h>

/* A group holds two sub-groups of 32 and one of 16. */
enum { GROUP_WIDTH = 40, GROUP_HEIGHT = 2, GROUPS = 2, SCRATCH_WORDS = 1024 };

extern const Simulator *simulator;
extern cl_context context;
extern cl_command_queue queue;

/* A test case whose tests may call the functions below. */
TCase *simulated_case(Suite *suite, const char *name);
void simulated_begin(unsigned sub_group_size);

typedef struct {
    cl_program program;
    cl_int status;
    char *log;
} Built;

/* A kernel that is declared as TEST(name, more parameters...) has `scratch`, which holds zeros, and
 * may use CHECK(condition). The source's lines count from 1. */
Built simulated_build(const char *source, const char *options);
/* The build must succeed. */
cl_kernel simulated_kernel(const char *source, const char *options, const char *name);
/* Sets the first of the parameters that follow the name in TEST, for index 0. */
void simulated_argument(cl_kernel kernel, unsigned index, size_t size, const void *value);
cl_mem simulated_image(cl_image_format format, cl_image_desc shape, const void *pixels);
void simulated_read_image(cl_mem image, const size_t region[3], void *pixels);
cl_sampler simulated_sampler(bool is_normalised, cl_addressing_mode, cl_filter_mode);

/* Each runs GROUPS groups. */
/* At least one check must be made, all must hold, and nothing may be found. */
void expect_clean(cl_kernel kernel);
/* The first fault that is found must be this. */
void expect_fault(cl_kernel kernel, const char *kind, int line, const char *says);
