#include "checker/simulator/instrument/slots.h"

#include <stdlib.h>
#include <string.h>

/* What one instruction does to slots. */
typedef struct {
    Slot *read, *filled;
} Use;

static Slot *slot_of(const Slots *slots, const char *pointer)
{
    return pointer ? g_hash_table_lookup(slots->by_pointer, pointer) : NULL;
}

Slot *slot_on_stack(const Slots *slots, const char *pointer)
{
    Slot *slot = slot_of(slots, pointer);
    return slot && !slot->escapes ? slot : NULL;
}

static const char *name_at(IrModule *module, const char *start)
{
    return ir_printf(module, "%.*s", (int)(name_end(start) - start), start);
}

const char *base_pointer(IrModule *module, const IrInstruction *instruction)
{
    if (ir_is(instruction, "getelementptr"))
        return instruction->operands[1].value;
    return ir_is(instruction, "bitcast") ? name_at(module, instruction->operands[0].value) : NULL;
}

const char *type_passed_by_value(IrModule *module, const IrOperand *operand)
{
    const char *attribute = strstr(operand->text, "byval(");
    unsigned count;
    return attribute ? ir_operands(module, strchr(attribute, '(') + 1, &count)->type : NULL;
}

static Slot *add_slot(Slots *slots, IrModule *module, const char *name, const char *type)
{
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){.name = name, .type = type, .size = ir_type_size(module, type)};
    g_ptr_array_add(slots->all, slot);
    g_hash_table_insert(slots->by_pointer, (char *)name, slot);
    return slot;
}

/* Both "llvm.dbg.declare(metadata ptr %x, metadata !12," and "#dbg_declare(ptr %x, !12,". */
Slot *slot_declared_by(const Slots *slots, IrModule *module, const IrInstruction *instruction)
{
    const char *text = instruction->text;
    const char *node =
        is_remark(instruction) && strstr(text, "declare(") ? strchr(text, '!') : NULL;
    const char *pointer = node ? g_strrstr_len(text, node - text, "%") : NULL;
    return pointer ? slot_of(slots, name_at(module, pointer)) : NULL;
}

static void find_pointers(Slots *slots, IrModule *module, const IrFunction *function)
{
    for (unsigned i = 0; i < function->header.operand_count; i++) {
        const IrOperand *parameter = &function->header.operands[i];
        const char *type = type_passed_by_value(module, parameter);
        if (type)
            add_slot(slots, module, parameter->value, type)->is_parameter = true;
    }
    IR_EACH (const IrInstruction, instruction, function->body) {
        Slot *base = slot_of(slots, base_pointer(module, instruction));
        Slot *declared = slot_declared_by(slots, module, instruction);
        if (base)
            g_hash_table_insert(slots->by_pointer, (char *)instruction->result, base);
        else if (ir_is(instruction, "alloca"))
            add_slot(slots, module, instruction->result, instruction->operands[0].type);
        else if (declared)
            declared->node = name_at(module, strchr(instruction->text, '!'));
    }
}

/* Its name depends on the version of clang. */
static bool is_argument_copy(const Slot *slot)
{
    return g_str_has_prefix(slot->name, "%indirect-arg-temp") ||
           g_str_has_prefix(slot->name, "%byval-temp");
}

static void note_operand(Use *use, const Writer *writer, const IrInstruction *instruction,
                         unsigned index, Slot *slot)
{
    const IrOperand *operands = instruction->operands;
    const bool moves = calls(instruction, "llvm.mem") && is_literal(operands[2].value);
    /* The calling convention passes large values to built-in functions in slots of its own. */
    const bool is_built_in = calls_built_in(writer, instruction);
    size_t written = 0;
    if (ir_is(instruction, "store") && index == 1)
        written = ir_type_size(writer->module, operands[0].type);
    else if (moves && index == 0)
        written = strtoull(operands[2].value, NULL, 10);
    else if (is_built_in && strstr(operands[index].text, "sret("))
        written = slot->size;
    else if (ir_is(instruction, "load") || moves || strstr(operands[index].text, "byval(") ||
             (is_built_in && is_argument_copy(slot)))
        use->read = slot;
    else
        slot->escapes = true;
    if (written == slot->size)
        use->filled = slot;
}

static Use note_use(const Writer *writer, const Slots *slots, const IrInstruction *instruction)
{
    Use use = {0};
    if (is_remark(instruction) || ir_is(instruction, "alloca") ||
        base_pointer(writer->module, instruction))
        return use;
    if (ir_is(instruction, "load") || ir_is(instruction, "store") || instruction->callee) {
        for (unsigned i = 0; i < instruction->operand_count; i++) {
            Slot *slot = slot_of(slots, instruction->operands[i].value);
            if (slot)
                note_operand(&use, writer, instruction, i, slot);
        }
        return use;
    }
    for (const char *at = instruction->text; (at = strchr(at, '%')); at = name_end(at)) {
        g_autofree char *name = g_strndup(at, name_end(at) - at);
        Slot *slot = slot_of(slots, name);
        if (slot)
            slot->escapes = true;
    }
    return use;
}

/* Follows every path from the function's start, for as long as the slot is not filled. */
static bool may_be_unset(const Slot *slot, Blocks blocks, const Use *uses)
{
    g_autofree bool *is_reached = g_new0(bool, blocks.count);
    g_autofree size_t *pending = g_new0(size_t, blocks.count);
    for (size_t count = 1; count;) {
        const Block *block = &blocks.items[pending[--count]];
        const Use *use = uses + (block->first - blocks.items->first);
        const Use *end = use + (block->end - block->first);
        for (; use < end; use++) {
            if (use->read == slot)
                return true;
            if (use->filled == slot)
                break;
        }
        LIST_EACH (next, block->successors) {
            if (use == end && !is_reached[*next]) {
                is_reached[*next] = true;
                pending[count++] = *next;
            }
        }
    }
    return false;
}

Slots slots_find(const Writer *writer, const IrFunction *function, Blocks blocks)
{
    Slots slots = {g_ptr_array_new_with_free_func(g_free),
                   g_hash_table_new(g_str_hash, g_str_equal)};
    find_pointers(&slots, writer->module, function);
    g_autofree Use *uses = g_new(Use, function->body->len);
    for (unsigned i = 0; i < function->body->len; i++)
        uses[i] = note_use(writer, &slots, &g_array_index(function->body, IrInstruction, i));
    for (unsigned i = 0; i < slots.all->len; i++) {
        Slot *slot = slots.all->pdata[i];
        slot->may_be_unset =
            !slot->is_parameter && (slot->escapes || may_be_unset(slot, blocks, uses));
    }
    return slots;
}

void slots_clear(Slots *slots)
{
    g_hash_table_unref(slots->by_pointer);
    g_ptr_array_unref(slots->all);
}
