/* clstack: aligns and stacks the frames of videos into one 16-bit picture. See docs/clstack.md. */
#include "base/version.h"
#include "stacker/console.h"
#include "stacker/damage.h"
#include "stacker/inputs.h"
#include "stacker/output.h"
#include "stacker/pass.h"

#include <locale.h>

enum { EXIT_WRONG_CALL = 2 };

typedef enum { LIGHTS, DARKS, FLATS, FLAT_DARKS, ROLES } Role;

typedef struct {
    Options options;
    Engine engine;
    GPtrArray *paths[ROLES];
    Picture *pictures[ROLES];
    GArray *ledger;
} Job;

static bool check_outputs(const Options *options, const GPtrArray *inputs, RtError *error)
{
    return output_check_place(options->output, inputs, error) &&
           (!options->csv || output_check_place(options->csv, inputs, error));
}

/* Finds what would fail at the end, before the work starts. */
static bool check_files(Job *job, RtError *error)
{
    const Options *options = &job->options;
    char **const names[ROLES] = {options->inputs, options->darks, options->flats,
                                 options->flat_darks};
    for (Role role = 0; role < ROLES; role++) {
        const GPtrArray *paths = job->paths[role] = inputs_list(names[role], error);
        if (!paths || (paths->len > 0 && !check_outputs(options, paths, error)))
            return false;
    }
    return g_file_test(options->scratch, G_FILE_TEST_IS_DIR) ||
           rt_fail(error, "--scratch must be a folder, and %s is not", options->scratch);
}

static bool average_master(Job *job, Role role, const char *stage, RtError *error)
{
    if (job->paths[role]->len == 0)
        return true;
    const Pass pass = {.stage = stage,
                       .paths = job->paths[role],
                       .method = STACK_MEAN,
                       .dark = role == FLATS ? job->pictures[FLAT_DARKS] : NULL};
    Outcome outcome;
    const bool ok = pass_run(&pass, &job->options, &job->engine, &outcome, error);
    job->pictures[role] = outcome.picture;
    return ok;
}

static bool stack_lights(Job *job, Outcome *outcome, RtError *error)
{
    const Options *options = &job->options;
    const bool is_choosy = options->best_percent < 100;
    if (is_choosy || options->csv)
        job->ledger = g_array_new(false, true, sizeof(Entry));
    Pass pass = {.stage = "Judging",
                 .paths = job->paths[LIGHTS],
                 .method = STACK_NOTHING,
                 .mosaic = options->mosaic,
                 .dark = job->pictures[DARKS],
                 .flat = job->pictures[FLATS],
                 .ledger = job->ledger,
                 .measure_sharpness = job->ledger != NULL};
    /* Decoding twice is what keeps the memory constant. */
    if (is_choosy) {
        if (!pass_run(&pass, options, &job->engine, outcome, error))
            return false;
        ledger_keep_sharpest(job->ledger, options->best_percent);
        pass.measure_sharpness = false;
    }
    pass.stage = "Stacking";
    pass.method = options->method;
    pass.align = options->align;
    const bool ok = pass_run(&pass, options, &job->engine, outcome, error);
    job->pictures[LIGHTS] = outcome->picture;
    return ok;
}

static void report(const Job *job, const Outcome *outcome)
{
    const long unmatched = outcome->frames[FRAME_UNMATCHED],
               damaged = outcome->frames[FRAME_DAMAGED];
    const long stacked = outcome->frames[FRAME_STACKED] + unmatched;
    const long all = stacked + outcome->frames[FRAME_REJECTED] + damaged;
    if (unmatched && stacked > 1)
        console_say(stderr,
                    "clstack: warning: %ld frame%s had nothing to align on, and kept the shift of "
                    "the frame before",
                    unmatched, unmatched == 1 ? "" : "s");
    const Picture *picture = outcome->picture;
    if (!job->options.quiet)
        console_say(stdout, "Stacked %ld of %ld frame%s (%s%s) on %s.\nWrote %s: %dx%d, 16-bit %s.",
                    stacked, all, all == 1 ? "" : "s", options_method_name(job->options.method),
                    job->options.align ? ", aligned" : "", job->engine.device.name,
                    job->options.output, picture->width, picture->height,
                    picture->channels == 1 ? "gray" : "RGB");
}

static bool run(Job *job, RtError *error)
{
    const Options *options = &job->options;
    Outcome outcome;
    const bool ok =
        check_files(job, error) && average_master(job, DARKS, "Darks", error) &&
        average_master(job, FLAT_DARKS, "Flat darks", error) &&
        average_master(job, FLATS, "Flats", error) && stack_lights(job, &outcome, error) &&
        output_write_picture(outcome.picture, options->output, error) &&
        (!options->csv || ledger_write_csv(job->ledger, options->align, options->csv, error));
    if (ok)
        report(job, &outcome);
    return ok;
}

static void job_clear(Job *job)
{
    for (Role role = 0; role < ROLES; role++) {
        g_clear_pointer(&job->paths[role], g_ptr_array_unref);
        picture_free(job->pictures[role]);
    }
    g_clear_pointer(&job->ledger, g_array_unref);
    engine_clear(&job->engine);
    options_clear(&job->options);
}

int main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "--version")) {
        puts("clstack " WORKBOOK_VERSION);
        return EXIT_SUCCESS;
    }
    setlocale(LC_CTYPE, ""); /* numbers keep their decimal point */
    damage_take_over_log();
    Job job = {0};
    RtError error;
    int status = EXIT_SUCCESS;
    if (!options_parse(&job.options, argv, &error)) {
        console_say(stderr, "clstack: %s.\nclstack --help lists the options.", error.text);
        status = EXIT_WRONG_CALL;
    } else if (!run(&job, &error)) {
        console_say(stderr, "clstack: %s%s", error.text,
                    g_str_has_suffix(error.text, ".") ? "" : ".");
        status = EXIT_FAILURE;
    }
    job_clear(&job);
    return status;
}
