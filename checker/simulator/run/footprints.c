#include "checker/simulator/run/footprints.h"

#include "checker/simulator/run/owners.h"
#include "checker/simulator/run/shadow.h"

static Use use_of_owner(Owner owner)
{
    return owner == NOBODY    ? USE_NONE
           : owner == ATOMICS ? USE_ATOMIC
           : owner & WRITTEN  ? USE_WRITE
                              : USE_READ;
}

static Use use_of_cell(Cell cell)
{
    const Cell kinds = (cell / BY_GROUP | cell / BY_OTHER_GROUPS) & ALL_KINDS;
    return kinds & WRITES         ? USE_WRITE
           : kinds & ~(Cell)READS ? USE_ATOMIC
           : kinds                ? USE_READ
                                  : USE_NONE;
}

void footprints_tell(const Memory *memory, UseListener *listener)
{
    const size_t count = memory->request->kernel->parameters.count;
    for (size_t parameter = 0; parameter < count; parameter++) {
        const Region *region = &memory->regions[memory->region_count - count + parameter];
        const unsigned shift = region->unit_shift;
        for (size_t i = 0; i < region->size >> shift && (region->cells || region->owners); i++) {
            const Use use =
                region->cells ? use_of_cell(region->cells[i]) : use_of_owner(region->owners[i]);
            if (use != USE_NONE)
                listener(parameter, i << shift, (size_t)1 << shift, use);
        }
    }
}
