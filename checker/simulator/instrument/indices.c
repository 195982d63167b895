#include "checker/simulator/instrument/indices.h"

#include "checker/simulator/edits/edits.h"
#include "checker/simulator/instrument/points.h"

#include <string.h>

static Ingredients of_name(const Indices *indices, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(indices->by_name, name));
}

static void add_to(Indices *indices, const char *name, Ingredients more)
{
    if (more)
        g_hash_table_insert(indices->by_name, (char *)name,
                            GUINT_TO_POINTER(of_name(indices, name) | more));
}

static Ingredients of_text(const Indices *indices, const char *text)
{
    Ingredients all = 0;
    for (const char *at = text; (at = strchr(at, '%')); at = name_end(at)) {
        g_autofree char *name = g_strndup(at, name_end(at) - at);
        all |= of_name(indices, name);
    }
    return all;
}

static Ingredients of_call(const Indices *indices, const IrInstruction *call, Ingredients arguments)
{
    IrModule *module = indices->writer->module;
    const int id = id_function_called(module, call);
    if (id == ID_GLOBAL || id == ID_LOCAL || id == ID_GROUP)
        return FROM_ID << (*call->operands->value - '0') | (id == ID_LOCAL ? 0 : FROM_GROUP) |
               (id == ID_GROUP ? 0 : FROM_LANE);
    if (!calls_built_in(indices->writer, call))
        return arguments | FROM_ELSEWHERE;
    const char *const bounds[] = {"min", "clamp", NULL};
    return g_strv_contains(bounds, ir_demangle(module, call->callee, NULL)) ? arguments | FROM_CLAMP
                                                                            : arguments;
}

static Ingredients of_result(const Indices *indices, const IrInstruction *instruction)
{
    if (ir_is(instruction, "load")) {
        const Slot *slot =
            g_hash_table_lookup(indices->slots->by_pointer, instruction->operands[1].value);
        return slot ? of_name(indices, slot->name)
                    : FROM_MEMORY | (of_name(indices, instruction->operands[1].value) & FROM_LANE);
    }
    const Ingredients all = of_text(indices, strchr(instruction->text, '='));
    if (instruction->callee)
        return of_call(indices, instruction, all);
    if (ir_is(instruction, "mul") && all & FROM_COUNTER &&
        is_literal(instruction->operands[1].text))
        return all | FROM_STRIDE;
    if (ir_is(instruction, "urem") || ir_is(instruction, "srem"))
        return all | FROM_CLAMP;
    /* Only signed arithmetic is marked as never wrapping. */
    return ir_is(instruction, "sub") && !strstr(instruction->text, " nsw ")
               ? all | FROM_UNSIGNED_MINUS
               : all;
}

static void follow_store(Indices *indices, const Block *block, const IrInstruction *store)
{
    const Slot *slot = g_hash_table_lookup(indices->slots->by_pointer, store->operands[1].value);
    const char *value = store->operands[0].value;
    Ingredients all = of_name(indices, value);
    if (g_str_has_prefix(block->first->text, "for.inc"))
        all |= g_str_has_prefix(value, "%add") || g_str_has_prefix(value, "%conv") ? FROM_STRIDE
                                                                                   : FROM_COUNTER;
    if (slot)
        add_to(indices, slot->name, all);
}

static Ingredients of_condition(const Indices *indices, const Block *block)
{
    return ir_is(block->exit, "br") && block->successors.count == 2
               ? of_name(indices, block->exit->operands[0].value)
               : 0;
}

static void follow_conversion(Indices *indices, const IrInstruction *conversion)
{
    const IrInstruction *load = conversion - 1;
    const Slot *slot =
        ir_is(load, "load") ? slot_on_stack(indices->slots, load->operands[1].value) : NULL;
    if (slot && of_name(indices, slot->name) & FROM_MEMORY)
        add_to(indices, slot->name, FROM_DATA);
}

