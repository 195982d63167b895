#include "checker/simulator/driver/driver.h"

cl_program driver_clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                            const size_t *lengths, cl_int *error)
{
    GString *source = g_string_new(NULL);
    for (cl_uint i = 0; i < count; i++)
        g_string_append_len(source, strings[i], lengths && lengths[i] ? (gssize)lengths[i] : -1);
    const struct _cl_program program = {object_new(), g_string_free(source, FALSE),
                                        .status = CL_BUILD_NONE};
    return made(g_memdup2(&program, sizeof program), CL_SUCCESS, error);
}

cl_int driver_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void (*notify)(cl_program, void *), void *data)
{
    if (program->status != CL_BUILD_NONE)
        return CL_INVALID_OPERATION;
    program->options = g_strdup(options ?: "");
    const cl_int status = compile(program->source, program->options, NULL,
                                  &program->executable.compiled, &program->log);
    program->status = status == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    if (notify)
        notify(program, data);
    return status;
}

cl_int driver_clCompileProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                               const char *options, cl_uint header_count, const cl_program *headers,
                               const char **header_names, void (*notify)(cl_program, void *),
                               void *data)
{
    if (program->status != CL_BUILD_NONE)
        return CL_INVALID_OPERATION;
    g_autofree const char **names = g_new0(const char *, header_count + 1);
    g_autofree const char **texts = g_new0(const char *, header_count + 1);
    for (cl_uint i = 0; i < header_count; i++) {
        names[i] = header_names[i];
        texts[i] = headers[i]->source;
    }
    program->options = g_strdup(options ?: "");
    const cl_int status = compile_unit(program->source, program->options, names, texts,
                                       &program->unit, &program->log);
    program->status = status == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    return status == CL_BUILD_PROGRAM_FAILURE   ? CL_COMPILE_PROGRAM_FAILURE
           : status == CL_INVALID_BUILD_OPTIONS ? CL_INVALID_COMPILER_OPTIONS
                                                : status;
}

cl_program driver_clLinkProgram(cl_context context, cl_uint count, const cl_device_id *devices,
                                const char *options, cl_uint part_count, const cl_program *parts,
                                void (*notify)(cl_program, void *), void *data, cl_int *error)
{
    g_autofree GBytes **units = g_new0(GBytes *, part_count + 1);
    for (cl_uint i = 0; i < part_count; i++)
        units[i] = parts[i]->unit;
    cl_program program = driver_clCreateProgramWithSource(context, 0, NULL, NULL, NULL);
    const cl_int status = compile("", "", units, &program->executable.compiled, &program->log);
    program->status = status == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    return made(program, status == CL_BUILD_PROGRAM_FAILURE ? CL_LINK_PROGRAM_FAILURE : status,
                error);
}

cl_int driver_clReleaseProgram(cl_program program)
{
    if (!object_release(program))
        return CL_SUCCESS;
    g_clear_pointer(&program->executable.compiled, compiled_free);
    g_bytes_unref(program->unit);
    g_free(program->source);
    g_free(program->options);
    g_free(program->log);
    g_free(program);
    return CL_SUCCESS;
}

cl_int driver_clGetProgramBuildInfo(cl_program program, cl_device_id device,
                                    cl_program_build_info name, size_t room, void *value,
                                    size_t *size)
{
    const Query query = {room, value, size};
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return ANSWER(query, cl_build_status, program->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return answer_text(query, program->options);
    case CL_PROGRAM_BUILD_LOG:
        return answer_text(query, program->log);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int answer_kernel_names(Query query, const Compiled *compiled)
{
    g_autoptr(GString) names = g_string_new(NULL);
    LIST_EACH (kernel, compiled->kernels)
        g_string_append_printf(names, "%s%s", names->len ? ";" : "", kernel->name);
    return answer_text(query, names->str);
}

cl_int driver_clGetProgramInfo(cl_program program, cl_program_info name, size_t room, void *value,
                               size_t *size)
{
    const Query query = {room, value, size};
    const Compiled *compiled = program->executable.compiled;
    switch (name) {
    case CL_PROGRAM_NUM_DEVICES:
        return ANSWER(query, cl_uint, 1);
    case CL_PROGRAM_DEVICES:
        return ANSWER(query, void *, &the_device);
    case CL_PROGRAM_SOURCE:
        return answer_text(query, program->source);
    case CL_PROGRAM_NUM_KERNELS:
        return compiled ? ANSWER(query, size_t, compiled->kernels.count)
                        : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_KERNEL_NAMES:
        return compiled ? answer_kernel_names(query, compiled) : CL_INVALID_PROGRAM_EXECUTABLE;
    default:
        return CL_INVALID_VALUE;
    }
}
