/* Where a work-item is in its launch, its group and its sub-group. */
#include "checker/simulator/builtins/builtins.h"

#include <glib.h>

BUILTIN(unsigned builtin_get_work_dim(void))
{
    return sim_position.grid->dimensions;
}

BUILTIN(size_t builtin_get_global_size(unsigned dimension))
{
    return dimension < 3 ? sim_position.grid->global[dimension] : 1;
}

BUILTIN(size_t builtin_get_global_offset(unsigned dimension))
{
    return dimension < 3 ? sim_position.grid->offset[dimension] : 0;
}

BUILTIN(size_t builtin_get_global_id(unsigned dimension))
{
    return dimension < 3 ? sim_position.origin[dimension] + sim_position.local[dimension] : 0;
}

BUILTIN(size_t builtin_get_local_size(unsigned dimension))
{
    return dimension < 3 ? sim_position.grid->local[dimension] : 1;
}

BUILTIN(size_t builtin_get_enqueued_local_size(unsigned dimension))
{
    return builtin_get_local_size(dimension);
}

BUILTIN(size_t builtin_get_local_id(unsigned dimension))
{
    return dimension < 3 ? sim_position.local[dimension] : 0;
}

BUILTIN(size_t builtin_get_num_groups(unsigned dimension))
{
    return dimension < 3 ? sim_position.grid->groups[dimension] : 1;
}

BUILTIN(size_t builtin_get_group_id(unsigned dimension))
{
    return dimension < 3 ? sim_position.group[dimension] : 0;
}

BUILTIN(size_t builtin_get_global_linear_id(void))
{
    const Grid *grid = sim_position.grid;
    size_t id = 0;
    for (unsigned i = 3; i-- > 0;)
        id = id * grid->global[i] + builtin_get_global_id(i) - grid->offset[i];
    return id;
}

BUILTIN(size_t builtin_get_local_linear_id(void))
{
    return sim_position.lane;
}

/* Past the group's end if any id is too large. */
size_t place_in_group(size_t x, size_t y, size_t z)
{
    const size_t *size = sim_position.grid->local;
    return x < size[0] && y < size[1] && z < size[2] ? x + size[0] * (y + size[1] * z) : SIZE_MAX;
}

BUILTIN(unsigned builtin_get_sub_group_id(void))
{
    return sim_position.lane / sim_position.grid->sub_group_size;
}

BUILTIN(unsigned builtin_get_sub_group_local_id(void))
{
    return sim_position.lane % sim_position.grid->sub_group_size;
}

BUILTIN(unsigned builtin_get_max_sub_group_size(void))
{
    return MIN(sim_position.grid->sub_group_size, sim_position.grid->group_size);
}

BUILTIN(unsigned builtin_get_sub_group_size(void))
{
    const Grid *grid = sim_position.grid;
    return MIN(grid->sub_group_size,
               grid->group_size - builtin_get_sub_group_id() * grid->sub_group_size);
}

BUILTIN(unsigned builtin_get_num_sub_groups(void))
{
    return (sim_position.grid->group_size - 1) / sim_position.grid->sub_group_size + 1;
}

BUILTIN(unsigned builtin_get_enqueued_num_sub_groups(void))
{
    return builtin_get_num_sub_groups();
}
