/* Programs, and their builds and binaries. */
#include "checker/api/entry/entry.h"

/* A "binary" is a NUL, this, a checksum, the options and the source, so that it suits any backend.
 * The NUL trips code that takes it for a string, as a real binary would. */
#define BINARY_MAGIC "CLBOOKBIN"

typedef void(CL_CALLBACK *BuildFunction)(cl_program, void *);

typedef struct {
    BuildFunction function;
    cl_program program;
    void *data;
} BuildCallback;

static void program_clear(void *object)
{
    Program *program = object;
    g_string_free(program->source, TRUE);
    g_free(program->options);
}

static Program *program_new(const Call *call, Object *context)
{
    Program *program = object_new(call, OBJECT_PROGRAM, sizeof *program, context, program_clear);
    program->source = g_string_new(NULL);
    program->options = g_strdup("");
    return program;
}

void program_require_built(Call *call, const Program *program)
{
    if (program && !program->is_executable)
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
    Program *program = program_new(call, context);
    g_string_append(program->source, source->str);
    return call_result(call, program, error);
}

static char *binary_of(const char *options, const char *source)
{
    g_autofree char *body = g_strconcat(options, "\n", source, NULL);
    return g_strdup_printf(BINARY_MAGIC "%08x\n%s", g_str_hash(body), body);
}

/* Gives the binary's header, options and source, or NULL if it is damaged. */
static char **split_binary(const unsigned char *binary, size_t length)
{
    g_autofree char *text = g_strndup((const char *)binary + 1, length - 1);
    g_auto(GStrv) parts = g_strsplit(text, "\n", 3);
    if (g_strv_length(parts) < 3 || binary[0] || strlen(text) != length - 1)
        return NULL;
    g_autofree char *whole = binary_of(parts[1], parts[2]);
    return g_str_equal(whole, text) ? g_steal_pointer(&parts) : NULL;
}

static void require_devices(Call *call, cl_uint count, const cl_device_id *devices)
{
    if ((count == 0) != (devices == NULL))
        call_refuse(call, CL_INVALID_VALUE, "the list of devices and its length disagree");
    for (cl_uint i = 0; devices && i < count && call->status == CL_SUCCESS; i++)
        device_require(call, devices[i]);
}

ENTRY_POINT(cl_program, clCreateProgramWithBinary, cl_context handle, cl_uint count,
            const cl_device_id *devices, const size_t *lengths, const unsigned char **binaries,
            cl_int *statuses, cl_int *error)
{
    BEGIN_CALL(call);
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    require_devices(call, count, devices);
    if (count != 1 || !lengths || !binaries || !lengths[0] || !binaries[0]) {
        call_refuse(call, CL_INVALID_VALUE, "it needs one binary, with its length, for the device");
        return call_result(call, NULL, error);
    }
    host_require(call, (Range){(char *)binaries[0], lengths[0]});
    g_auto(GStrv) parts = call->status ? NULL : split_binary(binaries[0], lengths[0]);
    if (!parts)
        call_refuse(call, CL_INVALID_BINARY, "the binary is damaged, or is another driver's");
    if (statuses)
        statuses[0] = call->status;
    if (!parts)
        return call_result(call, NULL, error);
    Program *program = program_new(call, context);
    g_free(program->options);
    program->options = g_strdup(parts[1]);
    g_string_append(program->source, parts[2]);
    program->is_binary = true;
    return call_result(call, program, error);
}

static void run_callback(void *data)
{
    const BuildCallback *callback = data;
    callback->function(callback->program, callback->data);
}

static char *first_error(const char *log)
{
    const char *error = strstr(log, "error:");
    return error ? g_strndup(error, strcspn(error, "\n")) : g_strdup("");
}

static void build(Call *call, Program *program, const char *options, cl_int failure,
                  BuildCallback callback)
{
    if (callback.data && !callback.function) {
        call_refuse(call, CL_INVALID_VALUE, "there is data for a callback, but no callback");
        return;
    }
    if (!program->is_binary && options != program->options) {
        g_free(program->options);
        program->options = g_strdelimit(g_strdup(options ? options : ""), "\r\n", ' ');
    }
    const StrictHooks *hooks = &driver.config->hooks;
    program->build =
        (hooks->build ? hooks->build : backend_build)(program->source->str, program->options);
    const cl_int status = program->build->status;
    g_autofree char *complaint = first_error(program->build->log);
    if (status != CL_SUCCESS)
        call_refuse(call, status == CL_BUILD_PROGRAM_FAILURE ? failure : status,
                    "the source does not build with these options\nWas all of it passed, with the "
                    "right length, and is each macro that it needs defined? %s",
                    complaint);
    program->is_executable = status == CL_SUCCESS && failure != CL_COMPILE_PROGRAM_FAILURE;
    if (callback.function)
        strict_defer(run_callback, g_memdup2(&callback, sizeof callback));
}

static void require_no_kernels(Call *call, const Program *program)
{
    PTR_EACH (const Kernel, kernel, all_objects)
        if (kernel->object.type == OBJECT_KERNEL && kernel->object.references &&
            kernel->program == program)
            call_refuse(call, CL_INVALID_OPERATION,
                        "the program still has a kernel, %s\nRelease its kernels before you build "
                        "it again, or make a new program.",
                        kernel->name);
}

