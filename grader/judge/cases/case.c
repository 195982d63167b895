#include "grader/judge/cases/case.h"

#include <string.h>

static void mistake_clear(void *mistake)
{
    array_free(((Mistake *)mistake)->array);
}

Case *case_new(Shape shape, guint32 seed, int secret)
{
    const guint32 seeds[] = {seed, shape.x, shape.y, shape.z, shape.local, shape.variant};
    Case *test = g_new0(Case, 1);
    *test = (Case){
        .shape = shape,
        .random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds)),
        .secret = secret,
        .label = g_strdup("this case"),
        .arrays = g_ptr_array_new_with_free_func((GDestroyNotify)array_free),
        .mistakes = g_array_new(FALSE, FALSE, sizeof(Mistake)),
        .scalars = json_object(),
        .launches = json_array(),
        .settings = json_object(),
    };
    g_array_set_clear_func(test->mistakes, mistake_clear);
    return test;
}

void case_free(Case *test)
{
    g_rand_free(test->random);
    g_free(test->trouble);
    g_free(test->label);
    g_free(test->options);
    g_ptr_array_unref(test->arrays);
    g_array_unref(test->mistakes);
    json_decref(test->scalars);
    json_decref(test->launches);
    json_decref(test->settings);
    g_free(test);
}

void case_label(Case *test, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(test->label);
    test->label = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void case_options(Case *test, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(test->options);
    test->options = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

/* Drawing every number of a timed case would take longer than timing it, so they repeat. */
enum { TIMED_PERIOD = 1000003 };

static Array *add(Case *test, Array *array, double least, double most)
{
    if (array->data) {
        Array start = *array;
        start.length = test->is_timed ? MIN(array->length, TIMED_PERIOD) : array->length;
        array_randomise(&start, test->random, least, most);
        const size_t period = array_bytes(&start), bytes = array_bytes(array);
        for (size_t done = period; done < bytes; done += period)
            memcpy((char *)array->data + done, array->data, MIN(period, bytes - done));
    }
    g_ptr_array_add(test->arrays, array);
    return array;
}

Array *case_input(Case *test, const char *name, ElementType type, Layout layout, double least,
                  double most)
{
    return add(test, array_new(name, type, layout, ROLE_INPUT), least, most);
}

Array *case_in_out(Case *test, const char *name, ElementType type, Layout layout, double least,
                   double most)
{
    return add(test, array_new(name, type, layout, test->is_timed ? ROLE_INPUT : ROLE_IN_OUT),
               least, most);
}

Array *case_output(Case *test, const char *name, ElementType type, Layout layout)
{
    return add(test, array_new(name, type, layout, test->is_timed ? ROLE_SCRATCH : ROLE_OUTPUT), 0,
               0);
}

Array *case_scratch(Case *test, const char *name, ElementType type, Layout layout)
{
    return add(test, array_new(name, type, layout, ROLE_SCRATCH), 0, 0);
}

const Array *case_array(const Case *test, const char *name)
{
    for (size_t i = 0; i < test->arrays->len; i++)
        if (g_str_equal(((Array *)test->arrays->pdata[i])->name, name))
            return test->arrays->pdata[i];
    return NULL;
}

void case_scalar(Case *test, const char *name, ElementType type, double value)
{
    g_autofree char *bytes = g_malloc0(sizeof(json_int_t));
    Array one = {.type = type, .data = bytes};
    array_set(&one, 0, value);
    json_int_t bits;
    memcpy(&bits, bytes, sizeof bits);
    json_t *number =
        type_is_real(type) ? json_real(array_get(&one, 0)) : json_integer((json_int_t)value);
    json_object_set_new(test->scalars, name,
                        json_pack("{ss sI sI so}", "type", type_name(type), "size",
                                  (json_int_t)type_size(type), "bits", bits, "number", number));
}

void case_local(Case *test, const char *name, size_t bytes)
{
    json_object_set_new(test->scalars, name,
                        json_pack("{ss sI}", "type", "__local", "local_bytes", (json_int_t)bytes));
}

void case_local_each(Case *test, const char *name, size_t bytes)
{
    case_local(test, name, bytes);
    json_object_set_new(json_object_get(test->scalars, name), "each", json_true());
}

void case_setting(Case *test, const char *name, json_int_t value)
{
    json_object_set_new(test->settings, name, json_integer(value));
}

void case_launch(Case *test, const char *kernel, const char *arguments, Launch launch)
{
    json_t *names = json_array(), *items = json_array(), *local = json_array();
    g_auto(GStrv) words = g_strsplit(arguments, " ", 0);
    for (char **word = words; *word; word++)
        json_array_append_new(names, json_string(*word));
    for (size_t i = 0; i < 3 && launch.items[i]; i++) {
        json_array_append_new(items, json_integer(launch.items[i]));
        json_array_append_new(local, json_integer(MAX(launch.local[i], 1)));
    }
    json_array_append_new(test->launches,
                          json_pack("{ss so so so sb}", "kernel", kernel, "arguments", names,
                                    "items", items, "local", local, "any_local", launch.any_local));
    test->last_launch = launch;
}

Array *case_mistake(Case *test, const Array *output, const char *cause)
{
    const Mistake mistake = {array_new(output->name, output->type, output->layout,
                                       test->is_timed ? ROLE_SCRATCH : ROLE_OUTPUT),
                             cause};
    g_array_append_val(test->mistakes, mistake);
    return mistake.array;
}
