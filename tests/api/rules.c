/* Rules of the specification that few programs meet, and mistakes that break them. */
#include "tests/api/subject.h"

#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

static cl_ulong device_number(cl_device_info name)
{
    cl_ulong number = 0;
    OK(clGetDeviceInfo(device, name, sizeof number, &number, NULL));
    return number;
}

static cl_kernel kernel_k(const char *text, const char *options, cl_mem first)
{
    cl_program built = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    OK(clBuildProgram(built, 0, NULL, options, NULL, NULL));
    cl_kernel kernel = new_kernel(built, "k", first);
    clReleaseProgram(built);
    return kernel;
}

/* Runs one work-item, gives the buffer's first element, and releases both. */
static cl_int result_of(cl_kernel kernel, cl_mem buffer)
{
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    const cl_int result = element(queue, buffer, 0);
    clReleaseKernel(kernel);
    clReleaseMemObject(buffer);
    return result;
}

static cl_int event_number(cl_event event, cl_event_info name)
{
    cl_int number;
    OK(clGetEventInfo(event, name, sizeof number, &number, NULL));
    return number;
}

static void queries(void)
{
    /* These values are not used, or belong to extensions. */
    for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
         name++)
        if (name != 0x105f && (name < 0x106a || name > 0x106e))
            OK(clGetDeviceInfo(device, name, 0, NULL, &(size_t){0}));
    const cl_ulong largest = device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    CHECK(largest >= 1 << 30 || largest >= device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 4);
    CHECK(device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS) <=
          device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE));
    cl_program unbuilt = clCreateProgramWithSource(context, 1, &(const char *){""}, NULL, NULL);
    CHECK(clGetProgramInfo(unbuilt, CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, 0, NULL, NULL) ==
          CL_INVALID_PROGRAM_EXECUTABLE);
    clReleaseProgram(unbuilt);
}

static void least(void)
{
    static const cl_ulong limits[][2] = {
        {CL_DEVICE_MAX_WORK_GROUP_SIZE, 1},       {CL_DEVICE_LOCAL_MEM_SIZE, 32 << 10},
        {CL_DEVICE_MAX_MEM_ALLOC_SIZE, 32 << 20}, {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 64 << 10},
        {CL_DEVICE_MAX_CONSTANT_ARGS, 8},         {CL_DEVICE_MAX_PARAMETER_SIZE, 1024},
        {CL_DEVICE_MAX_NUM_SUB_GROUPS, 1},        {CL_DEVICE_MAX_SAMPLERS, 16},
        {CL_DEVICE_MAX_READ_IMAGE_ARGS, 128},     {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 64},
        {CL_DEVICE_IMAGE2D_MAX_WIDTH, 16384},     {CL_DEVICE_IMAGE3D_MAX_DEPTH, 2048},
        {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, 65536}, {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 2048},
        {CL_DEVICE_PRINTF_BUFFER_SIZE, 1 << 20},  {CL_DEVICE_MEM_BASE_ADDR_ALIGN, 1024}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        CHECK(device_number(limits[i][0]) == limits[i][1]);
    cl_mem buffer = new_buffer();
    cl_kernel kernel =
        kernel_k("#define C(n) , __constant int *c##n\n"
                 "__kernel void k(__global int *v C(1) C(2) C(3) C(4) C(5) C(6) C(7) C(8) C(9)) {}",
                 "", buffer);
    for (cl_uint i = 1; i <= 9; i++)
        OK(clSetKernelArg(kernel, i, sizeof buffer, &buffer));
    CHECK(clEnqueueTask(queue, kernel, NO_EVENTS) == CL_OUT_OF_RESOURCES);
    clReleaseKernel(kernel);
    clReleaseMemObject(buffer);
}

static void sub_groups(void)
{
    cl_kernel kernel = clCreateKernel(program, "bump", NULL);
    size_t most, local[3];
    OK(clGetKernelSubGroupInfo(kernel, NULL, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL, sizeof most,
                               &most, NULL));
    CHECK(most == device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS));
    for (size_t count = 0; count <= most + 1; count++) {
        OK(clGetKernelSubGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT,
                                   sizeof count, &count, sizeof local, local, NULL));
        CHECK(local[0] <= device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE) && local[2] == !!local[0]);
    }
    clReleaseKernel(kernel);
}

static void empty_launches(void)
{
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem buffer = new_buffer();
    cl_kernel kernel = new_kernel(program, "bump", buffer);
    OK(clEnqueueNDRangeKernel(other, kernel, 1, NULL, NULL, NULL, NO_EVENTS));
    OK(clEnqueueNDRangeKernel(other, kernel, 2, NULL, XYZ((size_t)1 << 40, 0, 0), NULL, NO_EVENTS));
    OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof counting, counting, NO_EVENTS));
    OK(clFinish(other));
    CHECK(result_of(kernel, buffer) == 1);
    clReleaseCommandQueue(other);
}

