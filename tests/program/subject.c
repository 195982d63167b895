/* Does what each argument names, right or wrong, for tests/program_test.sh. A name in brackets
 * marks a line that a test expects to be shown. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COUNT = 4096, BYTES = COUNT * sizeof(int) };

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_mem buffer;
static int values[COUNT];
static const size_t global = COUNT, local = 64;

static cl_program build(const char *header, const char *source)
{
    cl_program built =
        clCreateProgramWithSource(context, 2, (const char *[]){header, source}, NULL, NULL);
    clBuildProgram(built, 0, NULL, "-I.", NULL, NULL); /* [build] */
    return built;
}

static cl_kernel kernel_named(const char *name)
{
    cl_kernel kernel = clCreateKernel(program, name, NULL); /* [kernel] */
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    return kernel;
}

static cl_int launch_on(cl_command_queue chosen, const char *name, size_t group, cl_event *event)
{
    cl_kernel kernel = kernel_named(name);
    const cl_int error =
        clEnqueueNDRangeKernel(chosen, kernel, 1, 0, &global, &group, 0, 0, event); /* [launch] */
    clReleaseKernel(kernel);
    return error;
}

static void print_sum(void)
{
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, values, 0, NULL, NULL); /* [read] */
    long sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += values[i];
    printf("sum %ld\n", sum);
    fflush(stdout);
}

static void describe(void)
{
    cl_device_id cpu = NULL;
    cl_device_type type;
    size_t group;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &cpu, NULL);
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group, &group, NULL);
    printf("gpu %d, cpu %d, group %zu.\n", type == CL_DEVICE_TYPE_GPU, cpu == device, group);
}

static void read_early(int *into, size_t bytes)
{
    clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, bytes, into, 0, NULL, NULL); /* [early] */
    printf("early %d\n", into[bytes / sizeof(int) / 2]);                         /* [use] */
    clFinish(queue);
}

static void early_pages(void)
{
    read_early(values, BYTES);
}

static void early_word(void)
{
    read_early(&(int){0}, sizeof(int));
}

static void wait_properly(void)
{
    cl_event done;
    clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, BYTES, values, 0, NULL, &done);
    clWaitForEvents(1, &done);
    clReleaseEvent(done);
    printf("middle %d\n", values[COUNT / 2]);
}

static void never_wait(void)
{
    clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, values, 0, NULL, NULL); /* [never] */
}

static void use_unmapped(void)
{
    int *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, BYTES, 0, 0, 0, 0);
    clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL);
    printf("%d\n", mapped[COUNT / 2]); /* [unmapped] */
}

static void use_released(void)
{
    cl_mem old = clCreateBuffer(context, 0, BYTES, NULL, NULL);
    clReleaseMemObject(old);
    clEnqueueWriteBuffer(queue, old, CL_TRUE, 0, BYTES, values, 0, NULL, NULL); /* [released] */
}

static void launch_both(const char *first, const char *second)
{
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
    launch_on(queue, first, local, NULL);
    launch_on(other, second, local, NULL);
    clFinish(other);
    clReleaseCommandQueue(other);
}

static void two_queues(void)
{
    launch_both("count", "add_one");
}

static void share_buffer(void)
{
    launch_both("evens", "odds");
}

static void early_write(void)
{
    FILE *file = tmpfile();
    clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, BYTES, values, 0, NULL, NULL); /* [saved] */
    fwrite(values, 1, BYTES, file);
    fclose(file);
    clFinish(queue);
}

static void read_elements(void)
{
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, COUNT, values, 0, NULL, NULL); /* [elements] */
}

static void read_quarter(void)
{
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, COUNT / 4 * sizeof(int), values, 0, NULL, NULL);
}

static void write_elements(void)
{
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, COUNT, values, 0, NULL, NULL);
}

static void make_elements(void)
{
    clReleaseMemObject(buffer);
    buffer = clCreateBuffer(context, 0, COUNT, NULL, NULL); /* [small] */
}

static void leak_events(void)
{
    for (int i = 0; i < 20; i++)
        launch_on(queue, "count", local, &(cl_event){0});
}

static void keep_layers(void)
{
    static cl_mem layers[20];
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 20; i++) {
            if (!pass)
                layers[i] = clCreateBuffer(context, 0, BYTES, NULL, NULL); /* [layers] */
            clEnqueueWriteBuffer(queue, layers[i], CL_TRUE, 0, BYTES, values, 0, NULL, NULL);
        }
    }
}

