/* Plays random scripts of accesses, barriers and atomic functions on the simulator, and compares
 * what it finds with a plain search over every pair of accesses. */
#include "tests/builtins/simulated.h"

#include <sched.h>

enum { GROUP = 64, ACTS = 10, BYTES = 12, GUARD_BYTES = 16, MANY_GROUPS = 24 };

typedef enum { READ, WRITE, ADD, SWAP, RELEASE, ACQUIRE, BARRIER, SUB_GROUP_BARRIER } Action;

/* One line of a script. Every work-item goes through them all, and does those that are its own. */
typedef struct {
    int item, action;
    int is_local, offset, size; /* of an access */
    int fences;                 /* of a barrier */
    int through_fence;          /* a release or an acquire is a relaxed function and a fence */
    int acquired;               /* the result of an acquire: a bit for each release that it saw */
} Act;

/* No two writes store the same byte, and no atomic function changes one. */
static const char player[] =
    "typedef struct { int item, action, is_local, offset, size, fences, fenced, acquired; } Act;\n"
    "#define ACCESS(space, base) { space uchar *c = (space uchar *)base + a.offset; "
    "space int *p = (space int *)c; int v = 0x1010101 * (j + 1); switch (10 * a.action + a.size) {"
    "case 1: v = *c; break; case 3: vload3(0, c); break; case 4: v = *p; break; "
    "case 8: vload2(0, p); break; case 11: *c = v; break; "
    "case 13: vstore3((uchar3)v, 0, c); break; case 14: *p = v; break; "
    "case 18: vstore2((int2)v, 0, p); break; case 24: atomic_add(p, 0); break; "
    "case 34: atomic_cmpxchg(p, -1, 0); } }\n"
    "#define FENCE(order) if (a.fenced) atomic_work_item_fence(3, order, memory_scope_device)\n"
    "#define ORDER(order) a.fenced ? memory_order_relaxed : order\n"
    "kernel void play(global int *g, global Act *acts, global atomic_int *flag) {\n"
    "  local int l[3];\n"
    "  for (int j = 0; j < 10; j++) {\n"
    "    Act a;\n"
    "    for (int k = 0; k < 7; k++) ((int *)&a)[k] = ((global int *)&acts[j])[k];\n"
    "    if (a.action == 6) barrier(a.fences);\n"
    "    else if (a.action == 7) sub_group_barrier(a.fences);\n"
    "    else if (a.item != get_global_id(0)) continue;\n"
    "    else if (a.action == 4) { FENCE(memory_order_release);\n"
    "      atomic_fetch_or_explicit(flag, 1 << j, ORDER(memory_order_release)); }\n"
    "    else if (a.action == 5) {\n"
    "      acts[j].acquired = atomic_load_explicit(flag, ORDER(memory_order_acquire));\n"
    "      FENCE(memory_order_acquire); }\n"
    "    else if (a.is_local) ACCESS(local, l)\n"
    "    else ACCESS(global, g)\n"
    "  }\n"
    "}";

static Act acts[ACTS];
static int flag;
static _Alignas(16) char memory[GUARD_BYTES + BYTES + GUARD_BYTES];

static cl_kernel make_player(void)
{
    const Built built = simulated_build(player, "-cl-std=CL3.0 -w");
    ck_assert_msg(built.status == CL_SUCCESS, "%.2000s", built.log);
    cl_kernel kernel = clCreateKernel(built.program, "play", NULL);
    void *const contents[] = {memory + GUARD_BYTES, acts, &flag};
    const size_t sizes[] = {BYTES, sizeof acts, sizeof flag};
    for (unsigned i = 0; i < G_N_ELEMENTS(sizes); i++) {
        cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizes[i], contents[i], NULL);
        ck_assert_int_eq(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffer), CL_SUCCESS);
    }
    return kernel;
}

static EvidenceList play(cl_kernel kernel, size_t groups, SimulatorOptions options)
{
    memset(memory, flag = 0, sizeof memory);
    simulator->begin(&options);
    ck_assert_int_eq(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){groups * GROUP},
                                            &(size_t){GROUP}, 0, NULL, NULL),
                     CL_SUCCESS);
    return simulator->take_evidence();
}

#define PICK(random, ...) \
    ((const int[]){__VA_ARGS__})[g_rand_int_range(random, 0, G_N_ELEMENTS(((int[]){__VA_ARGS__})))]

/* `slack` is how far outside its array an access may reach. */
static Act random_act(GRand *random, Action action, int slack)
{
    Act act = {.item = PICK(random, 0, 1, 2, 17, 40, GROUP),
               .action = (int)action,
               .is_local = PICK(random, 0, 1),
               .size = action <= WRITE ? PICK(random, 1, 3, 4, 4, 4, 8) : 4,
               .fences = PICK(random, 0, 1, 2, 3, 3),
               .through_fence = PICK(random, 0, 1)};
    act.offset = g_rand_int_range(random, -slack, BYTES - act.size + slack + 1);
    act.offset &= act.size < 4 ? -1 : -4;
    return act;
}

static bool clash(const Act *a, const Act *b)
{
    const int actions = 1 << a->action | 1 << b->action;
    return actions < 1 << RELEASE && a->is_local == b->is_local &&
           (!a->is_local || a->item / GROUP == b->item / GROUP) &&
           a->offset < b->offset + b->size && b->offset < a->offset + a->size &&
           (actions & 1 << WRITE || actions == (1 << READ | 1 << ADD));
}

