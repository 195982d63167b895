#include "checker/simulator/instrument/blocks.h"

#include "checker/simulator/instrument/writer.h"

#include <string.h>

static void find_successors(Block *block, GHashTable *by_label)
{
    static const char mark[] = "label %";
    for (const IrInstruction *line = block->exit; line < block->end; line++) {
        for (const char *at = line->text; (at = strstr(at, mark));) {
            at += strlen(mark);
            g_autofree char *label = g_strndup(at, name_end(at - 1) - at);
            list_add(block->successors, GPOINTER_TO_SIZE(g_hash_table_lookup(by_label, label)));
        }
    }
}

Blocks blocks_find(const IrFunction *function)
{
    g_autoptr(GHashTable) by_label = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Blocks blocks = {0};
    Block *block = NULL;
    IR_EACH (const IrInstruction, line, function->body) {
        if (!block || *line->text != ' ') {
            g_hash_table_insert(by_label, g_strndup(line->text, strcspn(line->text, ":")),
                                GSIZE_TO_POINTER(blocks.count));
            block = list_add(blocks, {.first = line});
        }
        block->end = line + 1;
        /* A switch goes on for several lines. */
        if (!block->exit || !ir_is(block->exit, "switch"))
            block->exit = line;
    }
    LIST_EACH (each, blocks)
        find_successors(each, by_label);
    return blocks;
}

void blocks_clear(Blocks *blocks)
{
    LIST_EACH (block, *blocks)
        g_free(block->successors.items);
    g_free(blocks->items);
}

unsigned block_loop_line(IrModule *module, Blocks blocks, const Block *block)
{
    const Block *head = block + 1;
    LIST_EACH (successor, block->successors)
        head = MIN(head, &blocks.items[*successor]);
    if (head > block)
        return 0;
    unsigned first = G_MAXUINT;
    for (; head <= block; head++)
        first = MIN(first, ir_line(module, head->exit->location) ?: first);
    return first == G_MAXUINT ? 1 : first;
}
