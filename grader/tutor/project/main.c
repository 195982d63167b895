/* Squares some numbers on an OpenCL device, and compares the results with the host's own.
 * Run it in the folder that holds kernel.cl. */
#include <CL/cl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1000, LOCAL_SIZE = 64, MOST_PLATFORMS = 16 };

/* A whole program may stop at its first error, since the system takes back what it made. */
static void check(cl_int error, const char *call)
{
    if (error == CL_SUCCESS)
        return;
    fprintf(stderr, "%s failed with error %d. `clbook explain %d` says why.\n", call, error, error);
    exit(EXIT_FAILURE);
}

/* The first GPU of any platform, or else any device. */
static cl_device_id choose_device(void)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count;
    check(clGetPlatformIDs(MOST_PLATFORMS, platforms, &count), "clGetPlatformIDs");
    const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
    for (size_t t = 0; t < sizeof types / sizeof *types; t++) {
        for (cl_uint p = 0; p < count && p < MOST_PLATFORMS; p++) {
            cl_device_id device;
            if (clGetDeviceIDs(platforms[p], types[t], 1, &device, NULL) == CL_SUCCESS)
                return device;
        }
    }
    fputs("There is no OpenCL device. `clbook doctor` finds out why.\n", stderr);
    exit(EXIT_FAILURE);
}

/* The caller frees the text. */
static char *read_file(const char *path)
{
    char *text = NULL;
    size_t room = 0;
    FILE *file = fopen(path, "r");
    if (!file || getdelim(&text, &room, '\0', file) < 0) {
        fprintf(stderr, "%s is missing, empty or unreadable.\n", path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return text;
}

static void print_build_log(cl_program program, cl_device_id device)
{
    size_t size;
    check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size),
          "clGetProgramBuildInfo");
    char *log = calloc(size + 1, 1);
    check(log ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "calloc");
    check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL),
          "clGetProgramBuildInfo");
    fprintf(stderr, "%s\n", log);
    free(log);
}

/* The caller releases the kernel. */
static cl_kernel build_kernel(cl_context context, cl_device_id device, const char *path,
                              const char *name)
{
    cl_int error;
    char *source = read_file(path);
    cl_program program =
        clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &error);
    free(source);
    check(error, "clCreateProgramWithSource");
    error = clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    if (error == CL_BUILD_PROGRAM_FAILURE)
        print_build_log(program, device);
    check(error, "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, name, &error);
    check(error, "clCreateKernel");
    clReleaseProgram(program); /* The kernel keeps it alive. */
    return kernel;
}

/* Assumes: n is not 0. */
static void square(cl_context context, cl_command_queue queue, cl_kernel kernel,
                   const float *values, float *squares, cl_uint n)
{
    cl_int error;
    const size_t bytes = n * sizeof *values;
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes,
                               (void *)values, &error);
    check(error, "clCreateBuffer");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &error);
    check(error, "clCreateBuffer");

    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in), "clSetKernelArg");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out), "clSetKernelArg");
    check(clSetKernelArg(kernel, 2, sizeof n, &n), "clSetKernelArg");
    /* Only whole groups can be launched, so the kernel has a guard. */
    const size_t local = LOCAL_SIZE, global = (n + local - 1) / local * local;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL),
          "clEnqueueNDRangeKernel");
    /* The queue is in order and the read blocks, so this waits for the kernel too. */
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, squares, 0, NULL, NULL),
          "clEnqueueReadBuffer");

    clReleaseMemObject(out);
    clReleaseMemObject(in);
}

/* These products are exact, so they can be compared with no tolerance. */
static bool are_right(const float *values, const float *squares, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        if (squares[i] != values[i] * values[i]) {
            fprintf(stderr, "squares[%zu] is %g, not %g.\n", i, squares[i], values[i] * values[i]);
            return false;
        }
    }
    return true;
}

int main(void)
{
    static float values[COUNT], squares[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        values[i] = (float)(i % 100);

    cl_int error;
    cl_device_id device = choose_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    check(error, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
    check(error, "clCreateCommandQueue");
    cl_kernel kernel = build_kernel(context, device, "kernel.cl", "square");

    square(context, queue, kernel, values, squares, COUNT);

    clReleaseKernel(kernel);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);

    if (!are_right(values, squares, COUNT))
        return EXIT_FAILURE;
    printf("All %d squares are right.\n", COUNT);
    return EXIT_SUCCESS;
}
