#include "checker/program/library/library.h"

static cl_icd_dispatch real;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static bool is_open(void)
{
    static bool has_tried;
    if (!has_tried) {
        has_tried = true;
        device = drivers_open_device(&real);
        context = device ? real.clCreateContext(NULL, 1, &device, NULL, NULL, NULL) : NULL;
        queue = context ? real.clCreateCommandQueue(context, device, 0, NULL) : NULL;
    }
    return queue;
}

static cl_program program_of(const char *source)
{
    return real.clCreateProgramWithSource(context, 1, &source, NULL, NULL);
}

static void release_program(void *program)
{
    if (program)
        real.clReleaseProgram(program);
}

/* If it does not compile, the link fails. */
static cl_program compile_unit(const Program *program, size_t index)
{
    const char *source, *options;
    g_autofree const char **names = NULL;
    g_autofree const char **texts = NULL;
    g_variant_get_child(program->units, index, "(^&ay^&ay^a&ay^a&ay)", &source, &options, &names,
                        &texts);
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(release_program);
    for (const char **text = texts; *text; text++)
        g_ptr_array_add(headers, program_of(*text));
    cl_program unit = program_of(source);
    real.clCompileProgram(unit, 0, NULL, options, headers->len, (const cl_program *)headers->pdata,
                          headers->len ? names : NULL, NULL, NULL);
    return unit;
}

static cl_program link_units(const Program *program, cl_int *error)
{
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func(release_program);
    for (size_t i = 0; i < g_variant_n_children(program->units); i++)
        g_ptr_array_add(units, compile_unit(program, i));
    return real.clLinkProgram(context, 0, NULL, NULL, units->len, (const cl_program *)units->pdata,
                              NULL, NULL, error);
}

/* NULL if it does not build there. */
static cl_program build(const Program *program)
{
    static GHashTable *builds; /* by the simulator's Build, which lasts */
    if (!builds)
        builds = g_hash_table_new(NULL, NULL);
    if (g_hash_table_contains(builds, program->build))
        return g_hash_table_lookup(builds, program->build);
    cl_int error = CL_BUILD_PROGRAM_FAILURE;
    cl_program built =
        program->is_in_units ? link_units(program, &error) : program_of(program->source->str);
    if (built && !program->is_in_units)
        error = real.clBuildProgram(built, 0, NULL, program->options, NULL, NULL);
    if (error != CL_SUCCESS)
        g_clear_pointer(&built, release_program);
    g_hash_table_insert(builds, (void *)program->build, built);
    return built;
}

static void release(void *copy)
{
    if (copy)
        real.clReleaseMemObject(copy);
}

/* Buffers that share bytes share them there too. */
static cl_mem copy_of(const Buffer *buffer, GHashTable *copies)
{
    cl_mem whole = g_hash_table_lookup(copies, buffer->root);
    if (!whole) {
        g_autofree void *bytes = buffer_read(buffer->root);
        whole = real.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, buffer->root->size, bytes, NULL);
        g_hash_table_insert(copies, buffer->root, whole);
    }
    const cl_buffer_region part = {buffer->origin, buffer->size};
    if (whole && !g_hash_table_contains(copies, buffer))
        g_hash_table_insert(
            copies, (void *)buffer,
            real.clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &part, NULL));
    return g_hash_table_lookup(copies, buffer);
}

static bool pass(cl_kernel kernel, cl_uint index, const Argument *argument, GHashTable *copies)
{
    if (argument->sampler || (argument->buffer && argument->buffer->image.type))
        return false;
    cl_mem copy = argument->buffer ? copy_of(argument->buffer, copies) : NULL;
    return !argument->buffer == !copy &&
           real.clSetKernelArg(kernel, index, argument->size,
                               copy ? (const void *)&copy : argument->bytes) == CL_SUCCESS;
}

static void fetch(const Buffer *buffer, cl_mem copy)
{
    g_autofree void *bytes = g_malloc(buffer->size);
    if (real.clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, buffer->size, bytes, 0, NULL, NULL))
        record_trouble("%s lost the results of %s", settings.device->name, status->kernel);
    else
        buffer_write(buffer, bytes);
}

static bool run(cl_kernel kernel, const NDRange *launch)
{
    g_autoptr(GHashTable) copies = g_hash_table_new_full(NULL, NULL, NULL, release);
    for (cl_uint i = 0; i < launch->kernel->count; i++)
        if (!pass(kernel, i, &launch->arguments[i], copies))
            return false;
    if (real.clEnqueueNDRangeKernel(queue, kernel, launch->dimensions, launch->offset,
                                    launch->global, launch->local[0] ? launch->local : NULL, 0,
                                    NULL, NULL) != CL_SUCCESS ||
        real.clFinish(queue) != CL_SUCCESS)
        return false;
    for (cl_uint i = 0; i < launch->kernel->count; i++) {
        const Buffer *buffer = launch->arguments[i].buffer;
        if (may_write(&launch->kernel->parameters[i], buffer))
            fetch(buffer, g_hash_table_lookup(copies, buffer));
    }
    return true;
}

bool real_launch(const NDRange *launch)
{
    cl_program program = is_open() ? build(launch->kernel->program) : NULL;
    cl_kernel kernel = program ? real.clCreateKernel(program, launch->kernel->name, NULL) : NULL;
    const bool has_run = kernel && run(kernel, launch);
    if (kernel)
        real.clReleaseKernel(kernel);
    return has_run;
}
