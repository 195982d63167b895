/* A shape's x is n, and its variant says how the call differs from the usual one. */
#include "grader/suite.h"

#include <CL/cl.h>

enum { N = 5 };
enum {
    USUAL,
    CANNOT_SAVE,
    NEW_OPTIONS,
    NO_OPTIONS,
    NEW_SOURCE,
    NEW_DEVICE,
    NEW_DRIVER,
    SHIFTED,
    LONG_NAME,
    VARIANTS
};

static const char *const labels[VARIANTS] = {
    [USUAL] = "no cache yet",
    [CANNOT_SAVE] = "a path in a folder that does not exist",
    [NO_OPTIONS] = "NULL for the options",
    [NEW_OPTIONS] = "other options",
    [NEW_SOURCE] = "one character of the source changed",
    [NEW_DEVICE] = "another device",
    [NEW_DRIVER] = "a newer driver",
    [SHIFTED] = "GPU 10 and driver 07.1, after GPU 100 and driver 7.1",
    [LONG_NAME] = "a device with a long name",
};

static void use_device(Case *test, int variant)
{
    const char *name =
        variant == NEW_DEVICE ? "GPU 200"
        : variant == LONG_NAME
            ? "GPU 100 Laptop Edition (open driver, second revision, LLVM 15.0.7, kernel 6.2.0-39)"
        : variant == SHIFTED ? "GPU 10"
                             : "GPU 100";
    const char *driver = variant == NEW_DRIVER ? "7.2" : variant == SHIFTED ? "07.1" : "7.1";
    case_platform(test, "Workbook");
    case_device(test, name, CL_DEVICE_TYPE_GPU)->driver = g_strdup(driver);
}

static void make_case(Case *test)
{
    const int variant = test->shape.variant;
    const int factor = variant == NO_OPTIONS ? 1 : variant == NEW_OPTIONS ? 5 : 3;
    const int addend = variant == NEW_SOURCE ? 2 : 1;
    case_label(test, "%s", labels[variant]);
    case_folder(test, "scale.cache");
    use_device(test, variant);
    case_scalar(test, "can_save", UINT, variant != CANNOT_SAVE);
    case_scalar(test, "factor", UINT, factor);
    case_scalar(test, "addend", UINT, addend);
    case_scalar(test, "n", UINT, test->shape.x);
    Array *values = case_in_out(test, "values", FLOAT, LIST(test->shape.x), 1, 100);
    for (size_t i = 0; i < values->length; i++) {
        const double result = array_get(values, i) * factor + addend;
        array_expect(values, i, result, rounding_error(2, result));
    }
}

static char *diagnose(const Outcome *outcome)
{
    if (outcome_note(outcome, "is_built"))
        return g_strdup("the program's kernel gives wrong results\nIt must come from this source, "
                        "with these options.");
    return g_strdup("the function returns CL_SUCCESS, but no built program\nA program made from a "
                    "binary needs clBuildProgram too, and either step may fail.");
}

/* A call that finds what an earlier one left. */
static Case *later_case(Attempt *attempt, int variant, const Outcome *earlier, Damage damage,
                        const char *label)
{
    Case *test = trial_case(attempt, (Shape){N, .variant = variant});
    case_files(test, outcome_files(earlier), damage);
    case_label(test, "%s", label);
    return test;
}

static const HostCall *refused_query(const Outcome *outcome)
{
    LIST_EACH (call, outcome_calls(outcome))
        if (g_str_equal(call->name, "clGetDeviceInfo") && call->status)
            return call;
    return NULL;
}

/* Repeats an earlier call, which must have left a cache. */
static bool hits(Attempt *attempt, const Outcome *earlier, const char *label)
{
    Case *test =
        later_case(attempt, outcome_case(earlier)->shape.variant, earlier, NO_DAMAGE, label);
    test->scenario.changes_garbage = true;
    const Outcome *outcome = trial_run(attempt, test);
    if (!trial_passes(attempt, outcome, NULL))
        return false;
    const HostCall *compiles = outcome_call(outcome, "clCreateProgramWithSource");
    if (!compiles)
        return true;
    const char *why = "The file was there, but was not believed. Does `load` read just what `save` "
                      "wrote? The key must depend only on the texts, never on an address or on the "
                      "unused end of an array.";
    const HostCall *refused = refused_query(outcome);
    if (refused)
        why = "This query fails, so there is no key. Is there room for the answer? Some devices "
              "have long names: ask for the size first.";
    else if (outcome_files(earlier).count == 0)
        why = "The call before left no file.";
    else if (outcome_call(outcome, "clCreateProgramWithBinary"))
        why = "The driver was given a binary, but not the one that it gave out. A binary is bytes, "
              "not a string: it has NULs in it, and only its size says where it ends.";
    return trial_fail(attempt, outcome, (refused ? refused : compiles)->at, KIND_TOO_SLOW,
                      "the source is compiled again, though nothing has changed\n%s", why);
}