static void required_size(void)
{
    cl_mem buffer = new_buffer();
    cl_kernel kernel =
        kernel_k("__attribute__((reqd_work_group_size(4, 1, 1)))\n"
                 "__kernel void k(__global int *v) { v[get_global_id(0)] = get_local_size(0); }",
                 "", buffer);
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(6, 1, 1), NULL, NO_EVENTS) ==
          CL_INVALID_WORK_GROUP_SIZE);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(8, 1, 1), NULL, NO_EVENTS));
    CHECK(element(queue, buffer, 7) == 4);
    clReleaseKernel(kernel);
    clReleaseMemObject(buffer);
}

static void named_sampler(void)
{
    cl_mem buffer = new_buffer(), image = new_image();
    cl_sampler sampler =
        clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
    cl_kernel kernel =
        kernel_k("typedef sampler_t Edge;\n"
                 "__kernel void k(__global int *v, __read_only image2d_t in, Edge s)\n"
                 "{ v[0] = read_imagei(in, s, (int2)(9, 0)).x; }",
                 "", buffer);
    OK(clSetKernelArg(kernel, 1, sizeof image, &image));
    OK(clSetKernelArg(kernel, 2, sizeof sampler, &sampler));
    CHECK(result_of(kernel, buffer) == 3);
    clReleaseSampler(sampler);
    clReleaseMemObject(image);
}

static cl_kernel linked_k(const char *helper, const char *text, cl_mem first)
{
    cl_program parts[] = {compiled(helper, ""), compiled(text, "-cl-kernel-arg-info")};
    cl_program linked = clLinkProgram(context, 0, NULL, NULL, 2, parts, NULL, NULL, &error);
    OK(error);
    cl_kernel kernel = new_kernel(linked, "k", first);
    clReleaseProgram(parts[0]);
    clReleaseProgram(parts[1]);
    clReleaseProgram(linked);
    return kernel;
}

#define INLINES \
    "inline int sum(int a, int b) { return a + b; }\nstatic inline int one(void) { return 1; }\n"

static void inline_in_units(void)
{
    cl_mem buffer = new_buffer();
    cl_kernel kernel = linked_k(
        INLINES "int twice(int x) { return sum(x, x) * one(); }",
        INLINES
        "int twice(int x);\n__kernel void k(__global int *v) { v[0] = sum(twice(v[5]), one()); }",
        buffer);
    OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, 0, NULL, &(size_t){0}));
    CHECK(result_of(kernel, buffer) == 11);
}

/* Given no local size, only the simulator makes groups of one. */
static void links_elsewhere(void)
{
    cl_mem buffer = new_buffer();
    cl_kernel kernel = linked_k("int twice(int x) { return 2 * x; }",
                                "#include \"lib/twice.h\"\n__kernel void k(__global int *v) { "
                                "v[get_global_id(0)] = twice(get_local_size(0)); }",
                                buffer);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(64, 1, 1), NULL, NO_EVENTS));
    CHECK(element(queue, buffer, 0) > 2);
    clReleaseKernel(kernel);
    clReleaseMemObject(buffer);
}

static void new_header(void)
{
    for (int value = 1; value <= 2; value++) {
        FILE *header = fopen("value.h", "w");
        CHECK(header && fprintf(header, "#define VALUE %d\n", value) && fclose(header) == 0);
        cl_mem buffer = new_buffer();
        const char *text = "#include \"value.h\"\n__kernel void k(__global int *v) { *v = VALUE; }";
        CHECK(result_of(kernel_k(text, "-I.", buffer), buffer) == value);
    }
}

