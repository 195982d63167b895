#include "checker/simulator/ir/types.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t size, alignment;
} Layout;

static Layout layout_of(IrModule *module, const char *type);

bool ir_type_is_pointer(const char *type)
{
    return g_str_has_prefix(type, "ptr") || g_str_has_suffix(type, "*");
}

static bool is_sequence(const char *type)
{
    return !ir_type_is_pointer(type) && (*type == '[' || *type == '<') && g_ascii_isdigit(type[1]);
}

size_t ir_type_length(const char *type)
{
    return is_sequence(type) ? strtoull(type + 1, NULL, 10) : 1;
}

const char *ir_type_element(IrModule *module, const char *type)
{
    if (!is_sequence(type))
        return type;
    const char *element = strchr(type, 'x') + strlen("x ");
    return ir_printf(module, "%.*s", (int)strlen(element) - 1, element);
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static const char *definition_of(IrModule *module, const char *name)
{
    const char *definition = g_hash_table_lookup(module->definitions, name);
    return definition ? definition + strlen("type ") : "";
}

/* Lays out a struct up to the end of the field `last`, and returns that field's type. */
static const char *lay_out_fields(IrModule *module, const char *type, unsigned last, Layout *whole)
{
    const bool is_packed = *type == '<';
    const char *list = type + strspn(type, "<") + 1;
    unsigned count;
    const IrOperand *fields = ir_operands(module, list + strspn(list, " "), &count);
    *whole = (Layout){0, 1};
    for (unsigned i = 0; i < count && i <= last; i++) {
        const Layout field = layout_of(module, fields[i].type);
        const size_t alignment = is_packed ? 1 : field.alignment;
        whole->size = round_up(whole->size, alignment) + field.size;
        whole->alignment = MAX(whole->alignment, alignment);
    }
    return last < count ? fields[last].type : NULL;
}

static Layout layout_of_struct(IrModule *module, const char *type)
{
    Layout whole;
    lay_out_fields(module, type, G_MAXUINT, &whole);
    whole.size = round_up(whole.size, whole.alignment);
    return whole;
}

const char *ir_type_field(IrModule *module, const char *type, unsigned index, size_t *offset)
{
    Layout part;
    const char *field =
        lay_out_fields(module, *type == '%' ? definition_of(module, type) : type, index, &part);
    *offset = part.size - ir_type_size(module, field);
    return field;
}

static Layout layout_of(IrModule *module, const char *type)
{
    size_t size = 0;
    if (ir_type_is_pointer(type) || g_str_equal(type, "double")) {
        size = 8;
    } else if (is_sequence(type)) {
        const Layout element = layout_of(module, ir_type_element(module, type));
        const size_t length = ir_type_length(type);
        if (*type == '[')
            return (Layout){length * element.size, element.alignment};
        size = element.size << (length > 1 ? g_bit_storage(length - 1) : 0);
    } else if (*type == '%') {
        return layout_of(module, definition_of(module, type));
    } else if (*type == '{' || *type == '<') {
        return layout_of_struct(module, type);
    } else if (*type == 'i') {
        size = (strtoul(type + 1, NULL, 10) + 7) / 8;
    } else {
        size = g_str_equal(type, "float") ? 4 : g_str_equal(type, "half") ? 2 : 0;
    }
    return (Layout){size, MAX(size, 1)};
}

size_t ir_type_size(IrModule *module, const char *type)
{
    return layout_of(module, type).size;
}
