/* Plays the caller: asks for the program, and runs it. */
#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cl_int build_cached(cl_context context, cl_device_id device, const char *source,
                    const char *options, const char *path, cl_program *program);

static void clbook_run_program(cl_context context, cl_program program)
{
    const size_t n = clbook_integer("n"), bytes = n * sizeof(float);
    float *values = clbook_pointer("values");
    cl_build_status status = CL_BUILD_NONE;
    clGetProgramBuildInfo(program, clbook_device(), CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                          NULL);
    clbook_note("is_built", status == CL_BUILD_SUCCESS);
    if (status != CL_BUILD_SUCCESS)
        return;
    cl_kernel kernel = clCreateKernel(program, "scale", NULL);
    cl_command_queue queue = clCreateCommandQueue(context, clbook_device(), 0, NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values, NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, values, 0, NULL, NULL);
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    clReleaseKernel(kernel);
}

long clbook_drive(void)
{
    cl_device_id device = clbook_device();
    const char *path = clbook_integer("can_save") ? "scale.cache" : "nowhere/scale.cache";
    const int factor = (int)clbook_integer("factor");
    char options[32], source[1024];
    snprintf(options, sizeof options, "-DFACTOR=%d", factor);
    /* An edit changes one digit, near the end. */
    snprintf(source, sizeof source, "%s", clbook_source());
    *strrchr(source, '1') = (char)('0' + clbook_integer("addend"));

    clbook_own_calls(1);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    clbook_own_calls(0);
    cl_program program = NULL;
    const cl_int error =
        build_cached(context, device, source, factor == 1 ? NULL : options, path, &program);
    clbook_own_calls(1);
    if (error == CL_SUCCESS && program) {
        clbook_run_program(context, program);
        clReleaseProgram(program);
    }
    clReleaseContext(context);
    return error;
}
