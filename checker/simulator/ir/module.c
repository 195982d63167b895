#include "checker/simulator/ir/module.h"

#include <stdlib.h>
#include <string.h>

static const char *copy(IrModule *module, const char *start, const char *end)
{
    return g_string_chunk_insert_len(module->strings, start, end - start);
}

const char *ir_printf(IrModule *module, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(module->allocations, text);
    return text;
}

/* The first of `stops` outside brackets and quotation marks, or else the end of the list. */
static const char *find(const char *text, const char *stops)
{
    int depth = 0;
    for (bool is_quoted = false; *text; text++) {
        is_quoted ^= *text == '"';
        if (is_quoted)
            continue;
        if (depth == 0 && strchr(stops, *text))
            break;
        depth += !!strchr("([{<", *text) - !!strchr(")]}>", *text);
        if (depth < 0)
            break;
    }
    return text;
}

static const char *next_word(const char *text)
{
    text = find(text, " ");
    return *text ? text + 1 : text;
}

static bool starts_with_any(const char *text, const char *const *words)
{
    while (*words && !g_str_has_prefix(text, *words))
        words++;
    return *words;
}

static bool starts_type(const char *text)
{
    static const char *const names[] = {"ptr", "float", "double", "half", "void", "label", NULL};
    return strchr("%[<{", *text) || (text[0] == 'i' && g_ascii_isdigit(text[1])) ||
           starts_with_any(text, names);
}

/* What comes between a type and its value is attributes, which are other words in lower case. */
static bool starts_value(const char *text)
{
    /* Each version of LLVM allows fewer of these operations in a constant. */
    static const char words[] =
        " null undef poison zeroinitializer true false splat getelementptr bitcast addrspacecast"
        " inttoptr ptrtoint add sub mul udiv sdiv urem srem and or xor shl lshr ashr trunc zext"
        " sext icmp fcmp select uitofp sitofp fptoui fptosi fpext fptrunc fadd fsub fmul fdiv fneg"
        " insertelement extractelement shufflevector ";
    if (strchr("%@<+-0123456789", *text) || g_str_has_prefix(text, "f0x"))
        return true;
    g_autofree char *word = g_strdup_printf(" %.*s ", (int)strcspn(text, " "), text);
    return strstr(words, word);
}

static IrOperand read_operand(IrModule *module, const char *text)
{
    const char *type = text;
    while (!starts_type(type))
        type = next_word(type);
    const char *end = find(type, " ");
    const char *value = *type ? next_word(end) : text;
    while (*type && !starts_value(value))
        value = next_word(g_str_has_prefix(value, "align ") ? next_word(value) : value);
    return (IrOperand){copy(module, type, end), value, text};
}

IrOperand *ir_operands(IrModule *module, const char *list, unsigned *count)
{
    GArray *operands = g_array_new(TRUE, TRUE, sizeof(IrOperand));
    for (const char *end; (end = find(list, ",")) > list; list = end + strspn(end, ", ")) {
        const IrOperand operand = read_operand(module, copy(module, list, end));
        g_array_append_val(operands, operand);
    }
    *count = operands->len;
    IrOperand *items = (IrOperand *)g_array_free(operands, FALSE);
    g_ptr_array_add(module->allocations, items);
    return items;
}

/* Between quotation marks, a backslash starts a byte in hexadecimal or another backslash. */
static const char *unquote(IrModule *module, const char *word)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (word++; *word && *word != '"'; word++) {
        char byte = *word;
        if (byte == '\\' && *++word != '\\') {
            byte = (char)(g_ascii_xdigit_value(word[0]) * 16 + g_ascii_xdigit_value(word[1]));
            word++;
        }
        g_string_append_c(text, byte);
    }
    return g_string_chunk_insert(module->strings, text->str);
}

const char *ir_word_after(IrModule *module, const char *text, const char *key)
{
    const char *word = text ? strstr(text, key) : NULL;
    if (!word)
        return NULL;
    word += strlen(key);
    return *word == '"' ? unquote(module, word) : copy(module, word, find(word, ", "));
}

const char *ir_field(IrModule *module, const char *node, const char *field)
{
    const char *text = node ? g_hash_table_lookup(module->definitions, node) : NULL;
    return ir_word_after(module, text, ir_printf(module, "%s: ", field));
}

unsigned ir_line(IrModule *module, const char *node)
{
    const char *line = ir_field(module, node, "line");
    return line ? strtoul(line, NULL, 10) : 0;
}

static const char *file_node(IrModule *module, const char *node)
{
    return ir_field(module, node, "file")
               ?: ir_field(module, ir_field(module, node, "scope"), "file");
}

const char *ir_file(IrModule *module, const char *node)
{
    return ir_field(module, file_node(module, node), "filename") ?: module->file;
}

const char *ir_other_file(IrModule *module, const char *node)
{
    const char *name = ir_file(module, node);
    if (g_str_equal(name, module->file))
        return NULL;
    const char *folder = ir_field(module, file_node(module, node), "directory");
    g_autofree char *path =
        g_canonicalize_filename(name, folder && g_path_is_absolute(folder) ? folder : NULL);
    return g_intern_string(path);
}

