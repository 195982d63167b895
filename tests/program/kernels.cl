/* Kernels for subject.c. A name in brackets marks a line that a test expects to be shown. */
kernel void count(global int *out)
{
    out[get_global_id(0)] = get_global_id(0);
}

kernel void add_one(global int *out)
{
    out[get_global_id(0)] += 1; /* [unwritten] */
}

kernel void tally(global int *out)
{
    atomic_inc(&out[get_global_id(0) % 16]); /* [tally] */
}

kernel void overrun(global int *out)
{
    out[get_global_id(0) + 1] = 1; /* [overrun] */
}

kernel void evens(global int *out)
{
    if (get_global_id(0) % 2 == 0)
        out[get_global_id(0)] = 2;
}

kernel void odds(global int *out)
{
    if (get_global_id(0) % 2 == 1)
        out[get_global_id(0)] = 1;
}

kernel void vectors(global int4 *out)
{
    out[get_global_id(0)] = 1; /* [vectors] */
}

kernel void two_races(global int *out)
{
    local int tile[64];
    tile[get_local_id(0)] = 1;                    /* [store] */
    const int other = tile[63 - get_local_id(0)]; /* [load] */
    if (get_local_id(0) == 0)
        out[0] = other + get_group_id(0); /* [groups] */
}

kernel void intended(global int *out)
{
    out[0] = get_global_id(0); /* clbook: allow data-race */
}

kernel void intended_and_not(global int *out)
{
    out[0] = get_global_id(0); /* clbook: allow data-race */
    out[1] = get_global_id(0); /* [unintended] */
}

kernel void listed_and_not(global int *out)
{
    out[0] = get_global_id(0); /* [listed] */
    out[1] = get_global_id(0); /* [unlisted] */
}

kernel void discards(global int *out)
{
    local int tile[64];
    const int lane = get_local_id(0);
    if (lane < 32)
        tile[lane] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int value = tile[lane];
    out[get_global_id(0)] = lane < 32 ? value : 0;
    if (get_global_id(0) == 0)
        printf("printed\n");
}

typedef struct {
    char tag;
    int value, spare, unused;
} Record;

kernel void padded(global Record *out)
{
    Record record;
    record.tag = record.value = 1;
    if (get_global_id(0) % 4 == 0)
        out[get_global_id(0) / 4] = record;
}

kernel void uses(global int *out)
{
    int sum;
    sum += get_global_id(0); /* [unset] */
    out[get_global_id(0)] = sum;
}

kernel void lengthy(global int *out)
{
    uint value = 1;
    for (int i = 0; i < 30000000 && get_global_id(0) == 0; i++)
        value = value * 3 + 1;
    out[get_global_id(0)] = value & 1;
}

kernel void endless(global int *out)
{
    for (uint i = 5; i + 1 > i || i; i |= 1)
        out[get_global_id(0)] = i;
}

kernel void greedy(global int *out)
{
    int table[50000]; /* [greedy] */
    table[get_global_id(0)] = 1;
    out[get_global_id(0)] = table[get_global_id(0)];
}
