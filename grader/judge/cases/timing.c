#include "grader/judge/cases/timing.h"

void case_clock(Case *test, Clock clock)
{
    json_object_set_new(test->settings, "clock",
                        json_pack("{sf sf sf sf sf sf sf s{} s[]}", "call", clock.call, "build",
                                  clock.build, "latency", clock.latency, "launch", clock.launch,
                                  "transfer", clock.transfer, "bus_rate", clock.bus_rate,
                                  "memory_rate", clock.memory_rate, "kernels", "changes"));
}

json_t *case_clock_settings(const Case *test)
{
    return test ? json_object_get(test->settings, "clock") : NULL;
}

static json_t *clock_member(const Case *test, const char *name)
{
    return json_object_get(case_clock_settings(test), name);
}

void case_kernel_cost(Case *test, const char *kernel, KernelCost cost)
{
    json_object_set_new(clock_member(test, "kernels"), kernel,
                        json_pack("{sf ss* sI}", "step", cost.step, "argument", cost.argument,
                                  "lanes", (json_int_t)cost.lanes));
}

void case_speed_change(Case *test, double after, double slowness)
{
    json_array_append_new(clock_member(test, "changes"),
                          json_pack("{sf sf}", "after", after, "slowness", slowness));
}

void case_launch_times(Case *test, size_t group_items, const double *seconds, size_t count)
{
    if (!clock_member(test, "scripts"))
        json_object_set_new(case_clock_settings(test), "scripts", json_array());
    json_t *times = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(times, json_real(seconds[i]));
    json_array_append_new(
        clock_member(test, "scripts"),
        json_pack("{sI so}", "group_items", (json_int_t)group_items, "seconds", times));
}

static const json_t *timeline_member(const Outcome *outcome, const char *name)
{
    return json_object_get(json_object_get(outcome->reply, "timeline"), name);
}

double timeline_total(const Outcome *outcome)
{
    return json_number_value(timeline_member(outcome, "total"));
}

const json_t *timeline_commands(const Outcome *outcome)
{
    return timeline_member(outcome, "commands");
}

const json_t *timeline_work(const Outcome *outcome)
{
    return timeline_member(outcome, "work");
}

double span_seconds(const json_t *span)
{
    return json_decimal(span, "end") - json_decimal(span, "start");
}

double timeline_busy(const Outcome *outcome, const char *engine)
{
    double seconds = 0;
    size_t i;
    const json_t *command;
    json_array_foreach (timeline_commands(outcome), i, command) {
        if (g_str_equal(json_text(command, "engine"), engine))
            seconds += span_seconds(command);
    }
    return seconds;
}
