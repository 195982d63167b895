/* Building a program in one step, or compiling its units and linking them. */
#include "checker/api/entry/entry.h"

typedef void(CL_CALLBACK *BuildFunction)(cl_program, void *);

typedef struct {
    BuildFunction function;
    void *data;
    Program *program;
} BuildCallback;

static void run_callback(void *data)
{
    const BuildCallback *callback = data;
    callback->function((cl_program)callback->program, callback->data);
}

static void check_start(Call *call, const Object *owner, cl_uint count, const cl_device_id *devices,
                        BuildCallback callback)
{
    devices_require_in(call, owner, count, devices);
    if (callback.data && !callback.function)
        call_refuse(call, CL_INVALID_VALUE, "there is data for a callback, but no callback");
}

static void require_no_kernels(Call *call, const Program *program)
{
    for (const GList *node = objects_all()->head; node && program && program->build;
         node = node->next) {
        const Kernel *kernel = node->data;
        if (kernel->object.type == OBJECT_KERNEL && kernel->object.references &&
            kernel->program == program)
            call_refuse(call, CL_INVALID_OPERATION,
                        "the program still has a kernel, %s\nRelease its kernels before you build "
                        "it again, or make a new program.",
                        kernel->name);
    }
}

static void set_one_unit(Program *program, const char *options, const char *const *header_names,
                         const char *const *headers)
{
    g_autofree char *one_line = g_strdelimit(g_strdup(options ?: ""), "\r\n", ' ');
    GVariant *unit =
        g_variant_new("(^ay^ay^aay^aay)", program->source->str, one_line, header_names, headers);
    program_set_units(program, g_variant_new_array(NULL, &unit, 1));
}

/* `line` is where the unit starts in the program's source, and moves on to the next. */
static const Build *make_unit(const Program *program, size_t index, size_t *line)
{
    const char *text, *given;
    g_autofree const char **names = NULL;
    g_autofree const char **headers = NULL;
    g_variant_get_child(program->units, index, "(^&ay^&ay^a&ay^a&ay)", &text, &given, &names,
                        &headers);
    g_autoptr(GString) source = g_string_new(text);
    g_autoptr(GString) options = g_string_new(given);
    g_autofree char *numbering = g_strdup_printf("#line %zu\n", *line);
    if (index && backend.simulator)
        g_string_insert(source, g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0, numbering);
    for (const char *at = text; *at; at++)
        *line += *at == '\n';
    ++*line;
    RUN_HOOK(adapt, source, options);
    if (program->is_in_units)
        return backend_compile(source->str, options->str, names, headers);
    /* A program may write a header anew between two builds of one source. */
    const bool may_differ = driver.config->is_whole_program && program->origin == FROM_SOURCE &&
                            g_regex_match_simple("#\\s*include", text, G_REGEX_RAW, 0);
    return (may_differ ? backend_rebuild : backend_build)(source->str, options->str);
}

/* A library is only its units, so the real linker runs for an executable alone. */
static const Build *make(const Program *program, cl_program_binary_type type)
{
    const size_t count = g_variant_n_children(program->units);
    g_autofree const Build **parts = g_new0(const Build *, count + 1);
    for (size_t i = 0, line = 1; i < count; i++) {
        parts[i] = make_unit(program, i, &line);
        if (parts[i]->status != CL_SUCCESS)
            return parts[i];
    }
    return program->is_in_units && type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE ? backend_link(parts)
                                                                             : parts[0];
}

static char *first_error(const char *log)
{
    const char *error = strstr(log, "error:");
    return error ? g_strndup(error, strcspn(error, "\n")) : g_strdup("");
}

static void build(Call *call, Program *program, cl_program_binary_type type, const char *options,
                  BuildCallback callback)
{
    g_free(program->last_options);
    program->last_options = g_strdup(options);
    program->build = make(program, type);
    const cl_int status = program->build->status;
    program->binary_type = status == CL_SUCCESS ? type : CL_PROGRAM_BINARY_TYPE_NONE;
    g_autofree char *complaint = first_error(program->build->log);
    if (status != CL_SUCCESS && program->origin == FROM_LINK)
        call_refuse(call, CL_LINK_PROGRAM_FAILURE,
                    "the programs do not link\nEach function must be defined in exactly one of "
                    "them. %s",
                    complaint);
    else if (status != CL_SUCCESS)
        call_refuse(call, status == CL_LINK_PROGRAM_FAILURE ? CL_BUILD_PROGRAM_FAILURE : status,
                    "the source does not build with these options\nWas all of it passed, with the "
                    "right length, and is each macro that it needs defined? %s",
                    complaint);
    callback.program = program;
    if (callback.function)
        strict_defer(run_callback, g_memdup2(&callback, sizeof callback));
}

