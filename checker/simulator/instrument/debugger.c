#include "checker/simulator/instrument/debugger.h"

#include <string.h>

/* The number of a node, above all of clang's. */
enum { ID_TYPE = 1000000000 };

static const char *twin_of(Writer *writer, const char *name)
{
    return ir_printf(writer->module, "%ctwin-%u", *name, g_str_hash(name));
}

static const char *node_of(Writer *writer, const IrGlobal *global)
{
    return ir_word_after(writer->module, global->text, " !dbg ");
}

void debugger_begin(Writer *writer)
{
    g_autoptr(GString) nodes = g_string_new(NULL);
    for (unsigned i = 0; i < writer->module->other_lines->len; i++) {
        const char *line = writer->module->other_lines->pdata[i];
        if (*line == '!')
            g_string_append_printf(nodes, "%s\n", line);
    }
    g_string_replace(nodes, "expr: !DIExpression()", "expr: !DIExpression(DW_OP_deref)", 0);
    g_string_append_printf(
        writer->text,
        "%s!%d = !DICompositeType(tag: DW_TAG_array_type, size: 192, "
        "elements: !{!DISubrange(count: 3)}, "
        "baseType: !DIBasicType(name: \"size_t\", size: 64, encoding: DW_ATE_unsigned))\n"
        "declare i64 @sim_locate(i64)\n"
        "declare void @sim_identify(i64)\n"
        "declare void @sim_pause(i32)\n",
        nodes->str, ID_TYPE);
    IR_EACH (const IrGlobal, global, writer->module->globals)
        if (node_of(writer, global))
            g_string_append_printf(writer->text, "%s = internal global i64 0, !dbg %s\n",
                                   twin_of(writer, global->name), node_of(writer, global));
}

/* Clang 19 replaced the call by a record, and a module cannot hold both. */
static void declare(Writer *writer, const char *type, const char *pointer, const char *variable,
                    const char *expression, const char *location)
{
    g_string_append_printf(writer->text,
                           ir_function(writer->module, "llvm.dbg.declare")
                               ? "  call void @llvm.dbg.declare(metadata %s %s, metadata %s, "
                                 "metadata !DIExpression(%s)), !dbg %s\n"
                               : "    #dbg_declare(%s %s, %s, !DIExpression(%s), %s)\n",
                           pointer_to(writer, type), pointer, variable, expression, location);
}

static void update_twin(Writer *writer, const char *name, const char *address)
{
    emit(writer, "  store i64 %s, %s %s",
         emit_value(writer, "call i64 @sim_locate(i64 %s)", address), pointer_to(writer, "i64"),
         twin_of(writer, name));
}

static const char *address_in(Writer *writer, const char *type, const char *pointer)
{
    return emit_value(writer, "ptrtoint %s %s to i64", type, pointer);
}

static bool has_twin(const Slot *slot)
{
    return slot->node && (slot->escapes || ir_type_is_pointer(slot->type));
}

static void declare_work_item(Writer *writer, const char *scope)
{
    const char *ids = emit_value(writer, "alloca [3 x i64]");
    emit(writer, "  call void @sim_identify(i64 %s)",
         address_in(writer, pointer_to(writer, "[3 x i64]"), ids));
    declare(writer, "[3 x i64]", ids,
            ir_printf(writer->module, "!DILocalVariable(name: \"work_item\", scope: %s, type: !%d)",
                      scope, ID_TYPE),
            "", ir_printf(writer->module, "!DILocation(line: 0, scope: %s)", scope));
}

void debugger_begin_function(Writer *writer, const IrFunction *function, const Slots *slots)
{
    bool has_variables = false;
    for (unsigned i = 0; i < slots->all->len; i++) {
        const Slot *slot = slots->all->pdata[i];
        has_variables |= slot->node != NULL;
        if (has_twin(slot))
            emit(writer, "  %s = alloca i64", twin_of(writer, slot->name));
    }
    if (has_variables)
        declare_work_item(writer, function->header.location);
    IR_EACH (const IrGlobal, global, writer->module->globals) {
        const unsigned number =
            GPOINTER_TO_UINT(g_hash_table_lookup(writer->numbers, global->name));
        if (node_of(writer, global))
            update_twin(writer, global->name,
                        ir_printf(writer->module, "%" G_GUINT64_FORMAT, region_address(number)));
    }
}

static void follow_declaration(Writer *writer, const Slot *slot, const char *location)
{
    if (slot->escapes)
        update_twin(writer, slot->name,
                    address_in(writer, pointer_to(writer, slot->type), slot->name));
    if (has_twin(slot))
        declare(writer, "i64", twin_of(writer, slot->name), slot->node,
                slot->escapes ? "DW_OP_deref" : "", location);
    else
        declare(writer, slot->type, slot->name, slot->node, "", location);
}

/* The nop keeps the address that the call returns to within the line. */
static void offer_pause(Writer *writer, const IrInstruction *instruction)
{
    const unsigned line = ir_line(writer->module, instruction->location);
    if (line && !is_remark(instruction) &&
        (ir_is(instruction, "load") || ir_is(instruction, "store") || ir_is(instruction, "call"))) {
        emit(writer, "  call void @sim_pause(i32 %u)", line);
        emit(writer, "  call void asm sideeffect \"nop\", \"\"()");
    }
}

void debugger_follow(Writer *writer, const Slots *slots)
{
    const IrInstruction *instruction = writer->instruction;
    const Slot *slot = slot_declared_by(slots, writer->module, instruction);
    if (slot) {
        follow_declaration(writer, slot,
                           ir_word_after(writer->module, strrchr(instruction->text, '!'), ""));
    } else if (ir_is(instruction, "store")) {
        const IrOperand *stored = &instruction->operands[0];
        slot = slot_on_stack(slots, instruction->operands[1].value);
        if (slot && has_twin(slot) && ir_type_is_pointer(stored->type))
            update_twin(writer, slot->name, address_in(writer, stored->type, stored->value));
    }
    offer_pause(writer, instruction);
}