static void follow_block(Indices *indices, const Block *block)
{
    for (const IrInstruction *line = block->first; line < block->end; line++) {
        if (ir_is(line, "uitofp") || ir_is(line, "sitofp"))
            follow_conversion(indices, line);
        if (ir_is(line, "store"))
            follow_store(indices, block, line);
        else if (line->result && !ir_is(line, "alloca"))
            add_to(indices, line->result, of_result(indices, line));
    }
    /* The value of `a && b` names the block that tested a, and not a itself. */
    const char *label = block->first->text;
    add_to(indices, ir_printf(indices->writer->module, "%%%.*s", (int)strcspn(label, ":"), label),
           of_condition(indices, block));
}

static bool has_barrier(const IrInstruction *first, const IrInstruction *end)
{
    while (first < end && !calls(first, "_Z7barrier") && !calls(first, "_Z18work_group_barrier"))
        first++;
    return first < end;
}

/* The line on which the block calls a function of the program's that itself calls barrier. */
static unsigned meeting_line(IrModule *module, const Block *block)
{
    for (const IrInstruction *call = block->first; call < block->end; call++) {
        const IrFunction *called =
            call->callee && !is_remark(call) ? ir_function(module, call->callee) : NULL;
        if (!called || !called->body)
            continue;
        const IrInstruction *body = (const IrInstruction *)called->body->data;
        if (has_barrier(body, body + called->body->len))
            return ir_line(module, call->location);
    }
    return 0;
}

static bool is_kernel_body(const IrFunction *function)
{
    return strstr(function->header.text, " spir_kernel ") ||
           g_str_has_prefix(function->header.callee, KERNEL_BODY_PREFIX);
}

Indices indices_find(Writer *writer, const IrFunction *function, Blocks blocks, const Slots *slots)
{
    Indices indices = {writer, slots, g_hash_table_new(g_str_hash, g_str_equal),
                       is_kernel_body(function)};
    /* The second pass brings a loop's step to its top. */
    for (int pass = 0; pass < 2; pass++)
        LIST_EACH (block, blocks)
            follow_block(&indices, block);
    const size_t first = writer->code->branches.count;
    LIST_EACH (block, blocks) {
        const char *label = block->first->text;
        Branch branch = {.is_first = block == blocks.items,
                         .is_loop = g_str_has_prefix(label, "for.cond") ||
                                    g_str_has_prefix(label, "while.cond"),
                         .line = ir_line(writer->module, block->exit->location),
                         .has_barrier = has_barrier(block->first, block->end),
                         .meeting_line = meeting_line(writer->module, block),
                         .tests = of_condition(&indices, block)};
        for (size_t i = 0; i < MIN(block->successors.count, 2); i++)
            branch.next[i] = first + block->successors.items[i];
        list_add(writer->code->branches, branch);
    }
    return indices;
}

Ingredients indices_of(const Indices *indices, const IrInstruction *instruction)
{
    Ingredients all = indices->is_kernel ? 0 : FROM_ELSEWHERE;
    const IrOperand *operands = instruction->operands;
    if (ir_is(instruction, "load") || ir_is(instruction, "store"))
        return all | of_name(indices, operands[1].value);
    if (!instruction->callee || is_remark(instruction))
        return all;
    const bool counts_vectors =
        strstr(instruction->callee, "vload") || strstr(instruction->callee, "vstore");
    if (calls_built_in(indices->writer, instruction) && strstr(instruction->callee, "atom"))
        return all | of_name(indices, operands[0].value);
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const bool is_offset = counts_vectors && i + 2 == instruction->operand_count;
        if (is_offset && !is_literal(operands[i].value))
            all |= FROM_VECTOR_OFFSET;
        if (is_offset || ir_type_is_pointer(operands[i].type))
            all |= of_name(indices, operands[i].value);
    }
    return all;
}

bool indices_is_data(const Indices *indices, const IrInstruction *instruction)
{
    return instruction->result && of_name(indices, instruction->result) & FROM_DATA;
}

void indices_clear(Indices *indices)
{
    g_hash_table_unref(indices->by_name);
}