const char *ir_demangle(IrModule *module, const char *name, const char **parameters)
{
    char *plain = NULL;
    const size_t length = g_str_has_prefix(name, "_Z") ? strtoul(name + 2, &plain, 10) : 0;
    const bool is_mangled = length && length < strlen(plain);
    if (parameters)
        *parameters = is_mangled ? plain + length : NULL;
    return is_mangled ? copy(module, plain, plain + length) : name;
}

bool ir_is(const IrInstruction *instruction, const char *opcode)
{
    return g_str_equal(instruction->opcode, opcode);
}

static IrInstruction read_instruction(IrModule *module, const char *line)
{
    IrInstruction instruction = {.text = line, .opcode = ""};
    const char *rest = line + strspn(line, " ");
    if (*rest == '%') {
        instruction.result = copy(module, rest, find(rest, " "));
        rest = next_word(next_word(rest));
    }
    const char *after = find(rest, " ,(");
    instruction.opcode = copy(module, rest, after);
    instruction.location = ir_word_after(module, line, " !dbg ");
    rest = *after ? after + 1 : after;
    if (ir_is(&instruction, "call") || *line == 'd') {
        const char *name = find(rest, "@");
        const char *list = find(name, "(");
        if (*name != '@' || *list != '(')
            return instruction;
        instruction.callee = copy(module, name + 1, list);
        rest = list + 1;
    }
    instruction.operands = ir_operands(module, rest, &instruction.operand_count);
    return instruction;
}

static IrGlobal read_global(IrModule *module, const char *line)
{
    IrGlobal global = {.text = line, .name = copy(module, line, find(line, " "))};
    for (const char *word = line; *word && !global.type; word = next_word(word))
        if (g_str_has_prefix(word, "global ") || g_str_has_prefix(word, "constant "))
            global.type = read_operand(module, copy(module, word, find(word, ","))).type;
    return global;
}

static void read_definition(IrModule *module, const char *line)
{
    const char *name = g_str_has_prefix(line, "attributes ") ? next_word(line) : line;
    if (*name && strchr("%!#", *name))
        g_hash_table_insert(module->definitions, (char *)copy(module, name, find(name, " ")),
                            (char *)next_word(next_word(name)));
    g_ptr_array_add(module->other_lines, (char *)line);
}

/* Returns the body that the next line belongs to. */
static GArray *read_line(IrModule *module, const char *line, GArray *body)
{
    if (body && *line == '}')
        return NULL;
    if (body) {
        const IrInstruction instruction =
            *line == ' ' ? read_instruction(module, line) : (IrInstruction){line, .opcode = ""};
        g_array_append_val(body, instruction);
    } else if (g_str_has_prefix(line, "define ") || g_str_has_prefix(line, "declare ")) {
        body =
            g_str_has_suffix(line, "{") ? g_array_new(FALSE, FALSE, sizeof(IrInstruction)) : NULL;
        const IrFunction function = {read_instruction(module, line), body};
        g_array_append_val(module->functions, function);
    } else if (*line == '@') {
        const IrGlobal global = read_global(module, line);
        g_array_append_val(module->globals, global);
    } else {
        read_definition(module, line);
    }
    return body;
}

static void function_clear(void *function)
{
    g_clear_pointer(&((IrFunction *)function)->body, g_array_unref);
}

IrModule *ir_read(const char *text, const char *file)
{
    IrModule *module = g_new(IrModule, 1);
    *module = (IrModule){
        .file = file,
        .strings = g_string_chunk_new(strlen(text) + 1),
        .allocations = g_ptr_array_new_with_free_func(g_free),
        .other_lines = g_ptr_array_new(),
        .definitions = g_hash_table_new(g_str_hash, g_str_equal),
        .globals = g_array_new(FALSE, FALSE, sizeof(IrGlobal)),
        .functions = g_array_new(FALSE, FALSE, sizeof(IrFunction)),
        .sets_alignment =
            g_regex_match_simple("= type <\\{|DW_TAG_typedef.* align: ", text, G_REGEX_RAW, 0),
    };
    g_array_set_clear_func(module->functions, function_clear);
    GArray *body = NULL;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        if (end > text)
            body = read_line(module, copy(module, text, end), body);
    return module;
}

void ir_free(IrModule *module)
{
    g_string_chunk_free(module->strings);
    g_ptr_array_unref(module->allocations);
    g_ptr_array_unref(module->other_lines);
    g_hash_table_unref(module->definitions);
    g_array_unref(module->globals);
    g_array_unref(module->functions);
    g_free(module);
}

const IrFunction *ir_function(const IrModule *module, const char *name)
{
    IR_EACH (const IrFunction, function, module->functions)
        if (g_strcmp0(function->header.callee, name) == 0)
            return function;
    return NULL;
}
