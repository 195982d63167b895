/* Uses the parts of OpenCL that the course does not. Each argument names one action. The right ones
 * check their own results; a wrong one has its mark in a comment on the line to blame. */
#include "tests/api/subject.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *source =
    "__kernel void bump(__global int *v) { v[get_global_id(0)]++; }\n"
    "__kernel void shift(__read_only image2d_t in, sampler_t s, __write_only image2d_t out)\n"
    "{\n"
    "    const int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
    "    write_imagei(out, at, read_imagei(in, s, at + (int2)(1, 0)));\n"
    "}\n";
static const cl_image_format ints = {CL_R, CL_SIGNED_INT32};
static const size_t corner[3], one = 1;

cl_device_id device;
cl_context context;
cl_command_queue queue;
cl_program program;
cl_int error, counting[64];

void fail(int line, const char *condition)
{
    printf("line %d: not so: %s (last error %d)\n", line, condition, error);
    exit(3);
}

cl_mem new_buffer(void)
{
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof counting, counting, NULL);
}

cl_mem new_image(void)
{
    return clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &ints, 4, 4, 32, counting, NULL);
}

cl_kernel new_kernel(cl_program from, const char *name, cl_mem first)
{
    cl_kernel kernel = clCreateKernel(from, name, NULL);
    OK(clSetKernelArg(kernel, 0, sizeof first, &first));
    return kernel;
}

cl_int element(cl_command_queue through, cl_mem buffer, size_t index)
{
    cl_int value;
    OK(clEnqueueReadBuffer(through, buffer, CL_TRUE, 4 * index, 4, &value, NO_EVENTS));
    return value;
}

static cl_int pixel(cl_mem image, const size_t *at)
{
    cl_int value;
    OK(clEnqueueReadImage(queue, image, CL_TRUE, at, XYZ(1, 1, 1), 0, 0, &value, NO_EVENTS));
    return value;
}

/* The host's rows are 4 pixels apart, and its slices 16. */
static void try_shape(cl_mem_object_type type, const size_t *last, int expected, cl_mem_flags flags)
{
    cl_int storage[64];
    memcpy(storage, counting, sizeof storage);
    const int is_layered = type != CL_MEM_OBJECT_IMAGE1D && type != CL_MEM_OBJECT_IMAGE2D;
    const cl_image_desc shape = {type, 3, 2, 2, 2, 16, .image_slice_pitch = is_layered ? 64 : 0};
    cl_mem image = clCreateImage(context, flags, &ints, &shape, storage, &error);
    CHECK(image && pixel(image, last) == expected);
    size_t row, slice;
    char *mapped =
        clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, corner,
                          XYZ(3, last[1] + 1, last[2] + 1), &row, &slice, NO_EVENTS, NULL);
    row = type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? slice : row;
    cl_int *value = (cl_int *)(mapped + last[2] * slice + last[1] * row) + last[0];
    CHECK(*value == expected);
    *value = -1;
    OK(clEnqueueUnmapMemObject(queue, image, mapped, NO_EVENTS));
    CHECK(pixel(image, last) == -1 && pixel(image, corner) == 0);
    OK(clEnqueueFillImage(queue, image, (cl_int[4]){-7}, last, XYZ(1, 1, 1), NO_EVENTS));
    CHECK(pixel(image, last) == -7 && pixel(image, XYZ(1, 0, 0)) == 1);
    clReleaseMemObject(image);
}

static void shapes(void)
{
    for (int i = 0; i < 2; i++) {
        const cl_mem_flags flags = i ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
        try_shape(CL_MEM_OBJECT_IMAGE1D, XYZ(2, 0, 0), 2, flags);
        try_shape(CL_MEM_OBJECT_IMAGE2D, XYZ(2, 1, 0), 6, flags);
        try_shape(CL_MEM_OBJECT_IMAGE1D_ARRAY, XYZ(2, 1, 0), 18, flags);
        try_shape(CL_MEM_OBJECT_IMAGE2D_ARRAY, XYZ(2, 1, 1), 22, flags);
        try_shape(CL_MEM_OBJECT_IMAGE3D, XYZ(2, 1, 1), 22, flags);
    }
    cl_mem buffer = new_buffer();
    const cl_image_desc line = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 64, .buffer = buffer};
    cl_mem image = clCreateImage(context, 0, &ints, &line, NULL, &error);
    OK(clEnqueueFillBuffer(queue, buffer, &(cl_int){99}, 4, 20, 4, NO_EVENTS));
    clReleaseMemObject(buffer);
    CHECK(pixel(image, XYZ(5, 0, 0)) == 99 && pixel(image, XYZ(6, 0, 0)) == 6);
    clReleaseMemObject(image);
}

