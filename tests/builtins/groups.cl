/* The built-in functions of OpenCL 3.0, in groups of 40 by 2 with sub-groups of SIZE. */
#define LANE ((int)get_local_linear_id())
#define PLACE (LANE % SIZE)
#define FIRST (LANE - PLACE)
#define COUNT min(SIZE, 80 - FIRST)

TEST(places)
{
    CHECK(LANE == get_local_id(0) + 40 * get_local_id(1));
    CHECK(get_global_linear_id() == get_global_id(0) + 80 * get_global_id(1));
    CHECK(get_sub_group_id() == LANE / SIZE && get_sub_group_local_id() == PLACE);
    CHECK(get_sub_group_size() == COUNT && get_max_sub_group_size() == SIZE);
    CHECK(get_num_sub_groups() == (80 + SIZE - 1) / SIZE);
    CHECK(get_global_id(3) == 0 && get_local_size(2) == 1 && get_num_groups(7) == 1);
}

TEST(work_groups)
{
    CHECK(work_group_reduce_add(LANE) == 79 * 80 / 2);
    CHECK(work_group_reduce_min(LANE - 5) == -5 && work_group_reduce_min((uint)(LANE - 5)) == 0);
    CHECK(work_group_reduce_max((ulong)LANE << 57) == 79UL << 57);
    CHECK(work_group_scan_inclusive_add(0.5f) == 0.5f * (LANE + 1));
    CHECK(work_group_scan_exclusive_add(2L) == 2 * LANE);
    CHECK(work_group_scan_exclusive_max(-1.0 * LANE) == (LANE ? 0 : -INFINITY));
    CHECK(work_group_scan_exclusive_min(LANE) == (LANE ? 0 : INT_MAX));
    CHECK(work_group_broadcast(1.0f * LANE, 3, 1) == 43);
    CHECK(work_group_all(LANE + 1) && !work_group_all(LANE) && work_group_any(-(LANE == 79)));
}

TEST(sub_groups)
{
    CHECK(sub_group_reduce_add(1) == COUNT && sub_group_reduce_min(LANE) == FIRST);
    CHECK(sub_group_scan_exclusive_add(3u) == 3 * PLACE);
    CHECK(sub_group_broadcast(LANE, 2) == FIRST + 2);
    CHECK(!sub_group_any(LANE == 1) == (FIRST != 0));
}

TEST(sub_group_barriers)
{
    __local int tile[80];
    tile[LANE] = LANE;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(tile[FIRST + (PLACE ^ 1)] == (LANE ^ 1));
}

TEST(shuffles)
{
    CHECK(sub_group_shuffle(1.0 * LANE, COUNT - 1 - PLACE) == FIRST + COUNT - 1 - PLACE);
    CHECK(sub_group_shuffle_xor((char)-LANE, 3) == -(LANE ^ 3));
    const int below = sub_group_shuffle_up(LANE, 2), above = sub_group_shuffle_down(LANE, 1);
    CHECK((below == LANE - 2) == (PLACE >= 2));
    CHECK((above == LANE + 1) == (PLACE < COUNT - 1));
}

TEST(ballots)
{
    const uint4 odd = sub_group_ballot(LANE % 2);
    CHECK(all(odd == (uint4)(0xaaaaaaaa >> (32 - COUNT), 0, 0, 0)));
    CHECK(sub_group_ballot_bit_count(odd) == COUNT / 2 &&
          sub_group_inverse_ballot(odd) == LANE % 2);
    CHECK(sub_group_ballot_exclusive_scan(odd) == PLACE / 2);
    CHECK(sub_group_ballot_inclusive_scan(odd) == (PLACE + 1) / 2);
    CHECK(sub_group_ballot_find_lsb(odd) == 1 && sub_group_ballot_find_msb(odd) == COUNT - 1);
    CHECK(get_sub_group_lt_mask().x == (1u << PLACE) - 1 &&
          get_sub_group_eq_mask().x == 1u << PLACE);
}

TEST(only_some_take_part)
{
    if (PLACE >= 3 && PLACE < 6) {
        CHECK(sub_group_ballot(1).x == 0x38 && sub_group_elect() == (PLACE == 3));
        CHECK(sub_group_broadcast_first(LANE) == FIRST + 3);
        CHECK(sub_group_non_uniform_broadcast((int2)(0, LANE), 4).y == FIRST + 4);
        CHECK(sub_group_non_uniform_all(PLACE > 2) && !sub_group_non_uniform_all_equal(LANE));
    }
}

TEST(atomics)
{
    __local atomic_int count;
    __local atomic_float sum;
    if (LANE == 0) {
        atomic_init(&count, 5);
        atomic_init(&sum, 0);
    }
    work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    atomic_fetch_sub_explicit(&count, 1, memory_order_relaxed, memory_scope_work_group);
    float seen = -1;
    while (!atomic_compare_exchange_weak(&sum, &seen, seen + 0.5f))
        continue;
    barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(atomic_load(&count) == -75 && atomic_load(&sum) == 40);
}

/* The second group to arrive may read what the first wrote. */
TEST(release_and_acquire)
{
    if (LANE != 0)
        return;
    const int group = get_group_id(0);
    scratch[1 + group] = 7;
    if (atomic_fetch_add_explicit((__global atomic_int *)scratch, 1, memory_order_acq_rel) == 1)
        CHECK(scratch[2 - group] == 7);
}
