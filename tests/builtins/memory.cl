/* The built-in functions of OpenCL 1.2 that take a pointer. */
#define LANE (get_local_id(0) + get_local_size(0) * get_local_id(1))
#define IS_FIRST (get_global_id(0) + get_global_id(1) == 0)

__constant short table[] = {0, 1, 2, 3, 4, 5, 6};

TEST(vectors_in_every_space)
{
    __local float tile[80 * 3];
    char own[17] = {0};
    CHECK(all(vload3(1, table + 1) == (short3)(4, 5, 6)));
    vstore16((char16)7, 0, own + 1);
    CHECK(own[0] == 0 && own[1] == 7 && own[16] == 7);
    vstore3((float3)(LANE, 1, 2), LANE, tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(all(vload4(0, tile + 3) == (float4)(1, 1, 2, 2)));
    if (IS_FIRST) {
        vstore8((long8)(0, 1, 2, 3, 4, 5, 6, -7), 1, (__global long *)scratch);
        CHECK(scratch[30] == -7 && scratch[31] == -1 && scratch[32] == 0);
    }
}

TEST(halves)
{
    ushort8 bits = 0;
    half *halves = (half *)&bits;
    /* Between the first two halves above one. */
    const float between = 1 + 0x1p-11f;
    vstore_half(between, 0, halves);
    vstore_half_rtp(between, 1, halves);
    vstore_half2_rtn((float2)(between, -between), 1, halves);
    vstorea_half3_rtz((double3)(-between, 1e9, 0x1p-24), 1, halves);
    CHECK(all(bits == (ushort8)(0x3c00, 0x3c01, 0x3c00, 0xbc01, 0xbc00, 0x7bff, 1, 0)));
    CHECK(vload_half(1, halves) == 1 + 0x1p-10f);
    CHECK(all(vloada_half3(1, halves) == (float3)(-1, 65504, 0x1p-24f)));
    CHECK(vload_half3(1, halves).z == 65504);
}

TEST(second_results)
{
    __local int2 exponents[80];
    float whole;
    double16 cosines;
    int quotient;
    CHECK(fract(-1.25f, &whole) == 0.75f && whole == -2);
    CHECK(modf(-1.25f, &whole) == -0.25f && whole == -1);
    CHECK(sincos((double16)0, &cosines).sf == 0 && cosines.sf == 1);
    CHECK(remquo(7.0f, 2.0f, &quotient) == -1 && quotient == 4);
    CHECK(all(frexp((float2)(8, 0.75f), &exponents[LANE]) == (float2)(0.5f, 0.75f)));
    CHECK(all(exponents[LANE] == (int2)(4, 0)));
}

/* None of these is among the functions that are taken from PoCL ahead of time. */
TEST(rare_arithmetic)
{
    CHECK(cbrt((double8)27).s7 == 3 && rotate((uchar3)0x81, (uchar3)1).z == 3);
    CHECK(convert_short16_sat_rtn((float16)(-1.5f)).sa == -2);
    CHECK(all(cross((float3)(1, 0, 0), (float3)(0, 1, 0)) == (float3)(0, 0, 1)));
    CHECK(mad24(-0x800000, 2, 1) == -0xffffff && mul24((uint2)0xffffff, (uint2)2).y == 0x1fffffe);
}

TEST(atomics)
{
    __local int count, largest;
    __local ulong wide;
    if (LANE == 0)
        count = largest = wide = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&count, 3);
    atomic_max(&largest, 40 - (int)LANE);
    atom_add(&wide, 1UL << 40);
    barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(count == 240 && largest == 40 && wide == 80UL << 40);
    if (IS_FIRST) {
        CHECK(atomic_dec(scratch) == 0 && atomic_min((__global uint *)scratch, 5) == UINT_MAX);
        CHECK(atomic_cmpxchg(scratch, 4, 9) == 5 && atomic_cmpxchg(scratch, 5, 6) == 5);
        CHECK(atomic_xor(scratch, 3) == 6 && atomic_or(scratch, 8) == 5);
        CHECK(atomic_and(scratch, 9) == 13 && atomic_sub(scratch, 9) == 9);
        CHECK(atomic_xchg((__global float *)scratch, 1.5f) == 0 && as_float(*scratch) == 1.5f);
    }
}

TEST(copies)
{
    __local int tile[80], strided[40];
    __global int *part = scratch + 256 * get_group_id(0);
    tile[LANE] = LANE;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t event = async_work_group_strided_copy(part, tile, 80, 3, 0);
    wait_group_events(1, &event);
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    CHECK(part[3 * LANE] == LANE && part[3 * LANE + 1] == 0);
    prefetch(part, 80);
    event = async_work_group_strided_copy(strided, part, 40, 6, 0);
    event = async_work_group_copy(tile, part + 3, 80, event);
    wait_group_events(1, &event);
    CHECK(strided[LANE / 2] == LANE / 2 * 2 && tile[0] == 1 && tile[78] == 27);
}
