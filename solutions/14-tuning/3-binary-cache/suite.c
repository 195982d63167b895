/* A shape's x is n, and its variant says how the call differs from the usual one. */
#include "grader/judge/cases/faults.h"
#include "grader/judge/cases/trial.h"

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
    json_object_set_new(test->settings, "machine",
                        json_pack("{s[{ss s[{ss ss si}]}]}", "platforms", "name", "Workbook",
                                  "devices", "name", name, "driver", driver, "type",
                                  (int)CL_DEVICE_TYPE_GPU));
}

static void make_case(Case *test)
{
    const int variant = test->shape.variant;
    const int factor = variant == NO_OPTIONS ? 1 : variant == NEW_OPTIONS ? 5 : 3;
    const int addend = variant == NEW_SOURCE ? 2 : 1;
    case_label(test, "%s", labels[variant]);
    case_folder(test, NULL);
    json_object_set_new(test->settings, "own_files", json_string("scale.cache"));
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
    if (json_decimal(json_object_get(outcome->reply, "notes"), "is_built"))
        return g_strdup("the program's kernel gives wrong results\nIt must come from this source, "
                        "with these options.");
    return g_strdup("the function returns CL_SUCCESS, but no built program\nA program made from a "
                    "binary needs clBuildProgram too, and either step may fail.");
}

static Case *later_case(const Attempt *attempt, int variant, const json_t *files, const char *label)
{
    Case *test = attempt_case(attempt, (Shape){N, .variant = variant}, false);
    case_folder(test, files);
    case_label(test, "%s", label);
    return test;
}

/* Counted from 1, as Run's fail_call is; 0 if there is none. */
static size_t first_call(const Outcome *outcome, const char *name)
{
    size_t i;
    const json_t *call;
    json_array_foreach (outcome_calls(outcome), i, call) {
        if (g_str_equal(json_text(call, "name"), name))
            return i + 1;
    }
    return 0;
}

static const json_t *call_named(const Outcome *outcome, const char *name)
{
    const size_t number = first_call(outcome, name);
    return number ? json_array_get(outcome_calls(outcome), number - 1) : NULL;
}

static const json_t *refused_query(const Outcome *outcome)
{
    size_t i;
    const json_t *call;
    json_array_foreach (outcome_calls(outcome), i, call) {
        if (g_str_equal(json_text(call, "name"), "clGetDeviceInfo") && json_whole(call, "status"))
            return call;
    }
    return NULL;
}

/* What the last small case, the usual one, left behind. */
static const json_t *first_files(const Attempt *attempt)
{
    return outcome_files(attempt->last_outcome);
}

static bool hits(Attempt *attempt, int variant, const json_t *files, const char *label)
{
    g_autoptr(Case) test = later_case(attempt, variant, files, label);
    json_object_set_new(test->settings, "other_rubbish", json_integer(1));
    g_autoptr(Outcome) outcome = trial_run(attempt, test);
    if (!trial_passes(attempt, outcome, NULL))
        return false;
    const json_t *compiles = call_named(outcome, "clCreateProgramWithSource");
    if (!compiles)
        return true;
    const char *why = "The file was there, but was not believed. Does `load` read just what `save` "
                      "wrote? The key must depend only on the texts, never on an address or on the "
                      "unused end of an array.";
    const json_t *refused = refused_query(outcome);
    if (refused)
        why = "This query fails, so there is no key. Is there room for the answer? Some devices "
              "have long names: ask for the size first.";
    else if (json_object_size(files) == 0)
        why = "The call before left no file.";
    else if (call_named(outcome, "clCreateProgramWithBinary"))
        why = "The driver was given a binary, but not the one that it gave out. A binary is bytes, "
              "not a string: it has NULs in it, and only its size says where it ends.";
    trial_fail(
        attempt, outcome, refused ? refused : compiles, KIND_TOO_SLOW,
        g_strdup_printf("the source is compiled again, though nothing has changed\n%s", why));
    return false;
}

static void judge_hit(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    hits(attempt, USUAL, first_files(attempt), "the same call a second time");
}

static bool rebuilds(Attempt *attempt, int variant)
{
    g_autoptr(Case) test = later_case(attempt, variant, first_files(attempt), labels[variant]);
    g_autoptr(Outcome) outcome = trial_run(attempt, test);
    const json_t *reuse = outcome ? call_named(outcome, "clCreateProgramWithBinary") : NULL;
    if (reuse) {
        trial_fail(attempt, outcome, reuse, KIND_WRONG_ANSWER,
                   g_strdup("a stale binary is used\nThe key must cover all of the source, the "
                            "options, CL_DEVICE_NAME and CL_DRIVER_VERSION, and where each of them "
                            "ends. Compare the file's key with it."));
        return false;
    }
    g_autofree char *label = g_strconcat("a second call with ", labels[variant], NULL);
    return trial_passes(attempt, outcome, NULL) &&
           hits(attempt, variant, outcome_files(outcome), label);
}