ENTRY_POINT(cl_int, clBuildProgram, cl_program handle, cl_uint count, const cl_device_id *devices,
            const char *options, BuildFunction function, void *data)
{
    BEGIN_CALL(call);
    Program *program = object_get(call, handle, OBJECT_PROGRAM);
    require_devices(call, count, devices);
    require_no_kernels(call, program);
    if (call->status == CL_SUCCESS)
        build(call, program, options, CL_BUILD_PROGRAM_FAILURE,
              (BuildCallback){function, handle, data});
    return call->status;
}

ENTRY_POINT(cl_int, clCompileProgram, cl_program handle, cl_uint count, const cl_device_id *devices,
            const char *options, cl_uint header_count, const cl_program *headers G_GNUC_UNUSED,
            const char **header_names G_GNUC_UNUSED, BuildFunction function, void *data)
{
    BEGIN_CALL(call);
    Program *program = object_get(call, handle, OBJECT_PROGRAM);
    require_devices(call, count, devices);
    require_no_kernels(call, program);
    if (header_count)
        call_refuse(call, CL_INVALID_OPERATION, "this driver takes no embedded headers");
    if (call->status == CL_SUCCESS)
        build(call, program, options, CL_COMPILE_PROGRAM_FAILURE,
              (BuildCallback){function, handle, data});
    return call->status;
}

ENTRY_POINT(cl_program, clLinkProgram, cl_context handle, cl_uint count,
            const cl_device_id *devices, const char *options G_GNUC_UNUSED, cl_uint part_count,
            const cl_program *parts, BuildFunction function, void *data, cl_int *error)
{
    BEGIN_CALL(call);
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    require_devices(call, count, devices);
    if (!parts || !part_count) {
        call_refuse(call, CL_INVALID_VALUE, "there is nothing to link");
        return call_result(call, NULL, error);
    }
    for (cl_uint i = 0; i < part_count; i++) {
        const Program *part = object_get_with(call, parts[i], OBJECT_PROGRAM, context);
        if (part && !part->build)
            call_refuse(call, CL_INVALID_OPERATION, "program %u has not been compiled", i);
    }
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    Program *program = program_new(call, context);
    for (cl_uint i = 0; i < part_count; i++)
        g_string_append(program->source, ((const Program *)parts[i])->source->str);
    build(call, program, ((const Program *)parts[0])->options, CL_LINK_PROGRAM_FAILURE,
          (BuildCallback){function, (cl_program)program, data});
    program->object.references = call->status == CL_SUCCESS;
    return call_result(call, program, error);
}

static cl_int answer_binary(Call *call, const Program *program, cl_program_info name, Query query)
{
    g_autofree char *binary =
        program->is_executable ? binary_of(program->options, program->source->str) : g_strdup("");
    const size_t size = *binary ? 1 + strlen(binary) : 0;
    if (name == CL_PROGRAM_BINARY_SIZES)
        return ANSWER(call, query, size_t, size);
    /* The value is a list of pointers to fill, and stays as it is. */
    char *room = query.value && query.room >= sizeof room ? *(char **)query.value : NULL;
    if (room && strict_usable_size((Range){room, size}) < size) {
        call->status = CL_INVALID_VALUE;
        call_report(
            call, CERTAIN, KIND_OUT_OF_BOUNDS,
            "the binary needs %zu bytes, but the list's first pointer does not lead to that many\n"
            "CL_PROGRAM_BINARIES takes a list of pointers, one for each device. Allocate the size "
            "that CL_PROGRAM_BINARY_SIZES gives, and pass the address of your pointer, not the "
            "pointer itself.",
            size);
    }
    if (room && size && call->status == CL_SUCCESS) {
        room[0] = '\0';
        memcpy(room + 1, binary, size - 1);
    }
    return ANSWER(call, query, char *, room);
}

ENTRY_POINT(cl_int, clGetProgramInfo, cl_program handle, cl_program_info name, size_t room,
            void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Program *program = object_get(call, handle, OBJECT_PROGRAM);
    if (!program)
        return call->status;
    const Query query = {room, value, size};
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, program->object.references);
    case CL_PROGRAM_CONTEXT:
        return ANSWER(call, query, void *, program->object.context);
    case CL_PROGRAM_NUM_DEVICES:
        return ANSWER(call, query, cl_uint, 1);
    case CL_PROGRAM_DEVICES:
        return ANSWER(call, query, cl_device_id, context_of(&program->object)->device);
    case CL_PROGRAM_SOURCE:
        return call_answer_text(call, query, program->is_binary ? "" : program->source->str);
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return answer_binary(call, program, name, query);
    default:
        program_require_built(call, program);
        if (call->status != CL_SUCCESS)
            return call->status;
        return call_forwarded(call,
                              clGetProgramInfo(program->build->program, name, room, value, size));
    }
}

ENTRY_POINT(cl_int, clGetProgramBuildInfo, cl_program handle, cl_device_id device,
            cl_program_build_info name, size_t room, void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Program *program = object_get(call, handle, OBJECT_PROGRAM);
    call->is_info_query = true;
    device_require(call, device);
    if (!program)
        return call->status;
    const Query query = {room, value, size};
    const Build *built = program->build;
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return ANSWER(call, query, cl_build_status,
                      !built ? CL_BUILD_NONE : (built->status ? CL_BUILD_ERROR : CL_BUILD_SUCCESS));
    case CL_PROGRAM_BUILD_OPTIONS:
        return call_answer_text(call, query, program->options);
    case CL_PROGRAM_BUILD_LOG:
        return call_answer_text(call, query, built ? built->log : "");
    case CL_PROGRAM_BINARY_TYPE:
        return ANSWER(call, query, cl_program_binary_type,
                      program->is_executable ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                                             : CL_PROGRAM_BINARY_TYPE_NONE);
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}
