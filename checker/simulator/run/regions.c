#include "checker/simulator/run/regions.h"

#include "checker/simulator/run/launch.h"
#include "checker/simulator/run/owners.h"
#include "checker/simulator/run/room.h"

#include <string.h>

enum { WIDEST_UNIT = 128, ALIGNMENT = 16 };

static size_t round_up(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static size_t take(size_t *used, size_t size)
{
    const size_t start = *used;
    *used += round_up(size);
    return start;
}

static bool is_constant(const Region *region)
{
    return !region->is_argument && region->variable.space == SPACE_CONSTANT;
}

static void give_span(Memory *memory, Region *region, bool is_written)
{
    const size_t element = region->variable.element_size ?: region->size;
    region->span = &memory->spans[memory->span_count++];
    *region->span = (Span){.bytes = region->is_local ? NULL : (uint8_t *)region->start,
                           .size = region->size,
                           .is_written = is_written && !job.options.samples_demand,
                           .has_cells = region->is_local ||
                                        !owners_suffice(launch.group_count, launch.grid.group_size),
                           .unit_shift = __builtin_ctzll(element | WIDEST_UNIT)};
    /* With the finest shadow, the launch need not start again and pass a breakpoint twice. */
    if (memory->request->executable->compiled->code->is_for_debugger) {
        region->span->is_written = region->span->has_cells = true;
        region->span->unit_shift = 0;
    }
}

static void make_local(Memory *memory, Region *region)
{
    region->is_local = true;
    region->size = region->variable.size;
    region->start = take(&memory->local_bytes, region->size);
    give_span(memory, region, true);
}

static void plan_variables(Memory *memory, const Code *code, const Needs *needs)
{
    for (size_t i = 0; i < code->variables.count; i++)
        memory->regions[i].variable = code->variables.items[i];
    LIST_EACH (number, needs->variables) {
        Region *region = &memory->regions[*number];
        if (region->variable.space == SPACE_LOCAL) {
            make_local(memory, region);
        } else if (region->variable.space == SPACE_PRIVATE && !region->variable.is_on_stack) {
            region->size = region->variable.size;
            region->start = take(&memory->private_bytes, region->size);
            region->private_mask = UINTPTR_MAX;
        }
    }
}

static bool overlap(const Span *a, const Span *b)
{
    return a != b && a->bytes && b->bytes && a->bytes < b->bytes + b->size &&
           b->bytes < a->bytes + a->size;
}

/* Takes in every span that overlaps, and leaves those empty. */
static void join_spans(Memory *memory, Span *span)
{
    for (Span *other = memory->spans; other < memory->spans + memory->span_count; other++) {
        if (!overlap(span, other))
            continue;
        uint8_t *start = MIN(span->bytes, other->bytes);
        const uint8_t *end = MAX(span->bytes + span->size, other->bytes + other->size);
        const size_t apart = MAX(span->bytes, other->bytes) - start;
        *span = (Span){.bytes = start,
                       .size = end - start,
                       .is_written = span->is_written || other->is_written,
                       .has_cells = span->has_cells,
                       .unit_shift = __builtin_ctzll(apart | 1U << span->unit_shift |
                                                     1U << other->unit_shift)};
        *other = (Span){0};
        for (size_t i = 0; i < memory->region_count; i++)
            if (memory->regions[i].span == other)
                memory->regions[i].span = span;
    }
}

static Address plan_pointer(Memory *memory, Region *region, const KernelParameter *parameter,
                            const Argument *argument)
{
    const Space space = parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL      ? SPACE_LOCAL
                        : parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? SPACE_CONSTANT
                                                                             : SPACE_GLOBAL;
    if (!argument->size)
        return 0;
    *region = (Region){.variable = {.name = parameter->name,
                                    .space = space,
                                    .size = argument->size,
                                    .element_size = argument->image ? argument->image->pixel_size
                                                                    : parameter->size ?: 1},
                       .is_argument = true,
                       .flags = argument->flags,
                       .image = argument->image};
    if (space == SPACE_LOCAL) {
        make_local(memory, region);
    } else {
        region->start = (uintptr_t)argument->bytes;
        region->size = argument->size;
        const bool is_input = space == SPACE_CONSTANT || argument->flags & CL_MEM_READ_ONLY ||
                              parameter->qualifiers & CL_KERNEL_ARG_TYPE_CONST ||
                              parameter->access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
        give_span(memory, region, !is_input || job.options.on_use);
        join_spans(memory, region->span);
    }
    return region_address(region - memory->regions);
}

static void find_constants(Memory *memory)
{
    const Compiled *compiled = memory->request->executable->compiled;
    const uintptr_t *storage = compiled_symbol(compiled, CODE_STORAGE_SYMBOL);
    for (Region *region = memory->regions; region < memory->regions + memory->region_count;
         region++) {
        if (is_constant(region)) {
            region->start = storage[region - memory->regions];
            region->size = region->variable.size;
            region->flags = CL_MEM_READ_ONLY;
        }
    }
}

void memory_plan(Memory *memory, const Request *request, const Needs *needs)
{
    const Code *code = request->executable->compiled->code;
    const size_t count = request->kernel->parameters.count, total = code->variables.count + count;
    *memory = (Memory){.request = request,
                       .regions = g_aligned_alloc0(total, sizeof(Region), _Alignof(Region)),
                       .region_count = total,
                       .spans = g_new(Span, total),
                       .addresses = g_new(Address, count),
                       .values = g_new(void *, count)};
    plan_variables(memory, code, needs);
    find_constants(memory);
    for (size_t i = 0; i < count; i++) {
        const KernelParameter *parameter = &request->kernel->parameters.items[i];
        memory->values[i] = request->arguments[i].bytes;
        if (parameter->kind == PARAMETER_POINTER || parameter->kind == PARAMETER_IMAGE) {
            memory->addresses[i] = plan_pointer(memory, &memory->regions[total - count + i],
                                                parameter, &request->arguments[i]);
            memory->values[i] = &memory->addresses[i];
        }
    }
}

static size_t shadow_bytes(const Span *span, size_t bytes)
{
    return (bytes >> span->unit_shift) * (span->has_cells ? sizeof(Cell) : sizeof(Owner));
}

static void attach_shadow(Memory *memory, uint8_t *shadow)
{
    for (Region *region = memory->regions; region < memory->regions + memory->region_count;
         region++) {
        const Span *span = region->span;
        if (!span || !span->is_written)
            continue;
        region->is_written = true;
        region->unit_shift = span->unit_shift;
        if (region->is_local)
            continue;
        void *first =
            shadow + span->shadow_at + shadow_bytes(span, region->start - (uintptr_t)span->bytes);
        region->cells = span->has_cells ? first : NULL;
        region->owners = span->has_cells ? NULL : first;
    }
}

char *memory_prepare(Memory *memory)
{
    size_t shadow_size = 0, backup_bytes = 0;
    memory->local_shadow_bytes = 0;
    Span *const end = memory->spans + memory->span_count;
    for (Span *span = memory->spans; span < end; span++) {
        if (!span->is_written)
            continue;
        span->shadow_at = take(span->bytes ? &shadow_size : &memory->local_shadow_bytes,
                               shadow_bytes(span, span->size) + sizeof(Cell));
        backup_bytes += span->bytes ? span->size : 0;
    }
    char *refusal = NULL;
    uint8_t *shadow = room_borrow(shadow_size + backup_bytes, shadow_size, &refusal);
    if (!shadow)
        return refusal;
    attach_shadow(memory, shadow);
    uint8_t *backup = shadow + shadow_size;
    for (Span *span = memory->spans; span < end; span++) {
        if (span->is_written && span->bytes) {
            span->backup = backup;
            backup = mempcpy(backup, span->bytes, span->size);
        }
    }
    return NULL;
}

void memory_restore(const Memory *memory)
{
    for (const Span *span = memory->spans; span < memory->spans + memory->span_count; span++)
        if (span->backup)
            memcpy(span->bytes, span->backup, span->size);
    for (size_t i = 0; i < memory->region_count; i++)
        memset(memory->regions[i].first_uses, 0, sizeof memory->regions[i].first_uses);
}

void memory_note_uses(const Memory *memory, Simulation *summary)
{
    const char *kernel = memory->request->kernel->name;
    const Site *sites = memory->request->executable->compiled->code->sites.items;
    for (size_t i = 0; i < memory->region_count; i++) {
        const Region *region = &memory->regions[i];
        for (int is_write = 0; is_write <= 1 && region->is_argument && !region->is_local;
             is_write++) {
            BufferUses *uses = is_write ? &summary->stores : &summary->loads;
            const FirstUse *first = &region->first_uses[is_write];
            if (first->after && (is_write || !(region->flags & CL_MEM_READ_ONLY)) &&
                !buffer_use_line(*uses, kernel, region->variable.name))
                list_add(*uses, {g_strdup(kernel), g_strdup(region->variable.name),
                                 (int)sites[first->site].line});
        }
    }
}

void memory_clear(Memory *memory)
{
    g_aligned_free(memory->regions);
    g_free(memory->spans);
    g_free(memory->addresses);
    g_free(memory->values);
}
