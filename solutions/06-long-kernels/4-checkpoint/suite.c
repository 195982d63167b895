#include "../lamp.h"

enum { SENSORS = 37, SAMPLES = 20011, SLICE = 3000 };
enum { CANNOT_SAVE = 1 };
enum { LEAST_CUT = 3 }; /* reaches past a line break, into the last number */

static void make_case(Case *test)
{
    lamp_case(test, test->shape.y, SAMPLE_SECONDS);
    case_folder(test, NULL);
    json_object_set_new(test->settings, "own_files", json_string("lamp.checkpoint"));
    case_scalar(test, "can_save", UINT, test->shape.variant != CANNOT_SAVE);
    if (test->shape.variant == CANNOT_SAVE)
        case_label(test, "a path in a folder that does not exist");
}

/* The sensors depend on the whole shape, so the slice is set apart from it. */
static Case *job_case(const Attempt *attempt, size_t slice, const json_t *files, const char *label)
{
    Case *test = attempt_case(attempt, (Shape){SENSORS, SAMPLES, SLICE}, true);
    case_scalar(test, "slice", UINT, slice);
    case_folder(test, files);
    case_label(test, "%s", label);
    return test;
}

typedef struct {
    InjectedFault fault;
    int slices_before;
    const char *label, *advice;
    int slices_inherited; /* if any, this run starts from what the kill before it left */
} Kill;

/* Returns the files that the kill leaves. A host that never meets it is judged on its answer. */
static json_t *run_until_killed(Attempt *attempt, const Kill *kill, const json_t *files)
{
    g_autoptr(Case) test = job_case(attempt, SLICE, files, kill->label);
    const double slices = kill->slices_before - kill->slices_inherited + 0.5;
    case_inject_fault(test, kill->fault, lamp_after_slices(test, slices));
    if (kill->fault == FAULT_DISK_FULL)
        case_inject_fault(test, FAULT_KILL, lamp_after_slices(test, slices + 1));
    case_cut_writes_at(test, SENSORS * sizeof(float) / 2);
    g_autoptr(Outcome) outcome = trial_run(attempt, test);
    if (outcome && outcome_was_killed(outcome))
        return json_deep_copy(outcome_files(outcome));
    trial_passes(attempt, outcome, NULL);
    return NULL;
}

static bool resumes(Attempt *attempt, const Kill *kill, const json_t *files)
{
    g_autoptr(Case) test = job_case(attempt, SLICE * 2 / 3 + 1, files, kill->label);
    g_autoptr(Outcome) outcome = trial_run(attempt, test);
    if (!trial_passes(attempt, outcome, kill->advice))
        return false;
    g_autoptr(json_t) launches = lamp_launches(outcome);
    const json_t *launch = json_array_get(launches, 0);
    if (launch_first(launch) >= kill->slices_before * SLICE)
        return true;
    trial_fail(
        attempt, outcome, NULL, KIND_LOST_WORK,
        g_strdup_printf(
            "the %s run starts at sample %lld, though the %s had finished %d before %s\n%s%s",
            kill->slices_inherited ? "third" : "second", (long long)launch_first(launch),
            kill->slices_inherited ? "second" : "first", kill->slices_before * SLICE,
            kill->fault == FAULT_DISK_FULL ? "the disk filled up"
                                           : "the slice in which it was killed",
            json_object_size(files) ? "" : "The first left no file. ", kill->advice));
    return false;
}

/* Each file loses this share of its bytes, and at least LEAST_CUT. */
static json_t *cut_short(const json_t *files, double share)
{
    json_t *cut = json_object();
    const char *name;
    const json_t *encoded;
    json_object_foreach ((json_t *)files, name, encoded) {
        gsize size;
        g_autofree guchar *bytes = g_base64_decode(json_string_value(encoded), &size);
        const gsize lost = MAX((gsize)(share * (double)size), LEAST_CUT);
        g_autofree char *rest = g_base64_encode(bytes, size - MIN(lost, size));
        json_object_set_new(cut, name, json_string(rest));
    }
    return cut;
}