static void probe(void)
{
    if (clGetDeviceInfo(device, 0x4000, sizeof values, values, NULL) == CL_SUCCESS)
        abort();
    cl_mem huge = clCreateBuffer(context, 0, (size_t)1 << 50, NULL, NULL);
    for (size_t group = COUNT; huge || launch_on(queue, "count", group, NULL); group /= 2)
        continue;
    /* The search for the best size may as well end with one that fails. */
    launch_on(queue, "count", COUNT, NULL);
}

static void misfit(void)
{
    launch_on(queue, "count", 100, NULL);
}

static void give_up(void)
{
    if (launch_on(queue, "count", 100, NULL) != CL_SUCCESS)
        exit(5);
}

static void ignore_error(void)
{
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 4, BYTES, values, 0, NULL, NULL); /* [ignored] */
}

static void pass_array(void)
{
    cl_kernel kernel = clCreateKernel(program, "count", NULL);
    clSetKernelArg(kernel, 0, sizeof(int *), &(int *){values}); /* [array] */
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL);
    clReleaseKernel(kernel);
}

static void time_untimed(void)
{
    cl_event done;
    launch_on(queue, "count", local, &done);
    clWaitForEvents(1, &done);
    clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, 8, values, NULL); /* [untimed] */
    clReleaseEvent(done);
}

static void break_source(void)
{
    clReleaseProgram(program);
    program = build("", "kernel void count(global int *out)\n{ out[0] = missing; }");
}

static void embed_source(void)
{
    clReleaseProgram(program);
    program = build("", "kernel void embedded(global int *out)\n{ out[-1] = 7; }");
}

static void rename_source(void)
{
    clReleaseProgram(program);
    program =
        build("#line 1 \"/gone/far.cl\"\n", "kernel void far(global int *out)\n{ out[-2] = 7; }");
}

static void include_source(void)
{
    clReleaseProgram(program);
    program = build("", "#include \"kernels.cl\"\n");
}

static void *overrun_in_thread(void *unused)
{
    launch_on(queue, "overrun", local, NULL);
    clFinish(queue);
    return unused;
}

static void threads(void)
{
    pthread_t all[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&all[i], NULL, overrun_in_thread, NULL);
    for (int i = 0; i < 4; i++)
        pthread_join(all[i], NULL);
}

static void fork_child(void)
{
    if (fork() == 0) {
        use_released();
        _exit(0);
    }
    wait(NULL);
}

static void crash(void)
{
    static int *volatile nowhere;
    *nowhere = 1; /* [crash] NOLINT */
}

static void be_killed(void)
{
    raise(SIGKILL);
}

static void act(const char *name)
{
#define ACTION(name) \
    {                \
#name, name  \
    }
    static const struct {
        const char *name;
        void (*run)(void);
    } actions[] = {
        ACTION(print_sum),      ACTION(describe),      ACTION(early_pages),
        ACTION(early_word),     ACTION(wait_properly), ACTION(never_wait),
        ACTION(use_unmapped),   ACTION(use_released),  ACTION(two_queues),
        ACTION(leak_events),    ACTION(keep_layers),   ACTION(probe),
        ACTION(misfit),         ACTION(give_up),       ACTION(ignore_error),
        ACTION(break_source),   ACTION(embed_source),  ACTION(include_source),
        ACTION(threads),        ACTION(fork_child),    ACTION(crash),
        ACTION(be_killed),      ACTION(rename_source), ACTION(share_buffer),
        ACTION(early_write),    ACTION(read_elements), ACTION(read_quarter),
        ACTION(write_elements), ACTION(make_elements), ACTION(pass_array),
        ACTION(time_untimed),
    };
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        if (strcmp(name, actions[i].name) == 0) {
            actions[i].run();
            return;
        }
    }
    launch_on(queue, name, local, NULL);
}

int main(int argc, char **argv)
{
    static char source[8192];
    FILE *file = fopen("kernels.cl", "r");
    if (!file || !fread(source, 1, sizeof source - 1, file) || fclose(file))
        return 9;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = build("/* Two lines that\n are in no file. */\n", source);
    buffer = clCreateBuffer(context, 0, BYTES, NULL, NULL);
    for (int i = 1; i < argc; i++)
        act(argv[i]);
    clReleaseMemObject(buffer);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return getenv("STATUS") ? (int)strtol(getenv("STATUS"), NULL, 10) : 0;
}
