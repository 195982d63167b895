/* Recomputes the built-in functions that Oclgrind 21.10 gets wrong, so that right code is not
 * failed for them. solutions/03-vector-add/1-add/variations/awkward-builtins.patch uses each. */
#include "checker/oclgrind/events.h"
#include "checker/oclgrind/llvm.h"

#include <glib.h>
#include <math.h>
#include <string.h>

typedef struct {
    const WorkItemState *item;
    const void *instruction;
    char name[48];
    const char *parameters; /* mangled, as in "Dv4_ii" for (int4, int) */
    Value result;
} BuiltinCall;

/* A scalar stands for a vector of copies of itself. */
static uint8_t *element(Value value, unsigned index)
{
    return value.data + (size_t)(value.count > 1 ? index : 0) * value.size;
}

static Value argument(const BuiltinCall *call, unsigned index)
{
    return shim_value(call->item, LLVMGetOperand(call->instruction, index));
}

static uint64_t bits_of(Value value, unsigned index)
{
    uint64_t bits = 0;
    memcpy(&bits, element(value, index), value.size);
    return bits;
}

static void set_bits(Value value, unsigned index, uint64_t bits)
{
    memcpy(element(value, index), &bits, value.size);
}

static double real_of(Value value, unsigned index)
{
    const void *bytes = element(value, index);
    return value.size == sizeof(float) ? *(const float *)bytes : *(const double *)bytes;
}

static char element_type(const BuiltinCall *call)
{
    return g_str_has_prefix(call->parameters, "Dv") ? strchr(call->parameters, '_')[1]
                                                    : call->parameters[0];
}

static void limit(const BuiltinCall *call, unsigned bound_index, bool is_upper, Value from)
{
    /* Flipping the sign bit puts signed values in the order of unsigned ones. */
    const uint64_t flip = strchr("acsil", element_type(call)) ? 1ULL << (8 * from.size - 1) : 0;
    for (unsigned i = 0; i < call->result.count; i++) {
        const uint64_t value = bits_of(from, i), bound = bits_of(argument(call, bound_index), i);
        set_bits(call->result, i, ((value ^ flip) < (bound ^ flip)) == is_upper ? value : bound);
    }
}

static void scale_by_power_of_two(const BuiltinCall *call)
{
    for (unsigned i = 0; i < call->result.count; i++) {
        const double scaled =
            ldexp(real_of(argument(call, 0), i), (int32_t)bits_of(argument(call, 1), i));
        if (call->result.size == sizeof(float))
            *(float *)element(call->result, i) = (float)scaled;
        else
            *(double *)element(call->result, i) = scaled;
    }
}

static void select_bits(const BuiltinCall *call)
{
    for (unsigned i = 0; i < call->result.count; i++) {
        const uint64_t mask = bits_of(argument(call, 2), i);
        set_bits(call->result, i,
                 (bits_of(argument(call, 0), i) & ~mask) | (bits_of(argument(call, 1), i) & mask));
    }
}

/* Oclgrind rounds negative numbers the other way. What is out of range keeps its result. */
static void round_to_signed(const BuiltinCall *call, double (*round_off)(double))
{
    const double range = ldexp(1, 8 * (int)call->result.size - 1);
    for (unsigned i = 0; i < call->result.count; i++) {
        const double rounded = round_off(real_of(argument(call, 0), i));
        if (rounded >= -range && rounded < range)
            set_bits(call->result, i, (uint64_t)(int64_t)rounded);
    }
}

static void correct_integers(const BuiltinCall *call)
{
    const bool is_clamp = g_str_equal(call->name, "clamp");
    if (is_clamp || g_str_equal(call->name, "max") || g_str_equal(call->name, "min"))
        limit(call, 1, g_str_equal(call->name, "min"), argument(call, 0));
    if (is_clamp)
        limit(call, 2, true, call->result);
}

static void correct_reals(const BuiltinCall *call)
{
    const char *name = call->name;
    const bool gives_signed = g_str_has_prefix(name, "convert_") && strchr("csil", name[8]);
    if (g_str_equal(name, "ldexp"))
        scale_by_power_of_two(call);
    else if (g_str_equal(name, "bitselect"))
        select_bits(call);
    else if (gives_signed && g_str_has_suffix(name, "_rtn"))
        round_to_signed(call, floor);
    else if (gives_signed && g_str_has_suffix(name, "_rtp"))
        round_to_signed(call, ceil);
}

void on_result(const WorkItemState *item, const void *instruction, Value result)
{
    if (LLVMGetInstructionOpcode(instruction) != LLVM_CALL || !result.data)
        return;
    size_t length;
    const void *function = LLVMGetCalledValue(instruction);
    const char *mangled = LLVMGetValueName2(function, &length);
    if (!g_str_has_prefix(mangled, "_Z") || !LLVMIsDeclaration(function))
        return;
    BuiltinCall call = {.item = item, .instruction = instruction, .result = result};
    char *name;
    length = g_ascii_strtoull(mangled + 2, &name, 10);
    if (length >= sizeof call.name || length >= strlen(name))
        return;
    memcpy(call.name, name, length);
    call.parameters = name + length;
    if (strchr("fd", element_type(&call)))
        correct_reals(&call);
    else if (result.count > 1)
        correct_integers(&call);
}
