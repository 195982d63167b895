/* clbench matmul: times each contender on each shape, and checks what it computed. */
#include "bench/matmul.h"

#include <stdio.h>

/* Past this many operations, the first rung of the ladder takes many seconds a run on a CPU. */
#define CPU_LADDER_LIMIT 3e9

typedef struct {
    char *device;
    char *only;
    char *data;
    char **plans;
    char **clblast_parameters;
    double seconds;
    char **shapes;
} Options;

static double operations(MatmulShape shape)
{
    return 2.0 * shape.m * shape.n * shape.k;
}

/* Finds the median time of as many runs as fit in `budget` seconds: at least three, unless each
 * takes over a second. */
static bool time_runs(const Contender *contender, Problem *problem, void *state, double budget,
                      double *median, RtError *error)
{
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    double total = 0;
    while (times->len == 0 || total < budget || (times->len < 3 && total < times->len)) {
        const double start = bench_now();
        if (!contender->run(problem, state, error))
            return false;
        const double time = bench_now() - start;
        g_array_append_val(times, time);
        total += time;
    }
    *median = bench_median(&g_array_index(times, double, 0), times->len);
    return true;
}

static bool measure(const Contender *contender, Problem *problem, double budget, double *seconds,
                    RtError *error)
{
    /* The first run compiles. Poisoning after it leaves only the timed runs' result to check. */
    void *state = NULL;
    const bool ok =
        problem_poison(problem, error) &&
        (!contender->prepare || contender->prepare(contender, problem, &state, error)) &&
        contender->run(problem, state, error) && problem_poison(problem, error) &&
        time_runs(contender, problem, state, budget, seconds, error) &&
        (!contender->fetch || contender->fetch(problem, state, error)) &&
        problem_check(problem, error);
    if (state)
        contender->release(state);
    return ok;
}

static void print_plan(const Problem *problem, const char *label)
{
    RtError error;
    Matmul *matmul = matmul_new(problem->device, &error);
    if (!matmul)
        return;
    const MatmulPlan plan = matmul_plan(matmul_hardware(matmul), problem->shape);
    g_autofree char *text = plan_to_text(&plan);
    g_printerr("%s: tuned is %s\n", label, text);
    matmul_free(matmul);
}

static bool run_shape(const RtDevice *device, MatmulShape shape, const DataKind *data,
                      const GArray *contenders, const Options *options)
{
    g_autofree char *label =
        g_strdup_printf("%zux%zux%zu%s%s", shape.m, shape.n, shape.k, options->data ? "\t" : "",
                        options->data ? data->name : "");
    RtError error;
    Problem problem;
    if (!problem_init(&problem, device, shape, data, &error)) {
        g_printerr("clbench: %s: %s\n", label, error.text);
        problem_clear(&problem);
        return false;
    }
    print_plan(&problem, label);

    bool ok = true;
    const bool skip_ladder =
        device->is_cpu && !options->only && operations(shape) > CPU_LADDER_LIMIT;
    for (guint i = 0; i < contenders->len; i++) {
        const Contender *contender = &g_array_index(contenders, Contender, i);
        double seconds;
        if (contender->is_ladder && skip_ladder) {
            g_printerr("%s: %s is slow, and runs only if --only names it\n", label,
                       contender->name);
        } else if (measure(contender, &problem, options->seconds, &seconds, &error)) {
            const double gflops = operations(shape) / seconds * 1e-9;
            printf(gflops >= 1 ? "%s\t%s\t%.2f\n" : "%s\t%s\t%.3g\n", label, contender->name,
                   gflops);
        } else {
            g_printerr("clbench: %s: %s: %s\n", label, contender->name, error.text);
            ok = false;
        }
    }
    problem_clear(&problem);
    return ok;
}

/* "MxNxK", or "N" for a cube. */
static bool parse_shape(const char *text, MatmulShape *shape, RtError *error)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "xX", 0);
    const guint count = g_strv_length(parts);
    guint64 sizes[3];
    for (guint i = 0; i < 3; i++)
        if ((count != 1 && count != 3) ||
            !g_ascii_string_to_unsigned(parts[i % count], 10, 1, G_MAXSIZE, &sizes[i], NULL))
            return rt_fail(error, "\"%s\" is not a shape. Write MxNxK, such as 512x256x1024.",
                           text);
    *shape = (MatmulShape){sizes[0], sizes[1], sizes[2]};
    return true;
}

static bool parse_shapes(char **texts, GArray *shapes, RtError *error)
{
    if (!texts)
        return rt_fail(error, "name a shape, as in `clbench matmul 1024x1024x1024`");
    g_array_set_size(shapes, g_strv_length(texts));
    for (guint i = 0; i < shapes->len; i++)
        if (!parse_shape(texts[i], &g_array_index(shapes, MatmulShape, i), error))
            return false;
    return true;
}

