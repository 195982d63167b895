#include "checker/simulator/compile/imports.h"

#include "checker/simulator/compile/refusals.h"

#include <dlfcn.h>
#include <string.h>

const char *simulator_path(void)
{
    Dl_info library;
    dladdr(simulator_path, &library);
    return library.dli_fname;
}

static bool is_exported(const char *symbol)
{
    void *simulator = dlopen(simulator_path(), RTLD_LAZY | RTLD_NOLOAD);
    const bool is_found = dlsym(simulator, symbol);
    dlclose(simulator);
    return is_found;
}

static const char *mangle(IrModule *module, const char *prefix, const char *name,
                          const char *parameters)
{
    return ir_printf(module, "_Z%zu%s%s%s", strlen(prefix) + strlen(name), prefix, name,
                     parameters);
}

/* The simulator's pointers are alike in every address space, so one function serves them all. */
static const char *as_global(IrModule *module, const char *parameters)
{
    static const char *const spaces[] = {"U9CLprivate", "U7CLlocal", "U10CLconstant",
                                         "U9CLgeneric"};
    g_autoptr(GString) text = g_string_new(parameters);
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++)
        g_string_replace(text, spaces[i], "U8CLglobal", 0);
    return ir_printf(module, "%s", text->str);
}

/* None is set for a function that a kernel may not call. */
typedef struct {
    const char *symbol;
    const char *in_pocl;
    const char *in_old_pocl; /* whose conversions and shuffles have no prefix */
} Definition;

static Definition find_definition(IrModule *module, const char *callee)
{
    if (callee[strspn(callee, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")])
        return (Definition){0};
    const char *parameters;
    const char *name = ir_demangle(module, callee, &parameters);
    /* It may be fused, and on a GPU it is. */
    if (g_str_equal(name, "mad"))
        name = "fma";
    const char *plain = ir_printf(module, "builtin_%s", name);
    if (!parameters) {
        static const char *const unmangled[] = {"printf",       "__translate_sampler_initializer",
                                                "__to_global",  "__to_local",
                                                "__to_private", NULL};
        return (Definition){.symbol = g_strv_contains(unmangled, name) ? plain : NULL};
    }
    if (is_exported(plain))
        return (Definition){.symbol = plain};
    const char *forms[] = {parameters, as_global(module, parameters)};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        const char *overloaded = mangle(module, "builtin_", name, forms[i]);
        if (is_exported(overloaded))
            return (Definition){.symbol = overloaded};
    }
    /* With no pointer or image to follow, it cannot touch the kernel's memory. */
    if (strchr(parameters, 'P') || strstr(parameters, "ocl_"))
        return (Definition){0};
    const char *prefixed = mangle(module, "_cl_", name, parameters);
    const bool was_plain = g_str_has_prefix(name, "convert_") || g_str_has_prefix(name, "shuffle");
    return (Definition){ir_printf(module, "pocl%s", callee), prefixed,
                        was_plain ? callee : prefixed};
}

static bool is_import(const IrFunction *function)
{
    return !function->body && !g_str_has_prefix(function->header.callee, "llvm.");
}

static const char *place_of_call(const IrModule *module, const char *callee)
{
    IR_EACH (const IrFunction, function, module->functions)
        if (function->body)
            IR_EACH (const IrInstruction, instruction, function->body)
                if (g_strcmp0(instruction->callee, callee) == 0)
                    return instruction->location;
    return NULL;
}

static bool refuse_call(IrModule *module, const char *callee, GString *log)
{
    return refuse(module, log, place_of_call(module, callee),
                  "%s is neither defined in this program nor a built-in function of the simulator",
                  ir_demangle(module, callee, NULL));
}

/* What clang takes from a library is private to the file that uses it. An indirect function hands
 * out its address without knowing its type, or NULL if the library has none. */
static void export_arithmetic(GString *arithmetic, Definition definition)
{
    g_string_append_printf(arithmetic,
                           "__attribute__((weak)) void %2$s(void), %3$s(void);\n"
                           "static void *find_%1$s(void) { return %2$s ?: %3$s; }\n"
                           "__attribute__((ifunc(\"find_%1$s\"))) void %1$s(void);\n",
                           definition.symbol, definition.in_pocl, definition.in_old_pocl);
}

bool imports_bind(IrModule *module, GString *ir, GString *arithmetic, GString *log)
{
    IR_EACH (const IrFunction, function, module->functions) {
        if (!is_import(function))
            continue;
        const char *callee = function->header.callee;
        const Definition definition = find_definition(module, callee);
        if (!definition.symbol)
            return refuse_call(module, callee, log);
        g_string_append_printf(ir, "module asm \".set %s, %s\"\n", callee, definition.symbol);
        if (definition.in_pocl)
            export_arithmetic(arithmetic, definition);
    }
    return true;
}

bool imports_are_in(IrModule *module, void *library, GString *log)
{
    IR_EACH (const IrFunction, function, module->functions) {
        const char *callee = function->header.callee;
        const char *symbol = is_import(function) ? find_definition(module, callee).symbol : NULL;
        if (symbol && !dlsym(library, symbol))
            return refuse_call(module, callee, log);
    }
    return true;
}
