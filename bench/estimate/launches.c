#include "bench/estimate/launches.h"

#include "bench/bench.h"

#include <stdlib.h>
#include <string.h>

Table table_read(const char *path)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        g_printerr("%s cannot be read. Run this in the project's root.\n", path);
        exit(BENCH_FAILED);
    }
    Table table = {0};
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++)
        if (**line && **line != '#' && !g_str_has_prefix(*line, "name\t"))
            list_add(table, g_strsplit(*line, "\t", 0));
    return table;
}

void table_clear(Table *table)
{
    LIST_EACH (row, *table)
        g_strfreev(*row);
    g_free(table->items);
}

Benchmarks benchmarks_read(void)
{
    static Table table;
    static Benchmarks benchmarks;
    if (benchmarks.count)
        return benchmarks;
    table = table_read("bench/estimate/launches.tsv");
    LIST_EACH (row, table) {
        g_assert(g_strv_length(*row) == sizeof(Benchmark) / sizeof **row);
        memcpy(list_add(benchmarks, {0}), *row, sizeof(Benchmark));
    }
    return benchmarks;
}

static char *source_of(const Benchmark *benchmark)
{
    char *text = NULL;
    g_autofree char *folder = g_path_get_dirname(benchmark->source);
    g_autofree char *kernel = g_build_filename(folder, "..", "kernel.cl", NULL);
    const char *command[] = {"patch", "-s", "-o", "-", "-i", benchmark->source, kernel, NULL};
    if (g_str_has_suffix(benchmark->source, ".patch"))
        g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL,
                     NULL, NULL);
    else
        g_file_get_contents(benchmark->source, &text, NULL, NULL);
    return text;
}

/* Reads up to three numbers that have one character between them. */
static void read_sizes(const char *text, size_t sizes[3])
{
    for (size_t i = 0; i < 3 && *text; i++) {
        char *end;
        sizes[i] = g_ascii_strtoull(text, &end, 10);
        const unsigned shift = *end == 'K' ? 10 : *end == 'M' ? 20 : 0;
        sizes[i] <<= shift;
        end += shift > 0;
        text = end + (*end != '\0');
    }
}

typedef union {
    cl_uint word;
    cl_float real;
} Word;

static cl_uint random_word(size_t index)
{
    guint64 bits = (index + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    return (bits ^ bits >> 27) * 0x94D049BB133111EB >> 32;
}

/* A buffer is KIND:COUNT, or KIND:COUNT:MORE. */
typedef enum {
    ZEROS,
    WORDS,  /* random bits */
    FLOATS, /* from 0 to 1 */
    BELOW,  /* random numbers below MORE */
    RAMP,   /* multiples of MORE */
    FLOCK,  /* boids, in the order of their cells in a square whose side is MORE */
    IMAGE,  /* COUNT x MORE floats */
} Filling;
static const char *const fillings[] = {
    "zeros:", "words:", "floats:", "below:", "ramp:", "flock:", "image:"};

static Word word_at(Filling filling, size_t index, size_t count, size_t more)
{
    const cl_uint bits = random_word(index + count);
    const float fraction = (float)(bits >> 8) * 0x1p-24F;
    if (filling == FLOCK && index % 4 < 2) {
        const size_t cell = index / 4 * more * more / count;
        const size_t place = index % 4 ? cell / more : cell % more;
        return (Word){.real = (float)place - (float)more / 2 + fraction};
    }
    return filling == WORDS   ? (Word){bits}
           : filling == BELOW ? (Word){bits % more}
           : filling == RAMP  ? (Word){index * more}
                              : (Word){.real = fraction};
}

static cl_mem make_buffer(const RtDevice *device, Filling filling, const size_t sizes[3])
{
    const size_t count = sizes[0] * (filling == FLOCK ? 4 : filling == IMAGE ? sizes[1] : 1);
    g_autofree Word *words = g_new0(Word, count);
    for (size_t i = 0; filling != ZEROS && i < count; i++)
        words[i] = word_at(filling, i, sizes[0], sizes[1]);
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = sizes[0],
                                 .image_height = sizes[1]};
    if (filling == IMAGE)
        return clCreateImage(device->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                             &(cl_image_format){CL_R, CL_FLOAT}, &shape, words, NULL);
    return clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, count * sizeof *words, words,
                          NULL);
}

