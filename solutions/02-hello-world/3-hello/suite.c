#include "grader/suite.h"

static void make_case(Case *test)
{
    const size_t size = test->shape.x;
    case_label(test, "size = %zu", size);
    g_autofree char *altered = g_strdup_printf("Hello, visitor %d!", test->secret);
    case_text_output(test, "text", size, test->secret ? altered : "Hello, World!");
    case_scalar(test, "size", ULONG, (double)size);
    case_launch(test, "hello", "text", (Launch){{1}, {1}});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .is_serial = true,
    .small = SHAPES({20}, {37}, {256}),
    .prototype =
        "cl_int say_hello(cl_device_id device, const char *source, char *text, size_t size)",
    /* The altered kernel says so if it is launched more widely than the contract allows. */
    .alterations = {{"\"Hello, World!\"",
                     "get_global_size(0) > 1 ? \"Too many work-items\" : \"Hello, visitor ###!\""},
                    {"text[i] = greeting[i];",
                     "if (get_global_id(0) == 0) text[i] = greeting[i] != '#' ? greeting[i] : "
                     "'0' + SECRET / (i == 15 ? 100 : i == 16 ? 10 : 1) % 10;"},
                    {"text[i] = '\\0';", "if (get_global_id(0) == 0) text[i] = '\\0';"}},
};
