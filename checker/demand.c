#include "checker/demand.h"

#include "checker/metrics.h"
#include "common/schema.h"

/* What a compute unit holds. */
enum { UNIT_WARPS = 64, UNIT_GROUPS = 32, UNIT_LOCAL_BYTES = 228 << 10, UNIT_REGISTERS = 1 << 16 };
/* The driver keeps some local memory for each group. Registers are guessed from private arrays. */
enum { RESERVED_LOCAL_BYTES = 1 << 10, USUAL_REGISTERS = 32, MOST_REGISTERS = 255 };

SCHEMA(buffer_demand_schema, BufferDemand, FIELD(size), FIELD(read), FIELD(written), FIELD(changed),
       FIELD(scattered));
SCHEMA(demand_schema, Demand, FIELD(kernel), FIELD(groups), FIELD(group_size), FIELD(local_bytes),
       FIELD(private_bytes), FIELD(sampled), ARRAY_FIELD(needs), FIELD(queued),
       LIST_FIELD(buffers, buffer_demand_schema));

long demand_unit_groups(const Demand *demand)
{
    return (MAX(demand->groups, 1) - 1) / COMPUTE_UNITS + 1;
}

long demand_resident_groups(const Demand *demand)
{
    const long warps = (CLAMP(demand->group_size, 1, UNIT_WARPS * WARP_SIZE) - 1) / WARP_SIZE + 1;
    const long registers = MIN(USUAL_REGISTERS + MAX(demand->private_bytes, 0) / 4, MOST_REGISTERS);
    const long local_bytes = CLAMP(demand->local_bytes, 0, UNIT_LOCAL_BYTES) + RESERVED_LOCAL_BYTES;
    const long limits[] = {UNIT_GROUPS, UNIT_WARPS / warps, UNIT_LOCAL_BYTES / local_bytes,
                           UNIT_REGISTERS / (registers * warps * WARP_SIZE)};
    long resident = demand_unit_groups(demand);
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        resident = MIN(resident, limits[i]);
    return MAX(resident, 1);
}