static void try_a_repeat(Attempt *attempt, const Outcome *first)
{
    hits(attempt, first, "the same call a second time");
}

static bool rebuilds(Attempt *attempt, const Outcome *first, int variant)
{
    const Outcome *outcome =
        trial_run(attempt, later_case(attempt, variant, first, NO_DAMAGE, labels[variant]));
    const HostCall *reuse = outcome ? outcome_call(outcome, "clCreateProgramWithBinary") : NULL;
    if (reuse)
        return trial_fail(attempt, outcome, reuse->at, KIND_WRONG_ANSWER,
                          "a stale binary is used\nThe key must cover all of the source, the "
                          "options, CL_DEVICE_NAME and CL_DRIVER_VERSION, and where each of them "
                          "ends. Compare the file's key with it.");
    g_autofree char *label = g_strconcat("a second call with ", labels[variant], NULL);
    return trial_passes(attempt, outcome, NULL) && hits(attempt, outcome, label);
}

static void try_changes(Attempt *attempt, const Outcome *first)
{
    for (int variant = NEW_OPTIONS; variant < VARIANTS && rebuilds(attempt, first, variant);
         variant++)
        ;
}

static bool survives(Attempt *attempt, const Outcome *first, const char *label, Damage damage)
{
    const Outcome *outcome = trial_run(attempt, later_case(attempt, USUAL, first, damage, label));
    const HostCall *load = outcome ? outcome_call(outcome, "clCreateProgramWithBinary") : NULL;
    if (load && load->status == CL_INVALID_BINARY)
        return trial_fail(attempt, outcome, load->at, KIND_API_MISUSE,
                          "a damaged binary is handed to the driver\nThis driver refuses it, but a "
                          "real one may crash, or run it. Check the size and the checksum first.");
    return trial_passes(attempt, outcome, NULL) &&
           hits(attempt, outcome, "a call after one that met a damaged file");
}

static void try_damage(Attempt *attempt, const Outcome *first)
{
    static const struct {
        const char *label;
        Damage damage;
    } files[] = {
        {"an empty file", {.lost_share = 1}},
        {"a file whose end is missing", {.lost_share = 0.1}},
        {"one byte changed near the file's end", {.garbled_bytes = 1, .garbled_from = 0.99}},
        {"one byte changed in the file's middle", {.garbled_bytes = 1, .garbled_from = 0.5}},
        {"a file whose start is garbled", {.garbled_bytes = 64}},
        {"a file in which the header's size is garbled, and too large for malloc",
         {.garbled_bytes = 8, .offset = 8}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (!survives(attempt, first, files[i].label, files[i].damage))
            return;
}

static bool falls_back(Attempt *attempt, const Outcome *hit, const char *name, int error)
{
    const size_t call = outcome_call_number(hit, outcome_call(hit, name));
    return trial_passes(attempt, trial_run_failing(attempt, outcome_case(hit), call, error),
                        "The cache is only a short cut. When the driver refuses a binary, at "
                        "either step, release what was made and build from the source.");
}

static void try_refusals(Attempt *attempt, const Outcome *first)
{
    const Outcome *hit = trial_run(attempt, later_case(attempt, USUAL, first, NO_DAMAGE,
                                                       "a sound binary that the driver refuses"));
    if (hit && falls_back(attempt, hit, "clCreateProgramWithBinary", CL_INVALID_BINARY))
        falls_back(attempt, hit, "clBuildProgram", CL_BUILD_PROGRAM_FAILURE);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    /* The rules start from the files of the last. */
    .small = SHAPES({N, .variant = NO_OPTIONS}, {N}, {N, .variant = CANNOT_SAVE}, {N}),
    .prototype = "cl_int build_cached(cl_context context, cl_device_id device, const char *source, "
                 "const char *options, const char *path, cl_program *program)",
    .diagnose = diagnose,
    .extra = {RULE("uses the binary the second time", 4, try_a_repeat, .is_gate = true),
              RULE("builds anew when anything has changed", 4, try_changes, .is_gate = true),
              RULE("keeps a damaged file from the driver", 3, try_damage, .is_gate = true),
              RULE("falls back on the source when a binary is refused", 2, try_refusals)},
};