static cl_kernel new_shift(cl_mem in, cl_mem out, cl_sampler *sampler)
{
    *sampler =
        clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
    cl_kernel kernel = new_kernel(program, "shift", in);
    OK(clSetKernelArg(kernel, 1, sizeof *sampler, sampler));
    OK(clSetKernelArg(kernel, 2, sizeof out, &out));
    return kernel;
}

static void images(void)
{
    cl_mem in = new_image(), out = new_image(), buffer = new_buffer();
    cl_sampler sampler;
    cl_kernel kernel = new_shift(in, out, &sampler);
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, XYZ(4, 4, 1), NULL, NO_EVENTS));
    clReleaseSampler(sampler);
    clReleaseKernel(kernel);
    CHECK(pixel(out, XYZ(0, 1, 0)) == 9 && pixel(out, XYZ(3, 1, 0)) == 11);
    OK(clEnqueueCopyImage(queue, out, out, corner, XYZ(2, 0, 0), XYZ(2, 4, 1), NO_EVENTS));
    OK(clEnqueueCopyImageToBuffer(queue, out, buffer, XYZ(2, 1, 0), XYZ(2, 2, 1), 4, NO_EVENTS));
    CHECK(element(queue, buffer, 1) == 9 && element(queue, buffer, 4) == 18);
    OK(clEnqueueCopyBufferToImage(queue, buffer, in, 40, XYZ(1, 1, 0), XYZ(2, 2, 1), NO_EVENTS));
    CHECK(pixel(in, XYZ(2, 2, 0)) == 13 && pixel(in, XYZ(3, 2, 0)) == 19);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    clReleaseMemObject(buffer);
}

static void rectangles(void)
{
    cl_mem buffer = new_buffer();
    /* The two columns lie between each other's rows, and share no byte. */
    OK(clEnqueueCopyBufferRect(queue, buffer, buffer, corner, XYZ(4, 0, 0), XYZ(4, 8, 1), 32, 0, 32,
                               0, NO_EVENTS));
    OK(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, XYZ(8, 0, 0), XYZ(0, 5, 0), XYZ(4, 2, 1),
                                32, 0, 40, 0, counting, NO_EVENTS));
    cl_int got[8] = {0};
    OK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, XYZ(4, 0, 0), corner, XYZ(8, 2, 1), 32, 0,
                               16, 0, got, NO_EVENTS));
    CHECK(memcmp(got, (cl_int[]){0, 50, 0, 0, 8, 60, 0, 0}, sizeof got) == 0);
    clReleaseMemObject(buffer);
}

cl_program compiled(const char *text, const char *options)
{
    const char *name = "lib/twice.h", *declaration = "int twice(int x);\n";
    cl_program header = clCreateProgramWithSource(context, 1, &declaration, NULL, NULL);
    cl_program unit = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    OK(clCompileProgram(unit, 0, NULL, options, 1, &header, &name, NULL, NULL));
    clReleaseProgram(header);
    return unit;
}

