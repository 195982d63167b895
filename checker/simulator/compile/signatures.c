#include "checker/simulator/compile/signatures.h"

#include "checker/simulator/instrument/instrument.h"
#include "checker/simulator/ir/types.h"

#include <stdlib.h>
#include <string.h>

static const IrOperand *items_of(IrModule *module, const char *node)
{
    const char *list = node ? g_hash_table_lookup(module->definitions, node) : NULL;
    unsigned count;
    return list ? ir_operands(module, list + strlen("!{"), &count) : NULL;
}

/* The items of a list that clang attaches to a kernel; NULL if it has no such list. */
static const IrOperand *attached(IrModule *module, const IrFunction *kernel, const char *name)
{
    const char *node = ir_word_after(module, kernel->header.text, ir_printf(module, " !%s ", name));
    return items_of(module, node);
}

static const char *attached_text(IrModule *module, const IrFunction *kernel, const char *name,
                                 unsigned index)
{
    return ir_word_after(module, attached(module, kernel, name)[index].text, "!");
}

static ParameterKind kind_of(const char *base_type, cl_kernel_arg_access_qualifier access)
{
    if (access != CL_KERNEL_ARG_ACCESS_NONE)
        return PARAMETER_IMAGE;
    if (g_str_equal(base_type, "sampler_t"))
        return PARAMETER_SAMPLER;
    return g_str_has_suffix(base_type, "*") ? PARAMETER_POINTER : PARAMETER_VALUE;
}

/* Looks through typedefs and qualifiers, which have no size of their own. */
static const char *sized_type(IrModule *module, const char *type)
{
    while (type && !ir_field(module, type, "size"))
        type = ir_field(module, type, "baseType");
    return type;
}

static size_t pointee_size(IrModule *module, const IrFunction *kernel, unsigned index)
{
    const char *prototype = ir_field(module, kernel->header.location, "type");
    const IrOperand *types = items_of(module, ir_field(module, prototype, "types"));
    const char *pointer = types ? sized_type(module, types[index + 1].text) : NULL;
    const char *pointee = sized_type(module, ir_field(module, pointer, "baseType"));
    return pointee ? strtoul(ir_field(module, pointee, "size"), NULL, 10) / CHAR_BIT : 0;
}

static KernelParameter read_parameter(IrModule *module, const IrFunction *kernel, unsigned index)
{
    static const cl_kernel_arg_address_qualifier spaces[] = {
        CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_CONSTANT,
        CL_KERNEL_ARG_ADDRESS_LOCAL};
    const char *space = attached(module, kernel, "kernel_arg_addr_space")[index].value;
    const char *access = attached_text(module, kernel, "kernel_arg_access_qual", index);
    const char *qualifiers = attached_text(module, kernel, "kernel_arg_type_qual", index);
    KernelParameter parameter = {
        .name = g_strdup(attached_text(module, kernel, "kernel_arg_name", index)),
        .type_name = g_strdup(attached_text(module, kernel, "kernel_arg_type", index)),
        .space = spaces[strtoul(space, NULL, 10) % G_N_ELEMENTS(spaces)],
        .access = g_str_equal(access, "read_only")    ? CL_KERNEL_ARG_ACCESS_READ_ONLY
                  : g_str_equal(access, "write_only") ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY
                                                      : CL_KERNEL_ARG_ACCESS_NONE,
        .qualifiers = (strstr(qualifiers, "const") ? CL_KERNEL_ARG_TYPE_CONST : 0) |
                      (strstr(qualifiers, "restrict") ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
                      (strstr(qualifiers, "volatile") ? CL_KERNEL_ARG_TYPE_VOLATILE : 0),
    };
    parameter.kind =
        kind_of(attached_text(module, kernel, "kernel_arg_base_type", index), parameter.access);
    const IrOperand *operand = &kernel->header.operands[index];
    parameter.size =
        parameter.kind == PARAMETER_POINTER
            ? pointee_size(module, kernel, index)
            : ir_type_size(module, ir_word_after(module, operand->text, "byval(") ?: operand->type);
    return parameter;
}

static char *describe_attributes(IrModule *module, const IrFunction *kernel)
{
    static const char *const names[] = {"reqd_work_group_size", "work_group_size_hint"};
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const IrOperand *sizes = attached(module, kernel, names[i]);
        if (sizes)
            g_string_append_printf(text, "%s%s(%s,%s,%s)", text->len ? " " : "", names[i],
                                   sizes[0].value, sizes[1].value, sizes[2].value);
    }
    return g_string_free(text, FALSE);
}

