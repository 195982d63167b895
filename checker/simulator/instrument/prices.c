#include "checker/simulator/instrument/prices.h"

#include <stdlib.h>
#include <string.h>

/* For each element of a vector. */
typedef struct {
    const char *names; /* a regular expression */
    unsigned plain, special;
} Price;

static const Price real_opcodes[] = {
    {"fadd|fsub|fmul|fcmp|[su]itofp", 1, 0},
    {"fdiv|frem", 8, 1},
    {"fpto[su]i|fpext|fptrunc", 0, 1},
};

/* The first that matches counts. */
static const Price functions[] = {
    {"get_.*|v(load|store).*|atom.*|async_.*|wait_.*|prefetch|.*barrier|.*fence|f?abs", 0, 0},
    {"(native|half)_.*|floor|ceil|trunc|rint|round", 1, 1},
    {"rsqrt|fast_.*", 3, 1},
    {"sqrt|exp|exp2|exp10|length|distance|normalize", 8, 1},
    {"log.*|sin|cos|sinpi|cospi|tanh|hypot|fmod|remainder", 24, 0},
    {"pow.*|rootn|[lt]gamma.*", 64, 2},
    {"a?(sin|cos|tan).*|erfc?|cbrt|expm1", 32, 1},
    {"(sub|work)_group_.*", 10, 0},
    {"clamp|mix|cross", 2, 0},
    {".*", 1, 0},
};

static const Price *find(const Price *prices, size_t count, const char *name)
{
    for (const Price *price = prices; price < prices + count; price++) {
        g_autofree char *whole = g_strdup_printf("^(%s)$", price->names);
        if (g_regex_match_simple(whole, name, 0, 0))
            return price;
    }
    return NULL;
}

static Cost times(const Price *price, size_t width, Need plain)
{
    Cost cost = {.operations = price->plain + price->special};
    cost.counts[plain] = price->plain * width;
    cost.counts[NEED_SPECIAL] = price->special * width;
    return cost;
}

/* The types are those of the mangled name, since a calling convention may change the others. */
static Cost price_of_built_in(IrModule *module, const char *callee)
{
    const char *parameters = NULL;
    const char *name = ir_demangle(module, callee, &parameters);
    if (!parameters)
        return (Cost){0};
    const bool is_vector = g_str_has_prefix(parameters, "Dv");
    const char element = is_vector ? strchr(parameters, '_')[1] : *parameters;
    return times(find(functions, G_N_ELEMENTS(functions), name),
                 is_vector ? strtoul(parameters + 2, NULL, 10) : 1,
                 element == 'd'   ? NEED_DOUBLE
                 : element == 'f' ? NEED_FLOAT
                                  : NEED_INTEGER);
}

static unsigned integer_instructions(const IrInstruction *instruction)
{
    enum { DIVISION_BY_CONSTANT = 3, DIVISION = 16 };
    static const char *const simple[] = {"add",  "sub",  "mul",  "and",    "or",     "xor", "shl",
                                         "lshr", "ashr", "icmp", "select", "switch", "br",  NULL};
    /* Some versions of clang compare a bool that they have loaded, where others truncate it. */
    if (instruction->result && g_str_has_prefix(instruction->result, "%loadedv"))
        return 0;
    if (!g_strv_contains((const char *[]){"udiv", "urem", "sdiv", "srem", NULL},
                         instruction->opcode))
        return g_strv_contains(simple, instruction->opcode);
    const guint64 divisor = g_ascii_strtoull(instruction->operands[1].text, NULL, 10);
    return !divisor ? DIVISION : divisor & (divisor - 1) ? DIVISION_BY_CONSTANT : 1;
}

Cost price_of(const Writer *writer, const IrInstruction *instruction)
{
    static const Price fused = {.plain = 1};
    const bool is_fused = calls(instruction, "llvm.fmuladd");
    if (instruction->callee && !is_fused)
        return calls_built_in(writer, instruction)
                   ? price_of_built_in(writer->module, instruction->callee)
                   : (Cost){0};
    const char *type = instruction->operand_count ? instruction->operands[0].type : "";
    const size_t width = *type == '<' ? ir_type_length(type) : 1;
    const Price *real =
        is_fused ? &fused : find(real_opcodes, G_N_ELEMENTS(real_opcodes), instruction->opcode);
    if (real)
        return times(real, width, strstr(type, "double") ? NEED_DOUBLE : NEED_FLOAT);
    return times(&(Price){.plain = integer_instructions(instruction)}, width, NEED_INTEGER);
}

bool is_pure_call(const Writer *writer, const IrInstruction *call)
{
    return calls(call, "llvm.fmuladd") ||
           (calls_built_in(writer, call) &&
            !g_regex_match_simple("^(v(load|store)|atom|async_|wait_|(read|write)_|(sub|work)_"
                                  "group_)|barrier|fence|printf",
                                  ir_demangle(writer->module, call->callee, NULL), 0, 0));
}
