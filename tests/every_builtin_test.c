/* Each function that clang's header declares for the simulator's language must build and link.
 * SEED chooses one overload of each name, and FULL=1 takes them all. */
#include "checker/simulator/compile/options.h"
#include "tests/builtins/simulated.h"

#include <string.h>

/* In clang's syntax tree: a function's name with the lines below it, and a parameter's type.
 * printf, which takes any arguments, has a test of its own. */
#define DECLARATION "^.-FunctionDecl [^'\n]* ([a-z]\\w+) '[^.\n]*\n((?:. .*\n)*)"
#define PARAMETER "ParmVarDecl [^']*'([^']*)'.*\n"
/* The header declares some vendors' functions for every device. */
#define NOT_OFFERED "^(amd|arm|intel)_"

enum { FEWEST_NAMES = 700, CALLS_IN_A_PROGRAM = 1000 };

static char *syntax_tree(const char *options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, SIM_CLANG, "-xcl", "-w", "-fsyntax-only", "-Xclang",
                            "-ast-dump", "-cl-no-stdinc", "-include", "opencl-c.h", "/dev/null",
                            NULL);
    ck_assert(options_translate(options, builder, NULL));
    g_auto(GStrv) command = g_strv_builder_end(builder);
    char *tree = NULL;
    int status = -1;
    g_spawn_sync(NULL, command, NULL, G_SPAWN_DEFAULT, NULL, NULL, &tree, NULL, &status, NULL);
    ck_assert_int_eq(status, 0);
    return tree;
}

/* The rest of a function, after its name, that passes its parameters on to `name`. */
static char *caller_of(const char *name, const char *parameters)
{
    /* The types, with the rest of the text between them. */
    g_auto(GStrv) parts = g_regex_split_simple(PARAMETER, parameters, G_REGEX_RAW, 0);
    g_autoptr(GString) declared = g_string_new(NULL);
    g_autoptr(GString) passed = g_string_new(NULL);
    for (unsigned i = 0; i < g_strv_length(parts) / 2; i++) {
        g_string_append_printf(declared, "%s%s p%u", i ? ", " : "", parts[2 * i + 1], i);
        g_string_append_printf(passed, "%sp%u", i ? ", " : "", i);
    }
    return g_strdup_printf("(%s) { %s(%s); }", declared->str, name, passed->str);
}

/* From each name to the callers of its overloads. */
static GHashTable *callers_by_name(const char *options)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *tree = syntax_tree(options);
    g_autoptr(GRegex) declaration =
        g_regex_new(DECLARATION, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(declaration, tree, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        char **parts = g_match_info_fetch_all(match);
        if (g_regex_match_simple(NOT_OFFERED, parts[1], 0, 0))
            continue;
        if (!g_hash_table_contains(names, parts[1]))
            g_hash_table_insert(names, parts[1], g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(names, parts[1]), caller_of(parts[1], parts[2]));
    }
    return names;
}

static GPtrArray *choose_callers(GHashTable *names)
{
    g_autoptr(GRand) random =
        g_rand_new_with_seed(g_ascii_strtoull(g_getenv("SEED") ?: "1", NULL, 10));
    GPtrArray *chosen = g_ptr_array_new();
    for (GList *name = g_hash_table_get_values(names); name; name = name->next) {
        GPtrArray *callers = name->data;
        if (g_getenv("FULL"))
            g_ptr_array_extend(chosen, callers, NULL, NULL);
        else
            g_ptr_array_add(chosen, callers->pdata[g_rand_int(random) % callers->len]);
    }
    return chosen;
}

static const char *const LANGUAGES[] = {"-w -cl-std=CL1.2", "-w -cl-std=CL2.0", "-w -cl-std=CL3.0"};

START_TEST(builds)
{
    GHashTable *names = callers_by_name(LANGUAGES[_i]);
    ck_assert_uint_gt(g_hash_table_size(names), FEWEST_NAMES);
    const GPtrArray *callers = choose_callers(names);
    for (unsigned first = 0; first < callers->len; first += CALLS_IN_A_PROGRAM) {
        g_autoptr(GString) source = g_string_new(NULL);
        for (unsigned i = first; i < MIN(callers->len, first + CALLS_IN_A_PROGRAM); i++)
            g_string_append_printf(source, "void call%u%s\n", i, (char *)callers->pdata[i]);
        const Built built = simulated_build(source->str, LANGUAGES[_i]);
        ck_assert_msg(built.status == CL_SUCCESS, "%.2000s", built.log);
        clReleaseProgram(built.program);
    }
    if (g_getenv("FULL"))
        g_printerr("%s: %u overloads of %u names\n", LANGUAGES[_i], callers->len,
                   g_hash_table_size(names));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("every built-in function");
    tcase_add_loop_test(simulated_case(suite, "all"), builds, 0, G_N_ELEMENTS(LANGUAGES));
    return suite;
}
