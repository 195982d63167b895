/* clstack: aligns and stacks the frames of videos into one 16-bit picture. See docs/clstack.md. */
#include "common/version.h"
#include "stacker/console.h"
#include "stacker/damage.h"
#include "stacker/inputs.h"
#include "stacker/output.h"
#include "stacker/reader.h"
#include "stacker/reference.h"

#include <locale.h>

enum { EXIT_WRONG_CALL = 2 };

typedef enum { LIGHTS, DARKS, FLATS, FLAT_DARKS, ROLES } Role;

typedef struct {
    Options options;
    Engine engine;
    GPtrArray *paths[ROLES];
    Outcome outcomes[ROLES];
    StorageOrder lights_order;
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

static bool find_lights_order(Job *job, RtError *error)
{
    if (!job->options.darks && !job->options.flats)
        return true;
    g_autoptr(Reader) reader = reader_start(job->paths[LIGHTS], (StorageOrder){0}, 0);
    g_autoptr(Frame) first = NULL;
    const bool ok = reader_next(reader, &first, error);
    if (first)
        job->lights_order = first->order;
    return ok;
}

static bool average_master(Job *job, Role role, const char *stage, RtError *error)
{
    if (job->paths[role]->len == 0)
        return true;
    const Pass pass = {.stage = stage,
                       .paths = job->paths[role],
                       .method = STACK_MEAN,
                       .dark = role == FLATS ? job->outcomes[FLAT_DARKS].picture : NULL,
                       .usual_order = job->lights_order};
    const bool ok = pass_run(&pass, &job->options, &job->engine, &job->outcomes[role], error);
    if (ok)
        outcome_warn(&job->outcomes[role]);
    return ok;
}

static bool stack_lights(Job *job, RtError *error)
{
    const Options *options = &job->options;
    Outcome *outcome = &job->outcomes[LIGHTS];
    const bool is_choosy = options->best_percent < 100;
    if (is_choosy || options->csv || options->align)
        job->ledger = g_array_new(false, true, sizeof(Entry));
    Pass pass = {.stage = "Judging",
                 .paths = job->paths[LIGHTS],
                 .method = STACK_NOTHING,
                 .mosaic = options->mosaic,
                 .dark = job->outcomes[DARKS].picture,
                 .flat = job->outcomes[FLATS].picture,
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
    if (!pass_run(&pass, options, &job->engine, outcome, error) ||
        (pass.align && !reference_improve(&pass, options, &job->engine, outcome, error)))
        return false;
    picture_to_display(outcome->picture, outcome->format.colours);
    outcome_warn(outcome);
    return true;
}

static bool is_aligned(const Job *job)
{
    return job->outcomes[LIGHTS].reference != STACK_REFERENCE_BLANK;
}

static void report(const Job *job)
{
    const Outcome *outcome = &job->outcomes[LIGHTS];
    const long stacked = outcome->frames[FRAME_STACKED],
               unmatched = outcome->frames[FRAME_UNMATCHED];
    const long all =
        stacked + unmatched + outcome->frames[FRAME_REJECTED] + outcome->frames[FRAME_DAMAGED];
    if (unmatched)
        console_say(stderr, "clstack: warning: left out %ld frame%s that did not match the rest",
                    unmatched, unmatched == 1 ? "" : "s");
    if (job->options.align && !is_aligned(job) && stacked > 1)
        console_say(stderr, "clstack: warning: the frames share nothing to align on, and were "
                            "stacked where they lie");
    const Picture *picture = outcome->picture;
    if (!job->options.quiet)
        console_say(stdout, "Stacked %ld of %ld frame%s (%s%s) on %s.\nWrote %s: %dx%d, 16-bit %s.",
                    stacked, all, all == 1 ? "" : "s", options_method_name(job->options.method),
                    is_aligned(job) ? ", aligned" : "", job->engine.device.name,
                    job->options.output, picture->width, picture->height,
                    picture->channels == 1 ? "gray" : "RGB");
}

static bool run(Job *job, RtError *error)
{
    const Options *options = &job->options;
    const bool ok =
        check_files(job, error) && find_lights_order(job, error) &&
        average_master(job, DARKS, "Darks", error) &&
        average_master(job, FLAT_DARKS, "Flat darks", error) &&
        average_master(job, FLATS, "Flats", error) && stack_lights(job, error) &&
        output_write_picture(job->outcomes[LIGHTS].picture, options->output, error) &&
        (!options->csv || ledger_write_csv(job->ledger, is_aligned(job), options->csv, error));
    if (ok)
        report(job);
    return ok;
}

static void job_clear(Job *job)
{
    for (Role role = 0; role < ROLES; role++) {
        g_clear_pointer(&job->paths[role], g_ptr_array_unref);
        outcome_clear(&job->outcomes[role]);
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
