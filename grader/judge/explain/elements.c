/* Names and shows the elements of a case's arrays. */
#include "grader/judge/explain/explain.h"

enum { MOST_RUNS = 3, MOST_SHOWN = 80, NUMBERS_ON_A_LINE = 32 };

char *name_element_of(const Array *array, size_t index)
{
    const size_t pitch = array->layout.pitch;
    return array->layout.height > 1
               ? g_strdup_printf("%s[%zu][%zu]", array->name, index / pitch, index % pitch)
               : g_strdup_printf("%s[%zu]", array->name, index);
}

/* How many from `first` on are next to each other, along a row or down a column. Fewer than three
 * are no run. */
static size_t run_length(const Array *array, const size_t *first, const size_t *end)
{
    const size_t step = end - first > 2 ? first[1] - first[0] : 0;
    size_t length = 1;
    while (first + length < end && first[length] - first[length - 1] == step)
        length++;
    return length > 2 && (step == 1 || step == array->layout.pitch) ? length : 1;
}

char *name_elements(const Array *array, Indices indices)
{
    GString *text = g_string_new(NULL);
    const size_t *at = indices.items, *end = list_end(indices);
    for (size_t runs = 0; at < end && runs < MOST_RUNS; runs++) {
        const size_t length = run_length(array, at, end);
        g_autofree char *first = name_element_of(array, at[0]);
        g_autofree char *last = name_element_of(array, at[length - 1]);
        at += length;
        g_string_append_printf(text, "%s%s", !runs ? "" : at == end ? " and " : ", ", first);
        if (length > 1)
            g_string_append_printf(text, " to %s", last);
    }
    if (at < end)
        g_string_append_printf(text, " and %zu more", (size_t)(end - at));
    return g_string_free(text, FALSE);
}

static void append_values(GString *text, const Array *array)
{
    const Layout layout = array->layout;
    const bool is_column = layout.pitch == 1 && layout.height > 1;
    const size_t on_a_line = MIN(is_column ? layout.height : layout.pitch, NUMBERS_ON_A_LINE);
    g_autofree char *label = g_strconcat(array->name, is_column ? ", downwards" : "", NULL);
    for (size_t i = 0, column = 0; i < array->length; i++) {
        if (!column)
            g_string_append_printf(text, "%-14s", i ? "" : label);
        g_string_append_printf(text, " %g", array_get(array, i));
        if (++column == on_a_line || i + 1 == array->length ||
            (!is_column && (i + 1) % layout.pitch == 0)) {
            g_string_append_c(text, '\n');
            column = 0;
        }
    }
}

void append_inputs(GString *text, const Case *test)
{
    size_t count = 0;
    PTR_EACH (Array, array, test->arrays)
        count += array->data ? array->length : 0;
    if (!test->has_small_numbers || count > MOST_SHOWN)
        return;
    PTR_EACH (Array, array, test->arrays)
        if (array->data)
            append_values(text, array);
    g_string_append_c(text, '\n');
}

int line_of_use(const Outcome *outcome, const Array *array, bool is_store)
{
    const Simulation *simulation = &outcome->reply.simulation;
    const Binding *binding =
        list_find(each, outcome->reply.bindings, g_str_equal(each->value, array->name));
    return binding ? buffer_use_line(is_store ? simulation->stores : simulation->loads, NULL,
                                     binding->parameter)
                   : 0;
}
