/* Traces of kernels whose accesses are known by hand, and what the view makes of them. */
#include "tests/builtins/simulated.h"

#include "checker/view/view.h"

enum { GROUP = 64, ITEMS = 4 * GROUP, LIMIT = 100000 };

/* Runs `body`, which starts on line 2. in[i] is 1000 + i. */
static Traces traces_of(const char *body, unsigned limit, bool samples, int launches)
{
    g_autofree char *source =
        g_strdup_printf("kernel void k(global int *out, global int *in) { local int l[64]; "
                        "int x = get_local_id(0), i = get_global_id(0);\n%s\n}\n",
                        body);
    cl_kernel kernel = simulated_kernel(source, "-DL=CLK_LOCAL_MEM_FENCE", "k");
    int values[ITEMS];
    for (int i = 0; i < ITEMS; i++)
        values[i] = 1000 + i;
    for (cl_uint i = 0; i < 2; i++) {
        cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
        ck_assert_int_eq(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffer), CL_SUCCESS);
    }
    simulator->begin(&(SimulatorOptions){.item_steps = 100000,
                                         .counts_traffic = true,
                                         .trace_limit = limit,
                                         .samples_trace = samples});
    while (launches--)
        ck_assert_int_eq(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS},
                                                &(size_t){GROUP}, 0, NULL, NULL),
                         CL_SUCCESS);
    return simulator->summary().traces;
}

static long count_at(const Trace *trace, int number, Metric metric)
{
    const LineCounts *line = list_find(one, trace->lines, one->line == number);
    return line ? line->counts[metric] : 0;
}

static const char reverse[] = "l[x] = in[i];\nbarrier(L);\nout[i] = l[63 - x];";

START_TEST(a_value_is_followed_through_local_memory)
{
    const Trace *trace = traces_of(reverse, LIMIT, false, 1).items;
    const TraceEvents events = trace_events(trace);
    ck_assert_uint_eq(events.count, 4 * ITEMS + ITEMS / GROUP);
    const int *sources = trace_sources(trace, events);
    int stores = 0;
    LIST_EACH (event, events) {
        if (event->kind != TRACE_WRITE || event->line != 4)
            continue;
        const int origin = trace_origin(trace, events, sources, (int)(event - events.items));
        ck_assert_int_ne(origin, TRACE_NONE);
        const long expected = event->group * GROUP + 63 - event->lane;
        ck_assert_str_eq(trace->arrays.items[events.items[origin].array].name, "in");
        ck_assert_int_eq(events.items[origin].offset, 4 * expected);
        ck_assert_uint_eq(event->value, 1000 + expected);
        stores++;
    }
    ck_assert_int_eq(stores, ITEMS);
}
END_TEST

START_TEST(each_launch_has_its_own_counts)
{
    const Traces traces =
        traces_of("if (x < 8) l[x] = in[8 * x];\nout[i] = vload2(0, in).y;", LIMIT, false, 2);
    ck_assert_uint_eq(traces.count, 2);
    LIST_EACH (trace, traces) {
        ck_assert_int_eq(count_at(trace, 2, METRIC_GLOBAL_LOADS), 4L * 8);
        ck_assert_int_eq(count_at(trace, 2, METRIC_LOCAL_STORES), 4L * 8);
        ck_assert_int_eq(count_at(trace, 2, METRIC_GLOBAL_SECTORS), 4L * 8);
        ck_assert_int_eq(count_at(trace, 2, METRIC_LEAST_SECTORS), 4);
        ck_assert_int_eq(count_at(trace, 2, METRIC_WARP_ACCESSES), 4L * 2);
        ck_assert_int_eq(count_at(trace, 2, METRIC_IDLE_LANES), 4L * 2 * 24);
        ck_assert_int_eq(count_at(trace, 3, METRIC_GLOBAL_STORES), ITEMS);
    }
}
END_TEST

START_TEST(a_sample_holds_the_first_group_the_last_and_one_with_a_fault)
{
    const Traces traces = traces_of("out[i] = in[i == 130 ? -1 : i];", LIMIT, true, 3);
    ck_assert_uint_eq(traces.count, 1);
    const TraceEvents events = trace_events(traces.items);
    ck_assert_uint_eq(events.count, 3UL * 2 * GROUP);
    ck_assert_ptr_null(list_find(event, events, event->group == 1));
    const TraceEvent *stray = list_find(event, events, event->is_stray);
    ck_assert(stray->is_fault && stray->offset == -4 && stray->group == 2 && stray->lane == 2);
    ck_assert(!traces.items->is_cut);
}
END_TEST