static bool comes_just_before(const Act *a, const Act *b, int fence, int sub_group_size)
{
    if (a->action >= BARRIER || b->action >= BARRIER)
        return false;
    if (a->action == RELEASE && b->action == ACQUIRE && b->acquired >> (a - acts) & 1)
        return true;
    for (const Act *between = a; between < b; between++) {
        const int size = between->action == BARRIER ? GROUP : sub_group_size;
        if (between->action >= BARRIER && between->fences & fence &&
            a->item / size == b->item / size)
            return true;
    }
    return a < b && a->item == b->item;
}

static bool has_race_in(bool is_local, int sub_group_size)
{
    bool before[ACTS][ACTS];
    for (int a = 0; a < ACTS; a++)
        for (int b = 0; b < ACTS; b++)
            before[a][b] = comes_just_before(acts + a, acts + b, is_local ? 1 : 2, sub_group_size);
    for (int via = 0; via < ACTS; via++)
        for (int a = 0; a < ACTS; a++)
            for (int b = 0; b < ACTS; b++)
                before[a][b] |= before[a][via] && before[via][b];
    for (int a = 0; a < ACTS; a++)
        for (int b = 0; b < a; b++)
            if (acts[a].is_local == is_local && clash(acts + a, acts + b) && !before[a][b] &&
                !before[b][a])
                return true;
    return false;
}

static void use_one_core(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
}

/* In a launch of many groups, other threads have joined in before the two that act. */
static const struct {
    int actions[8];
    int scripts, groups;
    bool has_one_core;
} mixes[] = {
    {{READ, READ, WRITE, ADD, SWAP, BARRIER, BARRIER, BARRIER}, 1500, 2, false},
    {{READ, READ, WRITE, ADD, BARRIER, SUB_GROUP_BARRIER, SUB_GROUP_BARRIER, SUB_GROUP_BARRIER},
     1500,
     2,
     false},
    {{READ, WRITE, RELEASE, RELEASE, ACQUIRE, ACQUIRE, BARRIER, SUB_GROUP_BARRIER}, 3000, 2, false},
    {{READ, READ, READ, WRITE, WRITE, BARRIER, BARRIER, SUB_GROUP_BARRIER},
     100,
     MANY_GROUPS,
     false},
    {{READ, READ, READ, WRITE, WRITE, BARRIER, BARRIER, SUB_GROUP_BARRIER}, 50, MANY_GROUPS, true},
};

START_TEST(races_are_exactly_the_pairs_that_nothing_orders)
{
    cl_kernel kernel = make_player();
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    if (mixes[_i].has_one_core)
        use_one_core();
    int racy = 0;
    for (int script = 0; script < mixes[_i].scripts; script++) {
        for (Act *act = acts; act < acts + ACTS; act++) {
            *act = random_act(random, mixes[_i].actions[g_rand_int_range(random, 0, 8)], 0);
            act->item += (mixes[_i].groups - 1) / 2 * GROUP;
        }
        const int size = PICK(random, 16, 32);
        const SimulatorOptions options = {
            .order = script % 3, .seed = script, .sub_group_size = size};
        const EvidenceList found = play(kernel, mixes[_i].groups, options);
        const bool has_race = has_race_in(false, size) || has_race_in(true, size);
        ck_assert_msg(found.count == has_race, "script %d: %s", script,
                      found.count ? found.items->message : "nothing is found");
        ck_assert(!has_race || g_str_equal(found.items->kind, KIND_DATA_RACE));
        racy += has_race;
    }
    ck_assert(racy > mixes[_i].scripts / 10 && racy < mixes[_i].scripts * 9 / 10);
}
END_TEST

/* The last access follows others that were in bounds, so it meets the quick checks. */
START_TEST(strays_are_exactly_the_accesses_that_leave_their_array)
{
    enum { SCRIPTS = 1000, SLACK = 6 };
    static const char untouched[GUARD_BYTES];
    cl_kernel kernel = make_player();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int strays = 0;
    for (int script = 0; script < SCRIPTS; script++) {
        Act *const last = &acts[ACTS - 1];
        for (Act *act = acts; act <= last; act++) {
            *act = random_act(random, PICK(random, READ, WRITE, ADD), act == last ? SLACK : 0);
            act->item = 0;
        }
        const EvidenceList found = play(kernel, 1, (SimulatorOptions){.order = script % 3});
        const bool is_stray = last->offset < 0 || last->offset + last->size > BYTES;
        ck_assert_msg(found.count == is_stray, "script %d", script);
        ck_assert(!is_stray || g_str_equal(found.items->kind, KIND_OUT_OF_BOUNDS));
        ck_assert_mem_eq(memory, untouched, GUARD_BYTES);
        ck_assert_mem_eq(memory + GUARD_BYTES + BYTES, untouched, GUARD_BYTES);
        strays += is_stray;
    }
    ck_assert(strays > SCRIPTS / 4 && strays < SCRIPTS * 3 / 4);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("simulator_scripts");
    TCase *tests = simulated_case(suite, "simulator_scripts");
    tcase_add_loop_test(tests, races_are_exactly_the_pairs_that_nothing_orders, 0,
                        G_N_ELEMENTS(mixes));
    tcase_add_test(tests, strays_are_exactly_the_accesses_that_leave_their_array);
    return suite;
}
