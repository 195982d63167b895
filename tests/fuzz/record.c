/* Usage: fuzz-record EXERCISES FOLDER
 * Writes what the runners really reply to the solutions, as samples for the target "replies". */
#include "grader/doctor/doctor.h"
#include "grader/judge/grader.h"
#include "tests/fuzz/criterion.h"

enum { MOST_REPLIES = 4, LARGEST_SAMPLE = 64 << 10 };

static const char *folder;
static json_t *replies;

Outcome *__real_executable_run(Executable *executable, Run run, double seconds);

Outcome *__wrap_executable_run(Executable *executable, Run run, double seconds)
{
    Outcome *outcome = __real_executable_run(executable, run, seconds);
    if (json_array_size(replies) < MOST_REPLIES)
        json_array_append_new(replies, schema_encode(&reply_schema, &outcome->reply));
    return outcome;
}

static void record(Attempt *attempt)
{
    const char *id = attempt->student.exercise->id;
    for (int number = 0; number < CRITERION_COUNT; number++) {
        replies = json_array();
        g_autoptr(json_t) sample =
            json_pack("{ss si si si so}", "exercise", id, "criterion", number, "noise", 0,
                      "wrong_every", 0, "replies", replies);
        /* Afresh, or it would reuse the runs of the criterion before. */
        Attempt own = *attempt;
        criterion_judge(&own, number);
        attempt_clear(&own);
        g_autofree char *text = json_dumps(sample, JSON_COMPACT);
        g_autofree char *path = g_strdup_printf("%s/%s-%d.json", folder, id, number);
        if (json_array_size(replies) > 0 && strlen(text) <= LARGEST_SAMPLE)
            g_assert_true(g_file_set_contents(path, text, -1, NULL));
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) exercises = argc == 3 ? course_select(argv[1], &error) : NULL;
    g_autoptr(Device) device = exercises ? doctor_choose_device(NULL, &error) : NULL;
    if (!device) {
        g_printerr("%s\n", error ? error->message : "Usage: fuzz-record EXERCISES FOLDER");
        return 1;
    }
    folder = argv[2];
    const char *solutions = course_pack(NULL)->solutions;
    g_autoptr(Grader) grader = grader_new(device, (GraderOptions){.folder = solutions});
    for (size_t i = 0; i < exercises->len; i++)
        result_free(grader_try(grader, exercises->pdata[i], record));
    return 0;
}
