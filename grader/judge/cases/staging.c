#include "grader/suite/staging.h"

FakePlatform *case_platform(Case *test, const char *name)
{
    test->scenario.machine.is_on = true;
    return list_add(test->scenario.machine.platforms, {.name = g_strdup(name)});
}

FakeDevice *case_device(Case *test, const char *name, unsigned long type)
{
    FakePlatform *last = list_end(test->scenario.machine.platforms) - 1;
    return list_add(last->devices, {.name = g_strdup(name), .type = type});
}

void case_folder(Case *test, const char *own_files)
{
    test->scenario.has_folder = true;
    g_free(test->scenario.own_files);
    test->scenario.own_files = g_strdup(own_files);
}

static GBytes *damaged(GBytes *contents, Damage damage)
{
    gsize size = 0;
    guchar *bytes = contents ? g_bytes_unref_to_data(g_bytes_ref(contents), &size) : NULL;
    const size_t first = (size_t)(damage.garbled_from * (double)size) + damage.offset;
    for (size_t i = first; i < MIN(first + damage.garbled_bytes, size); i++)
        bytes[i] ^= 0xff;
    const size_t lost = MAX((size_t)(damage.lost_share * (double)size), damage.lost_bytes);
    return g_bytes_new_take(bytes, size - MIN(lost, size));
}

void case_files(Case *test, Files files, Damage damage)
{
    LIST_EACH (file, files)
        list_add(test->scenario.files, {g_strdup(file->name), damaged(file->contents, damage)});
}

void case_clock(Case *test, Clock clock)
{
    test->scenario.has_clock = true;
    test->scenario.clock = clock;
}

void case_kernel_cost(Case *test, const char *kernel, KernelCost cost)
{
    cost.kernel = g_strdup(kernel);
    cost.argument = g_strdup(cost.argument);
    list_add(test->scenario.kernel_costs, cost);
}

void case_speed_change(Case *test, double after, double slowness)
{
    list_add(test->scenario.speed_changes, {after, slowness});
}

void case_inject_fault(Case *test, FaultKind kind, double after)
{
    list_add(test->scenario.faults, {kind, after});
}

void case_most_launches(Case *test, unsigned most, const char *advice)
{
    test->scenario.most_launches = most;
    g_free(test->scenario.launches_advice);
    test->scenario.launches_advice = g_strdup(advice);
}