static KernelSignature read_signature(IrModule *module, const IrFunction *kernel)
{
    KernelSignature signature = {
        .name = g_strdup(ir_word_after(module, kernel->header.callee, "")),
        .attributes = describe_attributes(module, kernel),
    };
    const IrOperand *required = attached(module, kernel, "reqd_work_group_size");
    for (unsigned i = 0; required && i < 3; i++)
        signature.required_size[i] = strtoul(required[i].value, NULL, 10);
    for (unsigned i = 0; i < kernel->header.operand_count; i++)
        list_add(signature.parameters, read_parameter(module, kernel, i));
    return signature;
}

/* Leaves argument `i` in %value.i. Pointers are written with their types, which every version of
 * clang reads. */
static void write_argument(GString *entries, const IrOperand *parameter, unsigned i)
{
    const char *type = parameter->type;
    g_string_append_printf(entries,
                           "  %%slot.%1$u = getelementptr i8*, i8** %%arguments, i64 %1$u\n"
                           "  %%bytes.%1$u = load i8*, i8** %%slot.%1$u\n",
                           i);
    if (strstr(parameter->text, "byval("))
        g_string_append_printf(entries, "  %%value.%1$u = bitcast i8* %%bytes.%1$u to %2$s\n", i,
                               type);
    else
        g_string_append_printf(entries,
                               "  %%typed.%1$u = bitcast i8* %%bytes.%1$u to %2$s%3$s\n"
                               "  %%value.%1$u = load %2$s, %2$s%3$s %%typed.%1$u, align 1\n",
                               i, type, g_str_equal(type, "ptr") ? "" : "*");
}

/* It has the kernel's attributes, since those decide how vectors are passed. */
static void write_entry(IrModule *module, GString *entries, const IrInstruction *header,
                        size_t number)
{
    g_string_append_printf(entries, "define void @" ENTRY_NAME "(i8** %%arguments) uwtable #%s {\n",
                           number, ir_word_after(module, header->text, " #"));
    for (unsigned i = 0; i < header->operand_count; i++)
        write_argument(entries, &header->operands[i], i);
    const bool is_quoted = *header->callee == '"';
    g_string_append_printf(entries, "  call void @%s" PROGRAM_PREFIX "%s(", is_quoted ? "\"" : "",
                           header->callee + is_quoted);
    for (unsigned i = 0; i < header->operand_count; i++) {
        const IrOperand *parameter = &header->operands[i];
        g_string_append_printf(entries, "%s%.*s%%value.%u", i ? ", " : "",
                               (int)(parameter->value - parameter->text), parameter->text, i);
    }
    g_string_append(entries, ")\n  ret void\n}\n");
}

void signatures_read(IrModule *module, Compiled *compiled, GString *entries)
{
    IR_EACH (const IrFunction, function, module->functions) {
        if (!function->body || !attached(module, function, "kernel_arg_name") ||
            g_str_has_prefix(function->header.callee, KERNEL_BODY_PREFIX))
            continue;
        write_entry(module, entries, &function->header, compiled->kernels.count);
        list_add(compiled->kernels, read_signature(module, function))->needs =
            code_needs(compiled->code, function->header.callee);
    }
}

void signatures_keep_one(GString *ir, size_t number)
{
    g_autofree char *hidden = g_strdup_printf("define internal void @" ENTRY_NAME "(", number);
    g_autofree char *shown = g_strdup_printf("define void @" ENTRY_NAME "(", number);
    g_string_replace(ir, "define void @", "define internal void @", 0);
    g_string_replace(ir, hidden, shown, 1);
}

void signature_clear(KernelSignature *kernel)
{
    LIST_EACH (parameter, kernel->parameters) {
        g_free(parameter->name);
        g_free(parameter->type_name);
    }
    g_free(kernel->parameters.items);
    g_free(kernel->name);
    g_free(kernel->attributes);
}