static cl_program through_binary(cl_program original)
{
    size_t size;
    OK(clGetProgramInfo(original, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    unsigned char *binary = malloc(size);
    OK(clGetProgramInfo(original, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    clReleaseProgram(original);
    cl_program copy = clCreateProgramWithBinary(context, 1, &device, &size,
                                                (const unsigned char **)&binary, NULL, NULL);
    free(binary);
    return copy;
}

static void links(void)
{
    cl_program helper = compiled("static int own(void) { return N; }\n"
                                 "int twice(int x) { return own() * x; }\n",
                                 "-DN=2");
    cl_program parts[] = {
        compiled("#include \"lib/twice.h\"\nstatic int own(void) { return N; }\n"
                 "__kernel void k(__global int *v) { v[0] = twice(v[3]) + own(); }\n",
                 "-DN=100"),
        through_binary(
            clLinkProgram(context, 0, NULL, "-create-library", 1, &helper, NULL, NULL, NULL))};
    cl_program linked =
        through_binary(clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, NULL));
    OK(clBuildProgram(linked, 0, NULL, NULL, NULL, NULL));
    cl_mem buffer = new_buffer();
    cl_kernel kernel = new_kernel(linked, "k", buffer);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    CHECK(element(queue, buffer, 0) == 106);
    cl_program broken = clLinkProgram(context, 0, NULL, NULL, 1, parts, NULL, NULL, &error);
    CHECK(error == CL_LINK_PROGRAM_FAILURE);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clFinish(queue));
    clReleaseKernel(kernel);
    clReleaseMemObject(buffer);
    cl_program all[] = {helper, parts[0], parts[1], linked, broken};
    for (int i = 0; i < 5 && all[i]; i++)
        clReleaseProgram(all[i]);
}

static void refusals(void)
{
    cl_mem image = new_image(), buffer = new_buffer();
    cl_int got[64];
    FAILS(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          clCreateImage2D(context, 0, &(cl_image_format){CL_RGB, CL_FLOAT}, 4, 4, 0, NULL, &error));
    FAILS(CL_INVALID_IMAGE_SIZE, clCreateImage2D(context, 0, &ints, 1 << 20, 1, 0, NULL, &error));
    FAILS(CL_INVALID_MEM_OBJECT, clCreateSubBuffer(image, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                                   &(cl_buffer_region){0, 4}, &error));
    FAILS(CL_INVALID_OPERATION, clCreatePipe(context, 0, 4, 4, NULL, &error));
    FAILS(CL_INVALID_OPERATION, clCreateProgramWithIL(context, got, 4, &error));
    FAILS(CL_INVALID_VALUE, clCreateProgramWithBuiltInKernels(context, 1, &device, "k", &error));
    CHECK(!clSVMAlloc(context, CL_MEM_READ_WRITE, 4, 0));
    CHECK(clCreateSubDevices(device, (intptr_t[]){CL_DEVICE_PARTITION_EQUALLY, 1, 0}, 0, NULL,
                             &(cl_uint){0}) == CL_INVALID_VALUE);
    CHECK(clEnqueueCopyImage(queue, image, image, corner, XYZ(1, 1, 0), XYZ(2, 2, 1), NO_EVENTS) ==
          CL_MEM_COPY_OVERLAP);
    CHECK(clEnqueueReadImage(queue, image, CL_TRUE, corner, XYZ(16, 4, 1), 0, 0, got, NO_EVENTS) ==
          CL_INVALID_VALUE);
    CHECK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, XYZ(0, (size_t)1 << 62, 0), corner,
                                  XYZ(4, 1, 1), 4, 0, 0, 0, got, NO_EVENTS) == CL_INVALID_VALUE);
    CHECK(element(queue, buffer, 2) == 2);
    clReleaseMemObject(image);
    clReleaseMemObject(buffer);
}

static void CL_CALLBACK post(cl_event event, cl_int status, void *semaphore)
{
    CHECK(status == CL_COMPLETE);
    clReleaseEvent(event);
    sem_post(semaphore);
}

/* Waits by a callback, for commands that a user event has held up. */
static void *count_up(void *rounds)
{
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem buffer = new_buffer();
    cl_kernel kernel = new_kernel(program, "bump", buffer);
    cl_event gate = clCreateUserEvent(context, NULL), event;
    sem_t done;
    sem_init(&done, 0, 0);
    OK(clEnqueueWaitForEvents(own, 1, &gate));
    for (size_t i = 0; i < (size_t)rounds; i++) {
        OK(clEnqueueNDRangeKernel(own, kernel, 1, NULL, &one, NULL, 0, NULL, &event));
        OK(clSetEventCallback(event, CL_COMPLETE, post, &done));
    }
    OK(clFlush(own));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    for (size_t i = 0; i < (size_t)rounds; i++)
        sem_wait(&done);
    CHECK((size_t)element(own, buffer, 0) == (size_t)rounds);
    clReleaseEvent(gate);
    clReleaseKernel(kernel);
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(own);
    return NULL;
}

