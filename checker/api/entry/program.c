/* Programs: making them from source, and what they say of themselves. */
#include "checker/api/entry/entry.h"

static void program_destroy(void *object)
{
    Program *program = object;
    g_string_free(program->source, TRUE);
    g_free(program->options);
    g_free(program->last_options);
    g_clear_pointer(&program->units, g_variant_unref);
    program->build = NULL;
}

Program *program_new(const Call *call, Object *context, ProgramOrigin origin)
{
    static const ObjectMethods methods = {.destroy = program_destroy};
    Program *program = object_new(call, OBJECT_PROGRAM, sizeof *program, context, &methods);
    program->origin = origin;
    program->source = g_string_new(NULL);
    program->options = g_strdup("");
    return program;
}

void program_set_units(Program *program, GVariant *units)
{
    g_clear_pointer(&program->units, g_variant_unref);
    program->units = g_variant_ref_sink(units);
    g_free(program->options);
    g_variant_get_child(units, 0, "(ay^ayaayaay)", NULL, &program->options, NULL, NULL);
    g_string_truncate(program->source, 0);
    for (size_t i = 0; i < g_variant_n_children(units); i++) {
        const char *source;
        g_variant_get_child(units, i, "(^&ayayaayaay)", &source, NULL, NULL, NULL);
        g_string_append_printf(program->source, "%s%s", i ? "\n" : "", source);
    }
}

bool program_has_option(const Program *program, const char *option)
{
    for (size_t i = 0; i < g_variant_n_children(program->units); i++) {
        const char *options;
        g_variant_get_child(program->units, i, "(ay^&ayaayaay)", NULL, &options, NULL, NULL);
        if (strstr(options, option))
            return true;
    }
    return false;
}

void program_require_built(Call *call, const Program *program)
{
    if (program && (!program->build || program->binary_type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE))
        call_refuse(call, CL_INVALID_PROGRAM_EXECUTABLE,
                    "the program has not been built\nCall clBuildProgram first, and check what it "
                    "returns.");
}

ENTRY_POINT(cl_program, clCreateProgramWithSource, cl_context handle, cl_uint count,
            const char **strings, const size_t *lengths, cl_int *error)
{
    BEGIN_CALL(call);
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    if (!count || !strings)
        call_refuse(call, CL_INVALID_VALUE, "there is no source");
    host_require(call, (Range){(char *)strings, count * sizeof *strings});
    g_autoptr(GString) source = g_string_new(NULL);
    for (cl_uint i = 0; strings && i < count && call->status == CL_SUCCESS; i++) {
        if (!strings[i]) {
            call_refuse(call, CL_INVALID_VALUE, "string %u of the source is NULL", i);
            break;
        }
        const size_t length = lengths && lengths[i] ? lengths[i] : strlen(strings[i]);
        host_require(call, (Range){(char *)strings[i], length});
        if (call->status == CL_SUCCESS)
            g_string_append_len(source, strings[i], strnlen(strings[i], length));
    }
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    Program *program = program_new(call, context, FROM_SOURCE);
    g_string_append(program->source, source->str);
    return call_result(call, program, error);
}

ENTRY_POINT(cl_program, clCreateProgramWithBuiltInKernels, cl_context handle, cl_uint count,
            const cl_device_id *devices, const char *names G_GNUC_UNUSED, cl_int *error)
{
    BEGIN_CALL(call);
    devices_require_in(call, object_get(call, handle, OBJECT_CONTEXT), count, devices);
    call_refuse(call, CL_INVALID_VALUE, "this device has no built-in kernels");
    return call_result(call, NULL, error);
}

ENTRY_POINT(cl_int, clGetProgramInfo, cl_program handle, cl_program_info name, size_t room,
            void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Program *program = object_get(call, handle, OBJECT_PROGRAM);
    if (!program)
        return call->status;
    const Query query = {room, value, size};
    const GPtrArray *devices = context_of(&program->object)->devices;
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, program->object.references);
    case CL_PROGRAM_CONTEXT:
        return call_answer_object(call, query, program->object.context);
    case CL_PROGRAM_NUM_DEVICES:
        return ANSWER(call, query, cl_uint, devices->len);
    case CL_PROGRAM_DEVICES:
        return call_answer(call, query, devices->pdata, devices->len * sizeof(cl_device_id));
    case CL_PROGRAM_SOURCE:
        return call_answer_text(call, query,
                                program->origin == FROM_SOURCE ? program->source->str : "");
    case CL_PROGRAM_IL:
        return call_answer(call, query, NULL, 0);
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
        program_require_built(call, program);
        return ANSWER(call, query, cl_bool, CL_FALSE);
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return program_answer_binaries(call, program, name, query);
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
        program_require_built(call, program);
        if (call->status != CL_SUCCESS)
            return call->status;
        return call_forwarded(call,
                              clGetProgramInfo(program->build->program, name, room, value, size));
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}

ENTRY_POINT(cl_int, clGetProgramBuildInfo, cl_program handle, cl_device_id device,
            cl_program_build_info name, size_t room, void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Program *program = object_get(call, handle, OBJECT_PROGRAM);
    call->is_info_query = true;
    device_require_in(call, (const Object *)program, device);
    if (!program)
        return call->status;
    const Query query = {room, value, size};
    const Build *built = program->build;
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return ANSWER(call, query, cl_build_status,
                      !built ? CL_BUILD_NONE : (built->status ? CL_BUILD_ERROR : CL_BUILD_SUCCESS));
    case CL_PROGRAM_BUILD_OPTIONS:
        return call_answer_text(call, query, program->last_options ?: "");
    case CL_PROGRAM_BUILD_LOG:
        return call_answer_text(call, query, built ? built->log : "");
    case CL_PROGRAM_BINARY_TYPE:
        return ANSWER(call, query, cl_program_binary_type, program->binary_type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
        return ANSWER(call, query, size_t, 0);
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}
