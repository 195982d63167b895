typedef struct {
    int count;
    float2 sum;
} Total;
__constant float weights[] = {0.25f, 0.75f};

void add(Total *total, const __global int *from)
{
    total->sum.y += weights[1] * (from[0] + 4);
    total->count++;
}

TEST(debugged)
{
    __local float tile[2][40];
    const int x = get_local_id(0), y = get_local_id(1);
    int own[3] = {x, y, 7};
    Total total = {0};
    __global int *mine = scratch + 10 + get_global_id(0) + 80 * y;
    *mine = 4 * x;
    tile[y][x] = 100 * y + x + 0.5f;
    switch (x) {
    case 1:
        own[y] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    add(&total, mine);
    CHECK(total.count == 1);
}