static void threads(void)
{
    pthread_t all[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&all[i], NULL, count_up, (void *)3000);
    for (int i = 0; i < 4; i++)
        pthread_join(all[i], NULL);
}

static void child(void)
{
    count_up((void *)1);
    if (fork() == 0) {
        count_up((void *)1);
        _exit(0);
    }
    int status;
    CHECK(wait(&status) > 0 && status == 0);
}

static long peak_after(size_t rounds)
{
    cl_kernel kernel = clCreateKernel(program, "bump", NULL);
    for (size_t i = 0; i < rounds; i++) {
        cl_mem buffer = new_buffer();
        cl_event event;
        OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, &event));
        clReleaseEvent(event);
        clReleaseMemObject(buffer);
    }
    OK(clFinish(queue));
    clReleaseKernel(kernel);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/* A record of each round that was kept would take over 1 KB. */
static void long_run(void)
{
    const size_t rounds = getenv("ROUNDS") ? strtoul(getenv("ROUNDS"), NULL, 10) : 20000;
    const long before = peak_after(10000), growth = peak_after(rounds) - before;
    printf("%ld KB, and %ld more after %zu more rounds\n", before, growth, rounds);
    CHECK(growth < 4096);
}

static void unordered_image(void)
{
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem image = new_image();
    cl_int got[16];
    clEnqueueFillImage(other, image, counting, corner, XYZ(4, 4, 1), NO_EVENTS);
    clEnqueueReadImage(queue, image, 1, corner, XYZ(4, 4, 1), 0, 0, got, NO_EVENTS); /* [read] */
    clFinish(other);
}

static void released_sampler(void)
{
    cl_sampler sampler;
    cl_kernel kernel = new_shift(new_image(), new_image(), &sampler);
    clReleaseSampler(sampler);
    clEnqueueNDRangeKernel(queue, kernel, 2, NULL, XYZ(4, 4, 1), NULL, NO_EVENTS); /* [late] */
}

static void mapped_image(void)
{
    cl_mem out = new_image();
    cl_kernel kernel = new_shift(new_image(), out, &(cl_sampler){0});
    clEnqueueMapImage(queue, out, CL_TRUE, CL_MAP_READ, corner, XYZ(4, 4, 1), &(size_t){0}, NULL,
                      NO_EVENTS, NULL);
    clEnqueueNDRangeKernel(queue, kernel, 2, NULL, XYZ(4, 4, 1), NULL, NO_EVENTS); /* [mapped] */
    clFinish(queue);
}

static void overrun_in_second_unit(void)
{
    cl_program parts[] = {
        compiled("void put(__global int *v);\n__kernel void k(__global int *v) { put(v); }", ""),
        compiled("void put(__global int *v)\n{\n    v[64] = 1;\n}\n", "")};
    cl_program linked = clLinkProgram(context, 0, NULL, NULL, 2, parts, NULL, NULL, NULL);
    clEnqueueTask(queue, new_kernel(linked, "k", new_buffer()), NO_EVENTS);
}

static const Action actions[] = {ACTION(shapes),
                                 ACTION(images),
                                 ACTION(rectangles),
                                 ACTION(links),
                                 ACTION(refusals),
                                 ACTION(threads),
                                 ACTION(child),
                                 ACTION(long_run),
                                 ACTION(unordered_image),
                                 ACTION(released_sampler),
                                 ACTION(mapped_image),
                                 ACTION(overrun_in_second_unit),
                                 {0}};

static const Action *find(const Action *action, const char *name)
{
    while (action->name && strcmp(action->name, name) != 0)
        action++;
    return action->name ? action : NULL;
}

int main(int argc, char **argv)
{
    for (int i = 0; i < 64; i++)
        counting[i] = i;
    cl_platform_id platform;
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    for (int i = 1; i < argc; i++) {
        const Action *action = find(actions, argv[i]) ?: find(rules, argv[i]);
        CHECK(action);
        action->run();
    }
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return 0;
}
