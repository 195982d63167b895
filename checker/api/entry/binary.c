/* A program's "binary" holds its sources and options, so that it suits any backend. */
#include "checker/api/entry/entry.h"

/* Then come a digest of the rest, and a GVariant. The NUL trips code that takes the binary for a
 * string, as a real one would. */
static const char MAGIC[] = "\0CLBOOKBIN";
enum { HEADER_BYTES = sizeof MAGIC + sizeof(uint64_t) };
#define BODY_TYPE "(uba" UNIT_TYPE ")"
#define BODY_FORMAT "(ub@a" UNIT_TYPE ")"

static GByteArray *binary_of(const Program *program)
{
    GByteArray *binary = g_byte_array_new();
    if (program->binary_type == CL_PROGRAM_BINARY_TYPE_NONE)
        return binary;
    g_autoptr(GVariant) body =
        g_variant_new(BODY_FORMAT, program->binary_type, program->is_in_units, program->units);
    const Range bytes = {(char *)g_variant_get_data(body), g_variant_get_size(body)};
    const uint64_t digest = digest_of(bytes);
    g_byte_array_append(binary, (const guint8 *)MAGIC, sizeof MAGIC);
    g_byte_array_append(binary, (const guint8 *)&digest, sizeof digest);
    return g_byte_array_append(binary, (const guint8 *)bytes.start, bytes.size);
}

/* NULL if it is damaged. */
static GVariant *body_of(const unsigned char *binary, size_t length)
{
    if (length <= HEADER_BYTES || memcmp(binary, MAGIC, sizeof MAGIC) != 0)
        return NULL;
    const Range bytes = {(char *)binary + HEADER_BYTES, length - HEADER_BYTES};
    if (memcmp(binary + sizeof MAGIC, &(uint64_t){digest_of(bytes)}, sizeof(uint64_t)) != 0)
        return NULL;
    g_autoptr(GBytes) copy = g_bytes_new(bytes.start, bytes.size);
    g_autoptr(GVariant) body = g_variant_new_from_bytes(G_VARIANT_TYPE(BODY_TYPE), copy, FALSE);
    g_autoptr(GVariant) units = g_variant_get_child_value(body, 2);
    return g_variant_n_children(units) ? g_steal_pointer(&body) : NULL;
}

static GVariant *read_binary(Call *call, const unsigned char *binary, size_t length, cl_int *status)
{
    GVariant *body = NULL;
    if (!binary || !length)
        call_refuse(call, CL_INVALID_VALUE,
                    "it needs one binary, with its length, for each device");
    host_require(call, (Range){(char *)binary, length});
    if (binary && call->status == CL_SUCCESS)
        body = body_of(binary, length);
    if (!body)
        call_refuse(call, CL_INVALID_BINARY, "the binary is damaged, or is another driver's");
    if (status)
        *status = call->status;
    return body;
}

ENTRY_POINT(cl_program, clCreateProgramWithBinary, cl_context handle, cl_uint count,
            const cl_device_id *devices, const size_t *lengths, const unsigned char **binaries,
            cl_int *statuses, cl_int *error)
{
    BEGIN_CALL(call);
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    devices_require_in(call, context, count, devices);
    if (!count || !lengths || !binaries) {
        call_refuse(call, CL_INVALID_VALUE,
                    "it needs one binary, with its length, for each device");
        return call_result(call, NULL, error);
    }
    g_autoptr(GVariant) body = NULL;
    for (cl_uint i = 0; i < count; i++) {
        g_clear_pointer(&body, g_variant_unref);
        body = read_binary(call, binaries[i], lengths[i], statuses ? &statuses[i] : NULL);
    }
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    Program *program = program_new(call, context, FROM_BINARY);
    gboolean is_in_units;
    g_autoptr(GVariant) units = NULL;
    g_variant_get(body, BODY_FORMAT, &program->binary_type, &is_in_units, &units);
    program->is_in_units = is_in_units;
    program_set_units(program, units);
    return call_result(call, program, error);
}

static void give_binary(Call *call, const GByteArray *binary, char *room)
{
    if (!room || !binary->len || call->status != CL_SUCCESS)
        return;
    if (strict_usable_size((Range){room, binary->len}) == binary->len) {
        memcpy(room, binary->data, binary->len);
        return;
    }
    call->status = CL_INVALID_VALUE;
    call_report(call, CERTAIN, KIND_OUT_OF_BOUNDS,
                "the binary needs %u bytes, but the list's first pointer does not lead to that "
                "many\nCL_PROGRAM_BINARIES takes a list of pointers, one for each device. Allocate "
                "the size that CL_PROGRAM_BINARY_SIZES gives, and pass the address of your "
                "pointer, not the pointer itself.",
                binary->len);
}

cl_int program_answer_binaries(Call *call, const Program *program, cl_program_info name,
                               Query query)
{
    g_autoptr(GByteArray) binary = binary_of(program);
    const size_t count = context_of(&program->object)->devices->len;
    g_autofree size_t *answer = g_new0(size_t, count);
    for (size_t i = 0; i < count; i++) {
        if (name == CL_PROGRAM_BINARY_SIZES) {
            answer[i] = binary->len;
        } else if (query.value && query.room >= count * sizeof(char *)) {
            /* The value is a list of pointers to fill, and stays as it is. */
            char *room = ((char **)query.value)[i];
            give_binary(call, binary, room);
            answer[i] = (size_t)room;
        }
    }
    return call_answer(call, query, answer, count * sizeof *answer);
}