static bool ignores(Attempt *attempt, const Case *test, const char *advice)
{
    g_autoptr(Outcome) outcome = trial_run(attempt, test);
    return trial_passes(attempt, outcome, advice);
}

static bool ignores_bad_files(Attempt *attempt, const json_t *files)
{
    g_autoptr(json_t) cut = cut_short(files, 1.0 / 3);
    g_autoptr(json_t) nipped = cut_short(files, 0);
    g_autoptr(Case) damaged = job_case(attempt, SLICE, cut, "a checkpoint whose end is missing");
    g_autoptr(Case) nearly_whole =
        job_case(attempt, SLICE, nipped, "a checkpoint whose last 3 bytes are missing");
    g_autoptr(Case) other = attempt_case(attempt, (Shape){SENSORS, SAMPLES, SLICE + 1}, true);
    case_folder(other, files);
    case_label(other, "a checkpoint for other sensors");
    return ignores(attempt, damaged,
                   "Part of the file was used. Check what every fread returns, and read into "
                   "spare memory: `done` and `light` must not change until all of it has come.") &&
           ignores(
               attempt, nearly_whole,
               "The last sum was used, though part of it is gone. A number in text that is cut "
               "short still reads as a number: check that what you wrote after it is there too.") &&
           ignores(attempt, other,
                   "The other job's sums were taken for this one's. Save the fingerprint in the "
                   "file, and compare it before you believe the rest.");
}

static void judge_kill(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    static const Kill kill = {FAULT_KILL, 3, "a kill in mid-slice, then a run with smaller slices",
                              "The first run must save the number of samples done and all n sums, "
                              "and close the file; the second must load them. The sums must come "
                              "back bit for bit: printing a float with %f or %g rounds it."};
    g_autoptr(json_t) files = run_until_killed(attempt, &kill, NULL);
    if (files && resumes(attempt, &kill, files))
        ignores_bad_files(attempt, files);
}

static void judge_kills_while_saving(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    static const Kill kills[] = {
        {FAULT_KILL_IN_WRITE, 4, "a kill in mid-write, then a second run",
         "Writing to the checkpoint itself destroys the old one before the new one is whole. Write "
         "another file, and rename it to `path` only after you have closed it."},
        {FAULT_KILL, 5, "a kill in mid-write, a second run that is killed too, then a third",
         "The second run saved nothing that the third could use. What the first left half written "
         "is still there, and must not stand in the way of a later save.",
         .slices_inherited = 4},
        {FAULT_KILL_AT_RENAME, 5, "a kill just before a rename, then a second run",
         "The old checkpoint must be there until the new one takes its place. Do not remove it "
         "first: rename replaces it in one step."},
        {FAULT_DISK_FULL, 4, "a disk that fills up, a kill one slice later, then a second run",
         "A save that failed has replaced the last good checkpoint. Rename only if every write "
         "succeeded, and fflush and fclose too: a full disk may show only then."},
    };
    const size_t findings = attempt->result->findings.count;
    g_autoptr(json_t) files = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(kills) && attempt->result->findings.count == findings;
         i++) {
        g_autoptr(json_t) earlier = g_steal_pointer(&files);
        if (kills[i].slices_inherited && !earlier)
            continue;
        files = run_until_killed(attempt, &kills[i], kills[i].slices_inherited ? earlier : NULL);
        if (files)
            resumes(attempt, &kills[i], files);
    }
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({1, 30011, 7000}, {5, 1500, 1000}, {5, 9001, 4000, .variant = CANNOT_SAVE}),
    .large = SHAPES({131, 20011, 7000}),
    .prototype = "cl_int integrate(" LAMP_PARAMETERS ", cl_uint slice, const char *path)",
    .alterations = LAMP_ALTERATIONS,
    .extra = {{"resumes after a kill, from a good checkpoint only", 6, PART_HOST, .is_gate = true,
               .judge = judge_kill},
              {"survives a kill while it saves", 4, PART_HOST, .judge = judge_kills_while_saving}},
};
