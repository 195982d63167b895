#include "checker/simulation.h"

#include "common/schema.h"

static const char *const orders[] = {"forwards", "backwards", "shuffled", NULL};
SCHEMA(simulator_options_schema, SimulatorOptions, FIELD(poison), FIELD(item_steps),
       FIELD(total_steps), FIELD(counts_traffic), FIELD(order, .names = orders), FIELD(seed),
       FIELD(sub_group_size), FIELD(trace_limit), FIELD(samples_trace), FIELD(is_rehearsal));
SCHEMA(warp_access_schema, WarpAccess, FIELD(buffer), FIELD(size), ARRAY_FIELD(offsets));
SCHEMA(line_traffic_schema, LineTraffic, FIELD(line), ARRAY_FIELD(counts),
       STRUCT_FIELD(sectors, warp_access_schema), STRUCT_FIELD(banks, warp_access_schema));
SCHEMA(space_traffic_schema, SpaceTraffic, FIELD(name), FIELD(read), FIELD(written));
SCHEMA(buffer_use_schema, BufferUse, FIELD(kernel), FIELD(parameter), FIELD(line));
SCHEMA(simulation_schema, Simulation, LIST_FIELD(loads, buffer_use_schema),
       LIST_FIELD(stores, buffer_use_schema), FIELD(unsupported, .is_optional = true),
       LIST_FIELD(traffic, line_traffic_schema), LIST_FIELD(spaces, space_traffic_schema),
       FIELD(operations), LIST_FIELD(traces, trace_schema));

long traffic_total(Traffic traffic, Metric metric)
{
    long total = 0;
    LIST_EACH (line, traffic)
        total += line->counts[metric];
    return total;
}

int buffer_use_line(BufferUses uses, const char *kernel, const char *parameter)
{
    LIST_EACH (use, uses)
        if ((!kernel || g_str_equal(use->kernel, kernel)) && g_str_equal(use->parameter, parameter))
            return use->line;
    return 0;
}
