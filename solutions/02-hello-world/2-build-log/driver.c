/* Plays the caller, and builds the same text itself to learn what the log should be. */
#include "driver.h"

#include <stdio.h>

cl_int build_program(cl_context context, cl_device_id device, const char *text, cl_program *program,
                     FILE *log);

static void clbook_fetch_real_log(cl_context context, const char *text)
{
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    size_t size = 0;
    clGetProgramBuildInfo(program, clbook_device(), CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    clGetProgramBuildInfo(program, clbook_device(), CL_PROGRAM_BUILD_LOG, size,
                          clbook_pointer("real_log"), NULL);
    clReleaseProgram(program);
}

long clbook_drive(void)
{
    cl_device_id device = clbook_device();
    const char *text = clbook_pointer("text");
    cl_program program = NULL;
    cl_build_status status = CL_BUILD_NONE;
    clbook_own_calls(1);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    clbook_fetch_real_log(context, text);
    clbook_own_calls(0);
    const cl_int error = build_program(context, device, text, &program, clbook_stream("log"));
    clbook_own_calls(1);
    if (program)
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                              NULL);
    clbook_note("is_built", status == CL_BUILD_SUCCESS);
    clReleaseProgram(program);
    clReleaseContext(context);
    return error;
}
