#include "checker/oclgrind/launch.h"

#include "checker/oclgrind/llvm.h"
#include "common/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char name[64];
    size_t element_size; /* 0 if unknown */
    size_t row_length;   /* of a two-dimensional array, else 0 */
} Variable;

Launch launch;
static GHashTable *variables;

static void *variable_key(Space space, size_t buffer)
{
    return GSIZE_TO_POINTER(buffer * 4 + space);
}

void launch_begin(const Grid *grid)
{
    launch.grid = *grid;
    g_clear_pointer(&variables, g_hash_table_unref);
    variables = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

/* Reads a type as LLVM prints it, such as "[16 x [17 x float]] addrspace(3)*". */
static void read_type(Variable *variable, const char *type)
{
    size_t lanes = 1;
    for (unsigned depth = 0; *type == '[' || *type == '<'; depth++) {
        char *end;
        const size_t length = g_ascii_strtoull(type + 1, &end, 10);
        if (*type == '<')
            lanes = length == 3 ? 4 : length;
        else
            variable->row_length = depth == 1 ? length : 0;
        type = end + strlen(" x ");
    }
    const size_t bits = *type == 'i'                       ? g_ascii_strtoull(type + 1, NULL, 10)
                        : g_str_has_prefix(type, "float")  ? 32
                        : g_str_has_prefix(type, "double") ? 64
                                                           : 0;
    variable->element_size = lanes * bits / 8;
}

Space space_of_variable(const void *value)
{
    char *type = LLVMPrintTypeToString(LLVMTypeOf(value));
    const Space space = strstr(type, "%opencl.")       ? SPACE_PRIVATE /* an image or sampler */
                        : strstr(type, "addrspace(3)") ? SPACE_LOCAL
                        : strstr(type, "addrspace")    ? SPACE_GLOBAL
                                                       : SPACE_PRIVATE;
    LLVMDisposeMessage(type);
    return space;
}

void on_variable(Space space, size_t buffer, const void *value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    /* A __local array is named "kernel.array". */
    const char *dot = strchr(name, '.');
    Variable *variable = g_new0(Variable, 1);
    g_strlcpy(variable->name, dot ? dot + 1 : name, sizeof variable->name);
    char *type = LLVMPrintTypeToString(LLVMTypeOf(value));
    read_type(variable, type);
    LLVMDisposeMessage(type);
    g_hash_table_insert(variables, variable_key(space, buffer), variable);
}

static const Variable *variable_of(const Access *access)
{
    return g_hash_table_lookup(variables, variable_key(access->space, access->buffer));
}

unsigned line_of(const void *instruction)
{
    return instruction ? LLVMGetDebugLocLine(instruction) : 0;
}

Place place_of(const void *instruction)
{
    return (Place){.line = line_of(instruction)};
}

char *name_work_item(uint32_t group, uint32_t lane)
{
    if (lane == WHOLE_GROUP)
        return g_strdup("an asynchronous copy");
    const Grid *grid = &launch.grid;
    GString *name = g_string_new(grid->dimensions > 1 ? "work-item (" : "work-item ");
    for (unsigned i = 0; i < grid->dimensions; i++) {
        const size_t id = group % grid->groups[i] * grid->local[i] + lane % grid->local[i];
        g_string_append_printf(name, "%s%zu", i ? "," : "", grid->offset[i] + id);
        group /= grid->groups[i];
        lane /= grid->local[i];
    }
    if (grid->dimensions > 1)
        g_string_append_c(name, ')');
    return g_string_free(name, FALSE);
}

const char *name_buffer(const Access *access)
{
    const Variable *variable = variable_of(access);
    return variable ? variable->name : NULL;
}

size_t element_size(const Access *access)
{
    const Variable *variable = variable_of(access);
    return variable && variable->element_size ? variable->element_size : MAX(access->size, 1);
}

char *name_element(const Access *access)
{
    const Variable *variable = variable_of(access);
    if (!variable)
        return g_strdup(access->space == SPACE_PRIVATE ? "a private variable" : "memory");
    const long long size = element_size(access), row = variable->row_length;
    const long long index = access->offset / size;
    if ((long long)access->size > size)
        return g_strdup_printf("%s[%lld..%lld]", variable->name, index,
                               index + (long long)access->size / size - 1);
    if (row && index >= 0)
        return g_strdup_printf("%s[%lld][%lld]", variable->name, index / row, index % row);
    return g_strdup_printf("%s[%lld]", variable->name, index);
}

Evidence *report_access(const Access *access, Certainty certainty, const char *kind,
                        const char *format, ...)
{
    Evidence *entry = evidence_add_text(&launch.evidence, certainty, kind,
                                        place_of(access->instruction), FORMATTED(format));
    if (access->space == SPACE_GLOBAL && name_buffer(access))
        entry->argument = g_strdup(name_buffer(access));
    return entry;
}
