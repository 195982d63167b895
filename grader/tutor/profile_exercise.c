#include "grader/tutor/profile_exercise.h"

#include "grader/course/places.h"
#include "grader/judge/cases/timing.h"
#include "grader/report/terminal.h"
#include "grader/tutor/example.h"
#include "grader/tutor/profile_kernel.h"

/* Filled by the work that grader_try does. */
static Profile *profile;

/* Returns NULL unless the code ran to its end. */
static Outcome *run_to_the_end(Attempt *attempt, Run run)
{
    g_autoptr(Outcome) outcome = attempt_run(attempt, run);
    return example_has_finished(attempt, outcome) ? g_steal_pointer(&outcome) : NULL;
}

static Session *profiled_session(const RunnerPool *runners)
{
    g_auto(GStrv) arguments = NULL;
    g_auto(GStrv) settings = NULL;
    runner_pool_command(runners->device, RUNNER_TIMED, &arguments, &settings);
    g_free(arguments[0]);
    arguments[0] = g_build_filename(places()->libexec, "clbook-runner-profiled", NULL);
    settings = g_environ_setenv(settings, RECORDING_VARIABLE, ".", TRUE);
    return runner_pool_new_session(runners, arguments, settings);
}

/* The first run pays for compiling, which a driver does once and remembers. */
static Outcome *record_real_run(Attempt *attempt, Run run)
{
    RunnerPool *runners = attempt->student.runners;
    Session *session = runners->sessions[RUNNER_TIMED] = profiled_session(runners);
    run.runner = RUNNER_TIMED;
    g_autoptr(Outcome) warming = run_to_the_end(attempt, run);
    if (!warming)
        return NULL;
    recordings_clear(session_folder(session));
    Outcome *outcome = run_to_the_end(attempt, run);
    profile_gather(profile, session_folder(session));
    profile_note(profile,
                 "This is the second run with %s, under %s host, so the driver has "
                 "compiled the kernels before.",
                 run.test->label, run.with_host ? "your" : "the grader's");
    return outcome;
}

static int64_t nanoseconds(const json_t *item, const char *key)
{
    return llround(fmin(fmax(json_decimal(item, key), 0), 1e9) * 1e9);
}

static void add_made_up(const json_t *item, uint16_t track, Activity activity, const char *name)
{
    const int64_t start = nanoseconds(item, "start");
    const Span span = {.start = start,
                       .end = MAX(start, nanoseconds(item, "end")),
                       .wait = activity < ACTIVITY_KERNEL ? 0 : start - nanoseconds(item, "queued"),
                       .bytes = json_whole(item, "bytes"),
                       .track = track,
                       .tally = recording_tally(profile->recording, activity, name)};
    recording_add(profile->recording, span);
    profile->end = MAX(profile->end, span.end);
}

static void add_made_up_command(const json_t *command)
{
    g_autofree char *engine = g_strconcat(json_text(command, "engine"), " engine", NULL);
    const uint16_t track = recording_track(profile->recording, engine, "the made-up device");
    const char *kernel = json_text(command, "detail"), *call = json_text(command, "name");
    if (*kernel)
        add_made_up(command, track, ACTIVITY_KERNEL, kernel);
    else if (g_str_has_prefix(call, "clEnqueue"))
        add_made_up(command, track, ACTIVITY_TRANSFER, call + strlen("clEnqueue"));
}

/* An exercise that is marked on the made-up clock is shown on it too. */
static Outcome *record_made_up_run(Attempt *attempt, Run run)
{
    Outcome *outcome = run_to_the_end(attempt, run);
    if (!outcome)
        return NULL;
    profile->start = 0;
    profile->end = nanoseconds(json_object_get(outcome->reply, "timeline"), "total");
    const uint16_t host = recording_track(profile->recording, "thread 1", "");
    size_t i;
    const json_t *item;
    json_array_foreach (outcome_calls(outcome), i, item)
        add_made_up(item, host, ACTIVITY_CALL, json_text(item, "name"));
    json_array_foreach (timeline_work(outcome), i, item) {
        /* Work that is named after a call lies within that call. */
        if (!g_regex_match_simple("^cl[A-Z]", json_text(item, "label"), 0, 0))
            add_made_up(item, host, ACTIVITY_WORK, json_text(item, "label"));
    }
    json_array_foreach (timeline_commands(outcome), i, item)
        add_made_up_command(item);
    profile_note(profile,
                 "This is a run with %s, on the made-up clock that the exercise is marked by.",
                 run.test->label);
    return outcome;
}

static void record(Attempt *attempt)
{
    attempt->result->status = STATUS_FAIL;
    if (!example_builds(attempt))
        return;
    const Shapes *small = &attempt->suite->small;
    g_autoptr(Case) last = attempt_case(attempt, small->shapes[small->count - 1], false);
    Run run = example_plan(attempt);
    run.is_quiet = true;
    const bool is_made_up = run.with_host && case_clock_settings(last);
    run.test = is_made_up ? last : attempt_final_case(attempt);
    g_autoptr(Outcome) outcome = (is_made_up ? record_made_up_run : record_real_run)(attempt, run);
    if (!outcome)
        return;
    if (!is_made_up && json_object_size(run.test->settings))
        profile_note(profile, "It ran on your real devices, not on those that the case makes up.");
    else if (!attempt_is_right(attempt, outcome))
        profile_note(profile, "The answer was wrong, so these figures may mean little. "
                              "`make check` says why.");
    if (!is_made_up)
        profile_kernel(profile, attempt);
    attempt->result->status = STATUS_PASS;
}

Profile *profile_exercise(Grader *grader, const Exercise *exercise)
{
    g_autofree char *title = g_strconcat(exercise->id, " ", exercise->title, NULL);
    profile = profile_new(title);
    g_autoptr(Result) result = grader_try(grader, exercise, record);
    if (result->status == STATUS_PASS)
        return g_steal_pointer(&profile);
    terminal_print(BOLD, "%s\n", title);
    terminal_findings(result, 0);
    g_clear_pointer(&profile, profile_free);
    return NULL;
}