START_TEST(an_endless_loop_is_cut_at_the_limit)
{
    const Trace *trace = traces_of("for (;;) atomic_inc(out);", 10, false, 1).items;
    const TraceEvents events = trace_events(trace);
    ck_assert(trace->is_cut && trace->is_stopped);
    ck_assert_uint_eq(events.count, 10);
    ck_assert_uint_eq(events.items[9].value, 1010);
}
END_TEST

static ViewGroups groups_of(const char *body)
{
    ViewLaunch *launch = g_new0(ViewLaunch, 1);
    launch->trace = *traces_of(body, LIMIT, true, 1).items;
    launch->has_race = true;
    return view_groups(launch);
}

START_TEST(steps_and_turns_are_counted_for_each_work_item)
{
    const ViewGroups groups = groups_of("for (int j = 0; j < 3; j++) l[x] = in[64 * j + x];\n"
                                        "barrier(L);\n"
                                        "vstore2((int2)(l[x], 7), x, out + i / 128 * 128);");
    ck_assert_uint_eq(groups.count, 2);
    const ViewGroup *last = &groups.items[1];
    ck_assert(last->number == 3 && last->barriers.count == 1 && last->barriers.items->line == 3);
    ck_assert_uint_eq(last->accesses.count, 9UL * GROUP);
    LIST_EACH (access, last->accesses) {
        const TraceEvent *event = &access->event;
        ck_assert_int_eq(access->step, event->line == 4);
        const bool is_computed = event->value == 7;
        ck_assert_int_eq(access->origin_array == TRACE_NONE, is_computed);
        const long round = access->step ? 2 : access->turn;
        ck_assert(is_computed || access->origin_offset == 4 * (64 * round + event->lane));
        ck_assert(!access->is_unset && !access->rival);
    }
}
END_TEST

/* How many accesses of the first group race, and how many read what nothing wrote. */
static const struct {
    const char *body;
    int racing, unset;
} races[] = {
    {"l[x] = i; barrier(L); out[i] = l[63 - x];", 0, 0},
    {"l[x] = i; out[i] = l[63 - x];", 128, 32},
    {"l[x] = i; barrier(CLK_GLOBAL_MEM_FENCE); out[i] = l[63 - x];", 128, 0},
    {"l[x] = i; barrier(L); if (x == 5) l[6] = 0; out[i] = l[x];", 2, 0},
    {"l[0] = 1; out[i] = 0;", 0, 0},
    {"atomic_inc(out);", 0, 0},
    {"if (x == 0) out[0] = i;", 1, 0},
};

START_TEST(a_race_is_marked_at_each_access_that_has_a_part_in_it)
{
    int racing = 0, unset = 0;
    const ViewGroups groups = groups_of(races[_i].body);
    LIST_EACH (access, groups.items->accesses) {
        racing += access->rival != NULL;
        unset += access->is_unset;
    }
    ck_assert_int_eq(racing, races[_i].racing);
    ck_assert_int_eq(unset, races[_i].unset);
}
END_TEST

START_TEST(an_unsound_trace_has_no_events)
{
    Trace *trace = traces_of(reverse, LIMIT, false, 1).items;
    trace->arrays.count--;
    ck_assert_uint_eq(trace_events(trace).count, 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("trace");
    TCase *tests = simulated_case(suite, "trace");
    tcase_add_test(tests, a_value_is_followed_through_local_memory);
    tcase_add_test(tests, each_launch_has_its_own_counts);
    tcase_add_test(tests, a_sample_holds_the_first_group_the_last_and_one_with_a_fault);
    tcase_add_test(tests, an_endless_loop_is_cut_at_the_limit);
    tcase_add_test(tests, steps_and_turns_are_counted_for_each_work_item);
    tcase_add_loop_test(tests, a_race_is_marked_at_each_access_that_has_a_part_in_it, 0,
                        G_N_ELEMENTS(races));
    tcase_add_test(tests, an_unsound_trace_has_no_events);
    return suite;
}