/* The others are uint:VALUE, float:VALUE and local:BYTES. */
static cl_int set_argument(const RtDevice *device, cl_kernel kernel, cl_uint index,
                           const char *text, GPtrArray *buffers)
{
    const char *value = strchr(text, ':') + 1;
    size_t sizes[3] = {0};
    read_sizes(value, sizes);
    for (Filling filling = 0; filling < G_N_ELEMENTS(fillings); filling++) {
        if (!g_str_has_prefix(text, fillings[filling]))
            continue;
        cl_mem buffer = make_buffer(device, filling, sizes);
        if (!buffer)
            return CL_MEM_OBJECT_ALLOCATION_FAILURE;
        g_ptr_array_add(buffers, buffer);
        return clSetKernelArg(kernel, index, sizeof(cl_mem), &buffer);
    }
    if (g_str_has_prefix(text, "local:"))
        return clSetKernelArg(kernel, index, sizes[0], NULL);
    const Word word = g_str_has_prefix(text, "float:")
                          ? (Word){.real = (float)g_ascii_strtod(value, NULL)}
                          : (Word){sizes[0]};
    return clSetKernelArg(kernel, index, sizeof word, &word);
}

static double seconds_of(cl_event event)
{
    cl_ulong start = 0, end = 0;
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    return (double)(end - start) * 1e-9;
}

static cl_int launch(const Benchmark *benchmark, const RtDevice *device, cl_kernel kernel,
                     size_t count, double *seconds)
{
    size_t global[3] = {0}, local[3] = {0};
    read_sizes(benchmark->global, global);
    read_sizes(benchmark->local, local);
    const cl_uint dimensions = 1 + (global[1] > 0) + (global[2] > 0);
    cl_int status;
    cl_command_queue queue = clCreateCommandQueue(device->context, device->id,
                                                  seconds ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    g_autofree cl_event *events = g_new0(cl_event, count);
    for (size_t i = 0; !status && i < count; i++)
        status = clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global, local, 0, NULL,
                                        seconds ? &events[i] : NULL);
    status = status ?: clFinish(queue);
    for (size_t i = 0; seconds && i < count && events[i]; i++) {
        seconds[i] = seconds_of(events[i]);
        clReleaseEvent(events[i]);
    }
    clReleaseCommandQueue(queue);
    return status;
}

static void release(void *buffer)
{
    clReleaseMemObject(buffer);
}

bool benchmark_run(const Benchmark *benchmark, const RtDevice *device, const char *more_options,
                   size_t count, double *seconds, RtError *error)
{
    g_autofree char *source = source_of(benchmark);
    if (!source)
        return rt_fail(error, "%s cannot be read", benchmark->source);
    g_autofree char *options = g_strjoin(" ", benchmark->options, more_options, NULL);
    cl_kernel kernel = bench_kernel(device, source, options, benchmark->kernel, error);
    if (!kernel)
        return false;
    g_autoptr(GPtrArray) buffers = g_ptr_array_new_with_free_func(release);
    g_auto(GStrv) arguments = g_strsplit(benchmark->arguments, " ", 0);
    cl_int status = CL_SUCCESS;
    for (cl_uint i = 0; !status && arguments[i]; i++)
        status = set_argument(device, kernel, i, arguments[i], buffers);
    status = status ?: launch(benchmark, device, kernel, count, seconds);
    clReleaseKernel(kernel);
    return rt_check(status, benchmark->name, error);
}
