#include "grader/judge/explain/explain.h"

#include "common/kinds.h"
#include "common/text.h"

enum { SHOWN_ELEMENTS = 4, SHOWN_INPUTS = 3, MAP_COLUMNS = 64, MAP_ROWS = 12, COLUMN = 14 };

static void append_value(GString *table, ElementType type, double value)
{
    if (type_is_real(type))
        g_string_append_printf(table, " %*.*g", COLUMN, type == DOUBLE ? 16 : 8, value);
    else
        g_string_append_printf(table, " %*.0f", COLUMN, value);
}

/* Inputs that line up with the output element by element. */
static GPtrArray *inputs_beside(const Case *test, const Array *output)
{
    GPtrArray *inputs = g_ptr_array_new();
    for (size_t i = 0; i < test->arrays->len && inputs->len < SHOWN_INPUTS; i++) {
        Array *input = test->arrays->pdata[i];
        if (input->role == ROLE_INPUT && input != output && !test->hides_inputs &&
            memcmp(&input->layout, &output->layout, sizeof(Layout)) == 0)
            g_ptr_array_add(inputs, input);
    }
    return inputs;
}

static void append_row(GString *table, const Array *array, const GPtrArray *inputs, size_t index,
                       ElementState state, double actual)
{
    const size_t pitch = array->layout.pitch;
    g_autofree char *position = array->layout.height > 1
                                    ? g_strdup_printf("%zu, %zu", index / pitch, index % pitch)
                                    : g_strdup_printf("%zu", index);
    g_string_append_printf(table, "%-11s", position);
    for (size_t i = 0; i < inputs->len; i++) {
        const Array *input = inputs->pdata[i];
        append_value(table, input->type, array_get(input, index));
    }
    if (state == ELEMENT_TRAMPLED)
        g_string_append_printf(table, " %*s", COLUMN, "left alone");
    else
        append_value(table, array->type, array->expected[index]);
    if (state == ELEMENT_UNWRITTEN)
        g_string_append_printf(table, " %*s", COLUMN, array->data ? "unchanged" : "never written");
    else
        append_value(table, array->type, actual);
    g_string_append_c(table, '\n');
}

static Finding *describe(const Outcome *outcome, const Array *array, size_t wrong)
{
    const char *label = outcome->run.test->label;
    g_autofree char *count = text_count((double)wrong);
    g_autofree char *length = text_count((double)array->length);
    if (array->role != ROLE_INPUT && array->length == 1)
        return finding_new(KIND_WRONG_ANSWER, "with %s, %s[0] is wrong", label, array->name);
    if (array->role != ROLE_INPUT)
        return finding_new(KIND_WRONG_ANSWER, "with %s, %s of the %s elements of %s %s wrong",
                           label, count, length, array->name, wrong == 1 ? "is" : "are");
    Finding *finding =
        finding_new(KIND_INPUT_MODIFIED, "with %s, the input %s is changed", label, array->name);
    finding_advise(finding, "The caller still needs its inputs. Only read them.");
    return finding;
}

Finding *mismatch_finding(const Outcome *outcome, const Array *array)
{
    const void *actual = outcome_array(outcome, array);
    g_autoptr(GPtrArray) inputs = inputs_beside(outcome->run.test, array);
    GString *table = g_string_new(NULL);
    if (!inputs->len)
        append_inputs(table, outcome->run.test);
    g_string_append_printf(table, "%-11s", array->layout.height > 1 ? "row, column" : "index");
    for (size_t i = 0; i < inputs->len; i++)
        g_string_append_printf(table, " %*s", COLUMN, ((Array *)inputs->pdata[i])->name);
    g_string_append_printf(table, " %*s %*s\n", COLUMN, "expected", COLUMN, "got");
    size_t wrong = 0;
    for (size_t i = 0; i < array->length; i++) {
        const ElementState state = outcome_element(outcome, array, actual, i);
        if (state != ELEMENT_RIGHT && wrong++ < SHOWN_ELEMENTS)
            append_row(table, array, inputs, i, state, element_get(array->type, actual, i));
    }
    if (outcome->run.test->secret)
        g_string_append(table, "(The grader has altered the kernel, so these are not the usual "
                               "answers.)\n");
    Finding *finding = describe(outcome, array, wrong);
    finding->detail = g_string_free(table, FALSE);
    return finding;
}

/* A cell shows the first element in it that is not right. */
static ElementState cell_state(const Outcome *outcome, const Array *array, size_t top, size_t left,
                               size_t rows, size_t columns)
{
    const void *actual = outcome_array(outcome, array);
    const Layout layout = array->layout;
    for (size_t y = top; y < MIN(top + rows, layout.height); y++) {
        for (size_t x = left; x < MIN(left + columns, layout.pitch); x++) {
            const ElementState state =
                outcome_element(outcome, array, actual, y * layout.pitch + x);
            if (state != ELEMENT_RIGHT)
                return state;
        }
    }
    return ELEMENT_RIGHT;
}

static void append_map(GString *text, const Outcome *outcome, const Array *array)
{
    static const char marks[] = ".x?!";
    static const char *const meanings[] = {"right", "wrong", "never written",
                                           "should be left alone"};
    const Layout layout = array->layout;
    const size_t rows = (layout.height + MAP_ROWS - 1) / MAP_ROWS;
    const size_t columns = (layout.pitch + MAP_COLUMNS - 1) / MAP_COLUMNS;
    const size_t start = text->len;
    g_string_append_printf(text, "\nAll of %s with %s", array->name, outcome->run.test->label);
    if (rows * columns > 1)
        g_string_append_printf(text, "; a mark stands for %zu elements", rows * columns);
    g_string_append(text, ":\n");
    bool used[G_N_ELEMENTS(meanings)] = {false};
    for (size_t top = 0; top < layout.height; top += rows) {
        for (size_t left = 0; left < layout.pitch; left += columns) {
            const ElementState state = cell_state(outcome, array, top, left, rows, columns);
            g_string_append_c(text, marks[state]);
            used[state] = true;
        }
        g_string_append_c(text, '\n');
    }
    for (size_t i = 0, shown = 0; i < G_N_ELEMENTS(meanings); i++)
        if (used[i])
            g_string_append_printf(text, "%s%c %s", shown++ ? "   " : "(", marks[i], meanings[i]);
    g_string_append(text, ")\n");
    /* A block that is wrong throughout shows no pattern. */
    if (layout.height > 1 && !used[ELEMENT_RIGHT] && !used[ELEMENT_UNWRITTEN] &&
        !used[ELEMENT_TRAMPLED])
        g_string_truncate(text, start);
}

void mismatch_add_pattern(Finding *finding, const Outcome *outcome, const Array *array)
{
    g_autofree char *table = finding->detail;
    GString *detail = g_string_new(table);
    if (array->length > 1)
        append_map(detail, outcome, array);
    finding->detail = g_string_free(detail, FALSE);
    g_autofree char *cause = likely_cause(outcome, array);
    if (cause)
        finding_advise(finding, "%s", cause);
}