static void judge_changes(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    for (int variant = NEW_OPTIONS; variant < VARIANTS && rebuilds(attempt, variant); variant++)
        ;
}

/* Keeps a share of a file, and inverts `length` bytes from `offset` past a share of the way
 * through it. */
typedef struct {
    const char *label;
    double kept, from;
    size_t length, offset;
} Damage;

static json_t *damaged(const json_t *files, const Damage *damage)
{
    json_t *copy = json_object();
    const char *name;
    const json_t *encoded;
    json_object_foreach ((json_t *)files, name, encoded) {
        gsize size;
        g_autofree guchar *bytes = g_base64_decode(json_string_value(encoded), &size);
        const size_t first = (size_t)(damage->from * (double)size) + damage->offset;
        for (size_t i = first; i < MIN(first + damage->length, size); i++)
            bytes[i] ^= 0xff;
        g_autofree char *text = g_base64_encode(bytes, (size_t)(damage->kept * (double)size));
        json_object_set_new(copy, name, json_string(text));
    }
    return copy;
}

static bool survives(Attempt *attempt, const Damage *damage)
{
    g_autoptr(json_t) files = damaged(first_files(attempt), damage);
    g_autoptr(Case) test = later_case(attempt, USUAL, files, damage->label);
    g_autoptr(Outcome) outcome = trial_run(attempt, test);
    const json_t *load = outcome ? call_named(outcome, "clCreateProgramWithBinary") : NULL;
    if (json_whole(load, "status") == CL_INVALID_BINARY) {
        trial_fail(attempt, outcome, load, KIND_API_MISUSE,
                   g_strdup("a damaged binary is handed to the driver\nThis driver refuses it, but "
                            "a real one may crash, or run it. Check the size and the checksum "
                            "first."));
        return false;
    }
    return trial_passes(attempt, outcome, NULL) &&
           hits(attempt, USUAL, outcome_files(outcome), "a call after one that met a damaged file");
}

static void judge_damage(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    static const Damage damages[] = {
        {"an empty file", 0},
        {"a file whose end is missing", 0.9},
        {"one byte changed near the file's end", 1, 0.99, 1},
        {"one byte changed in the file's middle", 1, 0.5, 1},
        {"a file whose start is garbled", 1, 0, 64},
        {"a file in which the header's size is garbled, and too large for malloc", 1, 0, 8, 8},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(damages) && survives(attempt, &damages[i]); i++)
        ;
}

static bool falls_back(Attempt *attempt, const Outcome *hit, const char *name, int error)
{
    Run run = hit->run;
    run.fail_call = first_call(hit, name);
    run.fail_code = error;
    g_autoptr(Outcome) outcome = attempt_run(attempt, run);
    return trial_passes(attempt, outcome,
                        "The cache is only a short cut. When the driver refuses a binary, at "
                        "either step, release what was made and build from the source.");
}

static void judge_refusal(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    g_autoptr(Case) test =
        later_case(attempt, USUAL, first_files(attempt), "a sound binary that the driver refuses");
    g_autoptr(Outcome) hit = trial_run(attempt, test);
    if (hit && falls_back(attempt, hit, "clCreateProgramWithBinary", CL_INVALID_BINARY))
        falls_back(attempt, hit, "clBuildProgram", CL_BUILD_PROGRAM_FAILURE);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({N, .variant = NO_OPTIONS}, {N}, {N, .variant = CANNOT_SAVE}, {N}),
    .prototype = "cl_int build_cached(cl_context context, cl_device_id device, const char *source, "
                 "const char *options, const char *path, cl_program *program)",
    .diagnose = diagnose,
    .extra = {{"uses the binary the second time", 4, PART_HOST, .is_gate = true,
               .judge = judge_hit},
              {"builds anew when anything has changed", 4, PART_HOST, .is_gate = true,
               .judge = judge_changes},
              {"keeps a damaged file from the driver", 3, PART_HOST, .is_gate = true,
               .judge = judge_damage},
              {"falls back on the source when a binary is refused", 2, PART_HOST,
               .judge = judge_refusal}},
};
