#include "checker/simulator/compile/refusals.h"

#include <string.h>

bool refuse(IrModule *module, GString *log, const char *node, const char *format, ...)
{
    g_string_append_printf(log, "%s:%u:1: error: ", ir_file(module, node), ir_line(module, node));
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(log, format, arguments);
    va_end(arguments);
    g_string_append_c(log, '\n');
    return false;
}

/* Those that only compute a value, and the copies that the simulator checks. */
static bool is_harmless_intrinsic(const char *name)
{
    static GRegex *harmless;
    if (g_once_init_enter(&harmless))
        g_once_init_leave(
            &harmless,
            g_regex_new("^llvm\\.(dbg|lifetime|memcpy|memmove|memset|prefetch|expect|assume|"
                        "fmuladd|fma|fabs|sqrt|copysign|m(in|ax)(num|imum)|floor|ceil|trunc|"
                        "round(even)?|rint|nearbyint|sin|cos|exp2?|log(2|10)?|pow|is|convert|"
                        "ct(pop|lz|tz)|bswap|bitreverse|fsh[lr]|abs|[su](min|max|add|sub|mul)|"
                        "vector\\.reduce)(\\.|$)",
                        0, 0, NULL));
    return g_regex_match(harmless, name, 0, NULL);
}

/* On this machine OpenCL's own have no numbers, and others reach such things as a thread's data. */
static const char *forbidden_space(const char *text)
{
    return strstr(text, " addrspace(") ? "an address space that is given by its number" : NULL;
}

static const char *forbidden_attribute(IrModule *module, const char *text)
{
    const char *group = ir_word_after(module, g_strrstr(text, " #"), "#");
    const char *attributes =
        group ? g_hash_table_lookup(module->definitions, ir_printf(module, "#%s", group)) : "";
    if (attributes && strstr(attributes, " naked "))
        return "naked";
    if (strstr(text, " section \"") || (attributes && strstr(attributes, "section")))
        return "section";
    return NULL;
}

static const char *forbidden_in(IrModule *module, const IrInstruction *instruction)
{
    const char *callee = instruction->callee;
    if (ir_is(instruction, "callbr") ||
        (ir_is(instruction, "call") && strstr(instruction->text, " asm ")))
        return "inline assembly";
    if (ir_is(instruction, "indirectbr") || (ir_is(instruction, "call") && !callee))
        return "a jump or call through a pointer";
    if (callee && g_str_has_prefix(callee, "llvm.") && !is_harmless_intrinsic(callee))
        return ir_printf(module, "this built-in of the compiler (%s)", callee);
    if (ir_is(instruction, "atomicrmw") || ir_is(instruction, "cmpxchg") ||
        ir_is(instruction, "fence") || strstr(instruction->text, " load atomic ") ||
        strstr(instruction->text, " store atomic "))
        return "an atomic operation of the compiler's own";
    if (ir_is(instruction, "alloca") && !g_str_has_prefix(instruction->operands[1].text, "align "))
        return "alloca";
    if (ir_is(instruction, "va_arg") || ir_is(instruction, "musttail") ||
        ir_is(instruction, "notail"))
        return instruction->opcode;
    return forbidden_space(instruction->text);
}

static bool check_function(IrModule *module, const IrFunction *function, GString *log)
{
    const IrInstruction *header = &function->header;
    const char *attribute = forbidden_attribute(module, header->text);
    if (attribute)
        return refuse(module, log, header->location, "the attribute %s is not part of OpenCL C",
                      attribute);
    IR_EACH (const IrInstruction, instruction, function->body) {
        const char *forbidden = forbidden_in(module, instruction);
        if (forbidden)
            return refuse(module, log, instruction->location ?: header->location,
                          "%s is not part of OpenCL C", forbidden);
    }
    return true;
}

static bool check_global(IrModule *module, const IrGlobal *global, GString *log)
{
    const char *place = ir_field(module, ir_word_after(module, global->text, " !dbg "), "var");
    const char *attribute = !global->type                                     ? "alias"
                            : g_str_equal(global->name, "@llvm.global_ctors") ? "constructor"
                            : g_str_equal(global->name, "@llvm.global_dtors") ? "destructor"
                            : g_str_has_prefix(global->name, "@llvm.")
                                ? NULL
                                : forbidden_attribute(module, global->text);
    if (attribute)
        return refuse(module, log, place, "the attribute %s is not part of OpenCL C", attribute);
    if (forbidden_space(global->text))
        return refuse(module, log, place, "%s is not part of OpenCL C",
                      forbidden_space(global->text));
    if (g_str_has_prefix(global->text + strlen(global->name), " = extern"))
        return refuse(module, log, place, "the variable %s is declared, but never defined",
                      global->name + 1);
    return true;
}

bool refusals_check(IrModule *module, GString *log)
{
    for (unsigned i = 0; i < module->other_lines->len; i++)
        if (g_str_has_prefix(module->other_lines->pdata[i], "module asm"))
            return refuse(module, log, NULL, "inline assembly is not part of OpenCL C");
    IR_EACH (const IrGlobal, global, module->globals)
        if (!check_global(module, global, log))
            return false;
    IR_EACH (const IrFunction, function, module->functions)
        if (function->body && !check_function(module, function, log))
            return false;
    return true;
}
