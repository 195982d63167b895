#include "checker/simulator/instrument/arithmetic.h"

#include <stdlib.h>
#include <string.h>

static bool is_any(const char *word, const char *const *words)
{
    return g_strv_contains(words, word);
}

/* Returns an i1, or a vector of them, that says where `value` equals the number. */
static const char *equals(Writer *writer, const char *type, const char *value, int64_t number)
{
    const char *element = ir_type_element(writer->module, type);
    g_autoptr(GString) constant = g_string_new(NULL);
    if (element == type)
        g_string_printf(constant, "%" G_GINT64_FORMAT, number);
    for (size_t i = 0, count = ir_type_length(type); element != type && i < count; i++)
        g_string_append_printf(constant, "%s%s %" G_GINT64_FORMAT "%s", i ? ", " : "<", element,
                               number, i + 1 == count ? ">" : "");
    return emit_value(writer, "icmp eq %s %s, %s", type, value, constant->str);
}

bool rewrite_division(Writer *writer, const IrInstruction *instruction)
{
    if (!is_any(instruction->opcode, (const char *[]){"udiv", "urem", "sdiv", "srem", NULL}))
        return false;
    const char *type = instruction->operands[0].type, *dividend = instruction->operands[0].value;
    const char *divisor = instruction->operands[1].text;
    /* "exact" marks the difference of two pointers, and promises too much. */
    if (!g_ascii_isdigit(*divisor) || *divisor == '0') {
        const size_t length = ir_type_length(type);
        const char *flags = *type == '<' ? ir_printf(writer->module, "<%zu x i1>", length) : "i1";
        const char *traps = equals(writer, type, divisor, 0);
        const char *bits = emit_value(writer, "bitcast %s %s to i%zu", flags, traps, length);
        emit_call_if(writer, emit_value(writer, "icmp ne i%zu %s, 0", length, bits),
                     "sim_zero_divisor", "0", add_site(writer, (Site){0}));
        /* A processor may also trap if the quotient overflows. A device does not. */
        if (*instruction->opcode == 's') {
            const int width = atoi(ir_type_element(writer->module, type) + 1);
            const char *least = equals(writer, type, dividend, G_MININT64 >> (64 - MIN(width, 64)));
            const char *overflows = emit_value(writer, "and %s %s, %s", flags, least,
                                               equals(writer, type, divisor, -1));
            traps = emit_value(writer, "or %s %s, %s", flags, traps, overflows);
        }
        const char *one = emit_value(writer, "zext %s %s to %s", flags, traps, type);
        divisor = emit_value(writer, "select %s %s, %s %s, %s %s", flags, traps, type, one, type,
                             divisor);
    }
    emit(writer, "  %s = %s %s %s, %s", instruction->result, instruction->opcode, type, dividend,
         divisor);
    return true;
}

size_t operations_in(IrModule *module, const IrInstruction *instruction)
{
    if (is_any(instruction->opcode, (const char *[]){"fadd", "fsub", "fmul", "fdiv", NULL}))
        return ir_type_length(instruction->operands[0].type);
    if (calls(instruction, "llvm.fmuladd"))
        return 2 * ir_type_length(instruction->operands[0].type);
    const char *parameters = NULL;
    const char *name =
        instruction->callee ? ir_demangle(module, instruction->callee, &parameters) : "";
    if (!parameters || !is_any(name, (const char *[]){"fma", "mad", "dot", NULL}))
        return 0;
    return 2 * (g_str_has_prefix(parameters, "Dv") ? strtoul(parameters + 2, NULL, 10) : 1);
}
