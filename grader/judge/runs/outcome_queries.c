/* A suite's view of an outcome. Comparing its arrays is in outcome.c. */
#include "common/text.h"
#include "grader/judge/runs/outcome.h"

const Case *outcome_case(const Outcome *outcome)
{
    return outcome->run.test;
}

bool outcome_is_finished(const Outcome *outcome)
{
    return outcome->reply.is_finished;
}

bool outcome_is_of_host(const Outcome *outcome)
{
    return outcome->run.with_host;
}

bool outcome_had_failing_call(const Outcome *outcome)
{
    return outcome->run.fail_call != 0;
}

bool outcome_was_killed(const Outcome *outcome)
{
    return outcome->reply.was_killed;
}

bool outcome_shows(const Outcome *outcome, const char *kind)
{
    return evidence_of_kind(outcome->reply.evidence, kind) != NULL;
}

const void *outcome_values(const Outcome *outcome, const char *name)
{
    return outcome_array(outcome, case_array(outcome->run.test, name));
}

char *outcome_text(const Outcome *outcome, const char *name)
{
    const char *bytes = outcome_values(outcome, name);
    return bytes ? g_strndup(bytes, case_array(outcome->run.test, name)->length) : g_strdup("");
}

size_t outcome_first_wrong(const Outcome *outcome, const Array *array)
{
    const void *actual = outcome_array(outcome, array);
    size_t i = 0;
    while (i < array->length && outcome_element(outcome, array, actual, i) == ELEMENT_RIGHT)
        i++;
    return i;
}

char *outcome_blame(const Outcome *outcome, const char *parameter, const char *format, ...)
{
    g_autofree char *rest = FORMATTED(format);
    ((Outcome *)outcome)->blamed = g_intern_string(parameter);
    return g_strdup_printf("*%s is %s", parameter, rest);
}

static const NamedNumber *last_named(NamedNumbers numbers, const char *name)
{
    const NamedNumber *last = NULL;
    LIST_EACH (number, numbers)
        last = g_str_equal(number->name, name) ? number : last;
    return last;
}

double outcome_note(const Outcome *outcome, const char *name)
{
    const NamedNumber *note = last_named(outcome->reply.notes, name);
    return note ? note->value : 0;
}

bool outcome_has_note(const Outcome *outcome, const char *name)
{
    return last_named(outcome->reply.notes, name) != NULL;
}

Files outcome_files(const Outcome *outcome)
{
    return outcome->reply.files;
}

HostCalls outcome_calls(const Outcome *outcome)
{
    return outcome->reply.calls;
}

const HostCall *outcome_call(const Outcome *outcome, const char *name)
{
    LIST_EACH (call, outcome->reply.calls)
        if (g_str_equal(call->name, name))
            return call;
    return NULL;
}

size_t outcome_call_number(const Outcome *outcome, const HostCall *call)
{
    return call ? (size_t)(call - outcome->reply.calls.items) + 1 : 0;
}

const Timeline *outcome_timeline(const Outcome *outcome)
{
    return &outcome->reply.timeline;
}

double outcome_busy_seconds(const Outcome *outcome, Engine engine)
{
    double seconds = 0;
    LIST_EACH (command, outcome->reply.timeline.commands)
        seconds += command->engine == engine ? span_seconds(command) : 0;
    return seconds;
}

size_t outcome_launch_count(const Outcome *outcome)
{
    size_t count = 0;
    EACH_LAUNCH (launch, outcome)
        count++;
    return count;
}

const TimedCommand *outcome_launch(const Outcome *outcome, size_t index)
{
    EACH_LAUNCH (launch, outcome)
        if (index-- == 0)
            return launch;
    return NULL;
}

long launch_argument(const TimedCommand *launch, const char *name)
{
    const NamedNumber *argument = launch ? last_named(launch->arguments, name) : NULL;
    return argument ? (long)fmin(fmax(argument->value, 0), UINT32_MAX) : 0;
}