static void terminated(void)
{
    cl_mem buffer = new_buffer();
    cl_kernel kernel = new_kernel(program, "bump", buffer);
    cl_event gate = clCreateUserEvent(context, NULL), event;
    OK(clEnqueueTask(queue, kernel, 1, &gate, &event));
    OK(clSetUserEventStatus(gate, -1));
    OK(clFinish(queue));
    CHECK(clWaitForEvents(1, &event) == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    CHECK(event_number(event, CL_EVENT_COMMAND_EXECUTION_STATUS) < 0);
    CHECK(event_number(event, CL_EVENT_COMMAND_TYPE) == CL_COMMAND_TASK);
    CHECK(result_of(kernel, buffer) == 1);
    clReleaseEvent(gate);
    clReleaseEvent(event);
}

static void CL_CALLBACK post_for_event(cl_event event, cl_int status, void *semaphore)
{
    CHECK(event && status >= CL_COMPLETE);
    sem_post(semaphore);
}

static void submitted(void)
{
    sem_t called;
    sem_init(&called, 0, 0);
    cl_event gate = clCreateUserEvent(context, NULL), event;
    OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, &event));
    OK(clSetEventCallback(gate, CL_SUBMITTED, post_for_event, &called));
    OK(clSetEventCallback(event, CL_SUBMITTED, post_for_event, &called));
    OK(clSetEventCallback(event, CL_COMPLETE, post_for_event, &called));
    CHECK(event_number(event, CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_QUEUED);
    OK(clFlush(queue));
    CHECK(event_number(event, CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_SUBMITTED);
    CHECK(sem_trywait(&called) == 0 && sem_trywait(&called) == 0 && sem_trywait(&called) != 0);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    sem_wait(&called);
    clReleaseEvent(gate);
    clReleaseEvent(event);
}

static void CL_CALLBACK post_for_context(cl_context gone, void *semaphore)
{
    CHECK(gone);
    sem_post(semaphore);
}

static void context_destructor(void)
{
    sem_t called;
    sem_init(&called, 0, 0);
    cl_context own = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue own_queue = clCreateCommandQueue(own, device, 0, NULL);
    OK(clSetContextDestructorCallback(own, post_for_context, &called));
    OK(clEnqueueBarrier(own_queue));
    clReleaseCommandQueue(own_queue);
    clReleaseContext(own);
    sem_wait(&called);
}

/* One lent array is only read, and the other only carries a value from one launch to the next. */
static void lent_scratch(void)
{
    cl_int values[] = {5, 0};
    cl_mem in = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, &values[0], NULL);
    cl_mem scratch = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, &values[1], NULL);
    cl_mem out = new_buffer();
    cl_kernel kernel = kernel_k(
        "__kernel void k(__global int *to, __global int *from) { *to = *from + 1; }", "", scratch);
    OK(clSetKernelArg(kernel, 1, sizeof in, &in));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clSetKernelArg(kernel, 1, sizeof scratch, &scratch));
    CHECK(result_of(kernel, out) == 7);
    clReleaseMemObject(in);
    clReleaseMemObject(scratch);
}

static void launch_with_constant(size_t bytes)
{
    cl_mem buffer = clCreateBuffer(context, 0, bytes, NULL, NULL);
    cl_kernel kernel = kernel_k("__kernel void k(__constant int *table) {}", "", buffer);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS)); /* [constant] */
    OK(clFinish(queue));
    clReleaseKernel(kernel);
    clReleaseMemObject(buffer);
}

static void constants(void)
{
    launch_with_constant(64 << 10);
}

static void large_constant(void)
{
    launch_with_constant((64 << 10) + 1);
}

static void released_once(void)
{
    cl_event event;
    OK(clEnqueueMarker(queue, &event));
    clReleaseEvent(event);
    error = clEnqueueBarrierWithWaitList(queue, 1, &event, NULL); /* [early] */
    if (error == CL_INVALID_EVENT_WAIT_LIST && clWaitForEvents(1, &event) == CL_INVALID_EVENT)
        puts("CL_INVALID_EVENT_WAIT_LIST");
}

static void overwritten_pointer(void)
{
    cl_mem buffer = new_buffer();
    cl_int *mapped =
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 4, NO_EVENTS, NULL);
    CHECK(mapped);
    mapped = counting;
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS)); /* [unmap] */
}

static void stale_array(void)
{
    cl_int value = 0;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, &value, NULL); /* [lent] */
    cl_kernel kernel = new_kernel(program, "bump", buffer);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clFinish(queue));
    CHECK(value == 0);
    clReleaseKernel(kernel);
    clReleaseMemObject(buffer);
}

static void unflushed_callback(void)
{
    sem_t called;
    sem_init(&called, 0, 0);
    cl_event event;
    OK(clEnqueueMarker(queue, &event)); /* [unflushed] */
    OK(clSetEventCallback(event, CL_COMPLETE, post_for_event, &called));
    sem_wait(&called);
    clReleaseEvent(event);
}

static _Noreturn void end_with_error(void)
{
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    exit(1);
}

static void fails_after_query(void)
{
    CHECK(clGetDeviceInfo(device, 0, 0, NULL, NULL) == CL_INVALID_VALUE); /* [query] */
    end_with_error();
}

static void fails_after_probes(void)
{
    CHECK(!clCreateBuffer(context, 0, 0, NULL, NULL));
    CHECK(!clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, NULL, NULL)); /* [probe] */
    end_with_error();
}

static void fails_later(void)
{
    CHECK(!clCreateBuffer(context, 0, 0, NULL, NULL)); /* [survived] */
    clReleaseMemObject(new_buffer());
    end_with_error();
}

const Action rules[] = {ACTION(queries),
                        ACTION(least),
                        ACTION(sub_groups),
                        ACTION(empty_launches),
                        ACTION(required_size),
                        ACTION(named_sampler),
                        ACTION(inline_in_units),
                        ACTION(links_elsewhere),
                        ACTION(new_header),
                        ACTION(terminated),
                        ACTION(submitted),
                        ACTION(context_destructor),
                        ACTION(lent_scratch),
                        ACTION(constants),
                        ACTION(large_constant),
                        ACTION(released_once),
                        ACTION(overwritten_pointer),
                        ACTION(stale_array),
                        ACTION(unflushed_callback),
                        ACTION(fails_after_query),
                        ACTION(fails_after_probes),
                        ACTION(fails_later),
                        {0}};