static bool refuse_data(const char *name, RtError *error)
{
    g_autoptr(GString) known = g_string_new("all");
    for (const DataKind *kind = data_kinds; kind->name; kind++)
        g_string_append_printf(known, ", %s", kind->name);
    return rt_fail(error, "\"%s\" is not a kind of data. Choose from %s.", name, known->str);
}

/* Appends to an array of DataKind. `text` is NULL, "all", or names with commas between them. */
static bool parse_data(const char *text, GArray *kinds, RtError *error)
{
    g_auto(GStrv) names = g_strsplit(text ? text : data_kinds[0].name, ",", 0);
    for (char **name = names; *name; name++) {
        const guint before = kinds->len;
        for (const DataKind *kind = data_kinds; kind->name; kind++)
            if (g_str_equal(*name, "all") || g_str_equal(*name, kind->name))
                g_array_append_val(kinds, *kind);
        if (kinds->len == before)
            return refuse_data(*name, error);
    }
    return kinds->len > 0 || refuse_data("", error);
}

static bool has_name(const GArray *contenders, const char *name)
{
    for (guint i = 0; i < contenders->len; i++)
        if (g_str_equal(g_array_index(contenders, Contender, i).name, name))
            return true;
    return false;
}

static bool choose_contenders(const RtDevice *device, const Options *options, GArray *contenders,
                              RtError *error)
{
    add_ladder(contenders);
    add_tuned(contenders);
    if (add_clblast)
        add_clblast(contenders, options->clblast_parameters);
    if (add_openblas)
        add_openblas(contenders);
    add_cublas(contenders);

    g_auto(GStrv) names = options->only ? g_strsplit(options->only, ",", 0) : NULL;
    for (guint i = contenders->len; i-- > 0;) {
        const Contender *contender = &g_array_index(contenders, Contender, i);
        const bool wanted =
            names ? g_strv_contains((const char *const *)names, contender->name) : !options->plans;
        if (!wanted || (contender->is_present && !contender->is_present(device)))
            g_array_remove_index(contenders, i);
    }
    for (char **name = names; name && *name; name++)
        if (!has_name(contenders, *name))
            return rt_fail(error, "there is no \"%s\" to run beside %s", *name, device->name);
    for (char **plan = options->plans; plan && *plan; plan++)
        if (!add_plan(contenders, *plan, error))
            return false;
    return contenders->len > 0 || rt_fail(error, "--only names nothing to run");
}

static bool parse_options(int argc, char **argv, Options *options, RtError *error)
{
    const GOptionEntry entries[] = {
        {"device", 0, 0, G_OPTION_ARG_STRING, &options->device,
         "gpu, cpu, an index or part of a name", "SELECTOR"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &options->only, "Run only these, such as tuned,clblast",
         "NAMES"},
        {"data", 0, 0, G_OPTION_ARG_STRING, &options->data,
         "Use these kinds of data, such as normal,softmax, or all", "KINDS"},
        {"plan", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->plans,
         "Run kernels/matmul under this plan (repeatable)", "PLAN"},
        {"clblast-parameters", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->clblast_parameters,
         "Give CLBlast its tuner's result (repeatable)", "'KERNEL NAME=VALUE...'"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &options->seconds,
         "Repeat each for this long (default 0.3, at most 60)", "TIME"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->shapes, NULL, "MxNxK..."},
        {0},
    };
    g_set_prgname("clbench matmul");
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, "Prints shape, implementation and GFLOP/s for c = a * b, "
                                          "where a is MxK and b is KxN.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &cause))
        return rt_fail(error, "%s", cause->message);
    return (options->seconds >= 0 && options->seconds <= 60) ||
           rt_fail(error, "--seconds must be from 0 to 60");
}

static int run_matmul(int argc, char **argv)
{
    static Options options = {.seconds = 0.3};
    g_autoptr(GArray) shapes = g_array_new(false, false, sizeof(MatmulShape));
    g_autoptr(GArray) kinds = g_array_new(false, false, sizeof(DataKind));
    g_autoptr(GArray) contenders = g_array_new(false, false, sizeof(Contender));
    RtError error;
    RtDevice device = {0};
    if (!parse_options(argc, argv, &options, &error) ||
        !parse_shapes(options.shapes, shapes, &error) || !parse_data(options.data, kinds, &error) ||
        !rt_open(&device, options.device, &error) ||
        !choose_contenders(&device, &options, contenders, &error)) {
        g_printerr("clbench: %s\n", error.text);
        rt_close(&device);
        return BENCH_WRONG_CALL;
    }

    g_printerr("Device: %s\n", device.name);
    bool ok = true;
    for (guint i = 0; i < shapes->len; i++)
        for (guint j = 0; j < kinds->len; j++)
            ok &= run_shape(&device, g_array_index(shapes, MatmulShape, i),
                            &g_array_index(kinds, DataKind, j), contenders, &options);
    rt_close(&device);
    return ok ? BENCH_OK : BENCH_FAILED;
}

BENCH_COMMAND("matmul", "time matrix multiplies: chapter 4's, the tuned one and peers", run_matmul)
