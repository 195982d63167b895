#include "checker/simulator/instrument/code.h"

#include "checker/simulator/edits/edits.h"

const Needs *code_needs(const Code *code, const char *function)
{
    LIST_EACH (needs, code->functions)
        if (g_str_equal(needs->name, function))
            return needs;
    return NULL;
}

void code_free(Code *code)
{
    LIST_EACH (variable, code->variables)
        g_free(variable->name);
    LIST_EACH (needs, code->functions) {
        g_free(needs->name);
        g_free(needs->variables.items);
    }
    g_clear_pointer(&code->edits, edits_free);
    g_free(code->sites.items);
    g_free(code->branches.items);
    g_free(code->variables.items);
    g_free(code->functions.items);
    g_free(code->costs.items);
    g_free(code);
}
