#include "grader/judge/cases/faults.h"

#include "grader/judge/cases/timing.h"

static void set(Case *test, const char *name, json_t *value)
{
    json_object_set_new(case_clock_settings(test), name, value);
}

void case_watchdog(Case *test, double seconds, bool may_recover)
{
    set(test, "watchdog", json_real(seconds));
    set(test, "may_recover", json_boolean(may_recover));
}

void case_inject_fault(Case *test, InjectedFault fault, double after)
{
    const json_t *clock = case_clock_settings(test);
    if (!json_object_get(clock, "faults"))
        set(test, "faults", json_array());
    json_array_append_new(json_object_get(clock, "faults"),
                          json_pack("{si sf}", "kind", fault, "after", after));
}

void case_cut_writes_at(Case *test, size_t bytes)
{
    set(test, "cut_writes_at", json_integer(bytes));
}

void case_most_launches(Case *test, unsigned most, const char *advice)
{
    set(test, "launch_limit", json_pack("{si ss}", "most", most, "advice", advice));
}

bool case_counts_launches(const Case *test)
{
    return json_object_get(case_clock_settings(test), "launch_limit");
}

void case_folder(Case *test, const json_t *files)
{
    json_object_set_new(test->settings, "files", files ? json_deep_copy(files) : json_object());
}

const json_t *outcome_files(const Outcome *outcome)
{
    return json_object_get(outcome->reply, "files");
}

double outcome_fault_time(const Outcome *outcome)
{
    const json_t *time = json_object_get(outcome->reply, "fault_time");
    return time ? json_number_value(time) : -1;
}

bool outcome_was_killed(const Outcome *outcome)
{
    /* A runner may claim anything, so it counts only in a case that ordered faults. */
    return json_flag(outcome->reply, "killed") &&
           json_object_get(case_clock_settings(outcome->run.test), "faults");
}