ENTRY_POINT(cl_int, clBuildProgram, cl_program handle, cl_uint count, const cl_device_id *devices,
            const char *options, BuildFunction function, void *data)
{
    BEGIN_CALL(call);
    const BuildCallback callback = {function, data, NULL};
    Program *program = object_get(call, handle, OBJECT_PROGRAM);
    check_start(call, (Object *)program, count, devices, callback);
    require_no_kernels(call, program);
    if (program && program->origin == FROM_LINK)
        call_refuse(call, CL_INVALID_OPERATION, "a program from clLinkProgram is built already");
    if (program && program->origin == FROM_BINARY &&
        program->binary_type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
        call_refuse(call, CL_INVALID_BINARY, "the binary is not linked yet\nUse clLinkProgram.");
    if (!program || call->status != CL_SUCCESS)
        return call->status;
    if (program->origin == FROM_SOURCE) {
        const char *const none[] = {NULL};
        program->is_in_units = false;
        set_one_unit(program, options, none, none);
    }
    build(call, program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, options, callback);
    return call->status;
}

static void require_source(Call *call, const Program *program)
{
    if (program && program->origin != FROM_SOURCE)
        call_refuse(call, CL_INVALID_OPERATION, "the program was not made from source");
}

ENTRY_POINT(cl_int, clCompileProgram, cl_program handle, cl_uint count, const cl_device_id *devices,
            const char *options, cl_uint header_count, const cl_program *headers,
            const char **header_names, BuildFunction function, void *data)
{
    BEGIN_CALL(call);
    const BuildCallback callback = {function, data, NULL};
    Program *program = object_get(call, handle, OBJECT_PROGRAM);
    check_start(call, (Object *)program, count, devices, callback);
    if (header_count ? !headers || !header_names : headers || header_names)
        return call_refuse(call, CL_INVALID_VALUE,
                           "the headers, their names and their number disagree");
    require_no_kernels(call, program);
    require_source(call, program);
    g_autofree const char **names = g_new0(const char *, header_count + 1);
    g_autofree const char **texts = g_new0(const char *, header_count + 1);
    for (cl_uint i = 0; i < header_count && call->status == CL_SUCCESS; i++) {
        const Program *header = object_get(call, headers[i], OBJECT_PROGRAM);
        require_source(call, header);
        if (!header_names[i])
            call_refuse(call, CL_INVALID_VALUE, "header %u has no name", i);
        names[i] = header_names[i];
        texts[i] = header ? header->source->str : NULL;
    }
    if (!program || call->status != CL_SUCCESS)
        return call->status;
    program->is_in_units = true;
    set_one_unit(program, options, names, texts);
    build(call, program, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, options, callback);
    return call->status;
}

/* The options for arithmetic allow something and demand nothing. */
static cl_program_binary_type type_to_link(Call *call, const char *options)
{
    static const char *const known[] = {"",
                                        "-create-library",
                                        "-enable-link-options",
                                        "-cl-denorms-are-zero",
                                        "-cl-no-signed-zeros",
                                        "-cl-no-signed-zeroes",
                                        "-cl-unsafe-math-optimizations",
                                        "-cl-finite-math-only",
                                        "-cl-fast-relaxed-math",
                                        "-cl-no-subgroup-ifp",
                                        NULL};
    g_auto(GStrv) words = g_strsplit_set(options ?: "", " \t\r\n", 0);
    for (char **word = words; *word; word++)
        if (!g_strv_contains(known, *word))
            call_refuse(call, CL_INVALID_LINKER_OPTIONS,
                        "%s is not an option of the linker\nThe compiler's options go to "
                        "clCompileProgram.",
                        *word);
    if (g_strv_contains((const char *const *)words, "-create-library"))
        return CL_PROGRAM_BINARY_TYPE_LIBRARY;
    if (g_strv_contains((const char *const *)words, "-enable-link-options"))
        call_refuse(call, CL_INVALID_LINKER_OPTIONS, "-enable-link-options needs -create-library");
    return CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

static GVariant *units_of(Call *call, const Object *context, cl_uint count, const cl_program *parts)
{
    GVariantBuilder units;
    g_variant_builder_init(&units, G_VARIANT_TYPE("a" UNIT_TYPE));
    if (!parts || !count)
        call_refuse(call, CL_INVALID_VALUE, "there is nothing to link");
    for (cl_uint i = 0; parts && i < count && call->status == CL_SUCCESS; i++) {
        const Program *part = object_get_with(call, parts[i], OBJECT_PROGRAM, context);
        if (part && part->binary_type != CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT &&
            part->binary_type != CL_PROGRAM_BINARY_TYPE_LIBRARY)
            call_refuse(call, CL_INVALID_OPERATION,
                        "program %u is neither a library nor made by clCompileProgram", i);
        for (size_t j = 0; part && !call->status && j < g_variant_n_children(part->units); j++) {
            g_autoptr(GVariant) unit = g_variant_get_child_value(part->units, j);
            g_variant_builder_add_value(&units, unit);
        }
    }
    return g_variant_ref_sink(g_variant_builder_end(&units));
}

ENTRY_POINT(cl_program, clLinkProgram, cl_context handle, cl_uint count,
            const cl_device_id *devices, const char *options, cl_uint part_count,
            const cl_program *parts, BuildFunction function, void *data, cl_int *error)
{
    BEGIN_CALL(call);
    const BuildCallback callback = {function, data, NULL};
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    check_start(call, context, count, devices, callback);
    g_autoptr(GVariant) units = units_of(call, context, part_count, parts);
    const cl_program_binary_type type = type_to_link(call, options);
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    Program *program = program_new(call, context, FROM_LINK);
    program->is_in_units = true;
    program_set_units(program, units);
    build(call, program, type, options, callback);
    /* One that has failed to link is given out all the same, for its log. */
    call_result(call, program, error);
    return (cl_program)program;
}
