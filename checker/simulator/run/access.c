#include "checker/simulator/run/access.h"

#include "checker/simulator/counts/recorder.h"
#include "checker/simulator/counts/traffic.h"
#include "checker/simulator/hooks.h"
#include "checker/simulator/run/faults.h"
#include "checker/simulator/run/launch.h"
#include "checker/simulator/run/races.h"
#include "checker/simulator/run/shadow.h"

#include <string.h>

enum {
    MOST_STRAYS = 2000, /* a search that has left its array may never end */
    WIDEST_QUICK_ACCESS = 128,
    MOST_SPARE_BYTES = 16 << 20,
};

SIM_THREAD_LOCAL unsigned sim_site;
uint32_t sim_poison[POISON_WORDS];

static inline Region *region_at(const Worker *self, Address address)
{
    const size_t number = address >> OFFSET_BITS;
    return &self->regions[number < self->region_count ? number : 0];
}

static inline int64_t offset_of(Address address)
{
    return (int64_t)(address % ((Address)1 << OFFSET_BITS) - region_address(0));
}

static inline uint8_t *bytes_at(const Worker *self, const Region *region, int64_t offset)
{
    return (uint8_t *)(region->start + (self->private_memory & region->private_mask) + offset);
}

static inline bool holds_poison(const Worker *self, const uint8_t *bytes, size_t size)
{
    uint32_t word;
    if (size < sizeof word)
        return false;
    memcpy(&word, bytes, sizeof word);
    return word == self->poison;
}

static uint8_t *spare_bytes(size_t size, unsigned byte)
{
    if (size > MOST_SPARE_BYTES)
        launch_stop();
    return memset(g_byte_array_set_size(worker->spare, size)->data, (int)byte, size);
}

static void *divert(const Access *access)
{
    fault_of_access(access);
    launch_be_alone();
    if (job.options.counts_traffic)
        recorder_access(access);
    if (++launch.attempt.progress.strays > MOST_STRAYS) {
        launch.attempt.progress.is_stopped = true;
        launch_stop();
    }
    return spare_bytes(access->size, 0);
}

/* Starts again if the launch's plan did not foresee an access like this. */
static void fit_shadow(const Access *access)
{
    Span *span = access->region->span;
    const unsigned shift = __builtin_ctzll(access->offset | access->size | 1U << span->unit_shift);
    if (span->is_written ? shift == span->unit_shift : !access_writes(access->kind))
        return;
    if (launch.attempt.is_shared)
        launch_be_alone();
    span->is_written = true;
    span->unit_shift = shift;
    races_begin_launch();
    launch_restart();
}

static void note_use(const Worker *self, const Access *access)
{
    FirstUse *first = &access->region->first_uses[access_writes(access->kind)];
    /* Setting one component of a vector loads the whole of it, though the source reads nothing. */
    if (!first->after &&
        (access_writes(access->kind) || !launch.code->sites.items[access->site].gives_vector))
        *first = (FirstUse){access->site, self->position + 1};
}

/* Lets others of this size go the quick way. */
static void allow_quick(const Access *access)
{
    Region *region = access->region;
    const size_t size = access->size;
    if (access->kind <= ACCESS_WRITE && size <= WIDEST_QUICK_ACCESS && !(size & (size - 1)) &&
        !races_need_every_access())
        region->quick_size[access->kind] = size;
}

static __attribute__((noinline)) void *check_fully(Address address, size_t size, AccessKind kind,
                                                   unsigned site, const void *stored,
                                                   size_t alignment)
{
    const Worker *self = worker;
    Region *region = region_at(self, address);
    Access access = {region, kind, offset_of(address), size, alignment, site, NULL, stored};
    if (!size)
        return self->local_memory;
    if (size > region->size || (uint64_t)access.offset > region->size - size)
        return divert(&access);
    access.bytes = bytes_at(self, region, access.offset);
    const bool is_forbidden =
        region->flags & (access_writes(kind) ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY);
    if (is_forbidden)
        fault_of_access(&access);
    else if (access_reads(kind) && holds_poison(self, access.bytes, size))
        fault_of_poison(&access);
    if (access.offset & (alignment - 1))
        fault_of_alignment(&access);
    if (is_forbidden && !region->is_argument)
        return spare_bytes(size, 0);
    if (region->span)
        fit_shadow(&access);
    if (!region->private_mask)
        races_check(&access);
    note_use(self, &access);
    if (job.options.counts_traffic && !region->private_mask)
        traffic_access(&access);
    else if (!is_forbidden)
        allow_quick(&access);
    return access.bytes;
}

/* Returns NULL if the access needs the full check. That may visit a cell again, which is harmless.
 */
static inline __attribute__((always_inline)) void *check_quickly(Address address, size_t size,
                                                                 AccessKind kind)
{
    const Worker *self = worker;
    const Region *region = region_at(self, address);
    const uint64_t offset = offset_of(address);
    if (size != region->quick_size[kind] || offset > region->size - size || offset & (size - 1))
        return NULL;
    uint8_t *bytes = bytes_at(self, region, (int64_t)offset);
    if (kind == ACCESS_READ && holds_poison(self, bytes, size))
        return NULL;
    if (!region->cells)
        return bytes;
    Cell *cell = &region->cells[offset >> region->unit_shift];
    for (const Cell *end = cell + (size >> region->unit_shift); cell < end; cell++)
        if (!shadow_visit(self, region, cell, set_of(kind)))
            return NULL;
    return bytes;
}

static inline size_t alignment_at(unsigned site)
{
    return launch.code->sites.items[site].alignment;
}

void *sim_load(Address address, size_t size, unsigned site)
{
    return check_quickly(address, size, ACCESS_READ)
               ?: check_fully(address, size, ACCESS_READ, site, NULL, alignment_at(site));
}

void *sim_store(Address address, size_t size, unsigned site, const void *stored)
{
    return check_quickly(address, size, ACCESS_WRITE)
               ?: check_fully(address, size, ACCESS_WRITE, site, stored, alignment_at(site));
}

void sim_read(void *to, Address from, size_t size, size_t alignment)
{
    memcpy(to,
           check_quickly(from, size, ACCESS_READ)
               ?: check_fully(from, size, ACCESS_READ, sim_site, NULL, alignment),
           size);
}

void sim_write(Address to, const void *from, size_t size, size_t alignment)
{
    memcpy(check_quickly(to, size, ACCESS_WRITE)
               ?: check_fully(to, size, ACCESS_WRITE, sim_site, from, alignment),
           from, size);
}

void sim_fence(unsigned order)
{
    if (order != ORDER_RELAXED)
        launch_be_alone();
    if (order & ORDER_ACQUIRE)
        worker->item->has_acquired |= launch.attempt.has_released;
    if (order & ORDER_RELEASE)
        launch.attempt.has_released = true;
}

void *sim_atomic(Address at, size_t size, AtomicKind kind, unsigned order)
{
    static const AccessKind kinds[] = {[ATOMIC_LOAD] = ACCESS_ATOMIC_READ,
                                       [ATOMIC_STORE] = ACCESS_ATOMIC_WRITE,
                                       [ATOMIC_UPDATE] = ACCESS_UPDATE,
                                       [ATOMIC_COMPARE_SWAP] = ACCESS_SWAP};
    /* What it returns depends on which group comes first. */
    if (!region_at(worker, at)->is_local)
        launch_be_alone();
    sim_fence(order);
    return check_fully(at, size, kinds[kind], sim_site, NULL, size);
}

const void *sim_repeat(size_t size, unsigned byte)
{
    return spare_bytes(size, byte);
}

const Image *sim_image(Address image)
{
    const Region *region = region_at(worker, image);
    if (!region->image)
        sim_unreachable(0, sim_site);
    return region->image;
}

char *sim_string(Address text)
{
    const Region *region = region_at(worker, text);
    const uint64_t offset = offset_of(text);
    if (offset >= region->size)
        return g_strdup(check_fully(text, 1, ACCESS_READ, sim_site, NULL, 1));
    return g_strndup((char *)bytes_at(worker, region, (int64_t)offset), region->size - offset);
}

void *sim_locate(Address address)
{
    const Region *region = region_at(worker, address);
    return region->size ? bytes_at(worker, region, offset_of(address)) : NULL;
}

void sim_identify(size_t *ids)
{
    for (size_t i = 0; i < 3; i++)
        ids[i] = sim_position.origin[i] + sim_position.local[i];
}

void poison_bytes(uint8_t *bytes, size_t size)
{
    for (; size > sizeof sim_poison; size -= sizeof sim_poison)
        bytes = mempcpy(bytes, sim_poison, sizeof sim_poison);
    memcpy(bytes, sim_poison, size);
}

uint64_t poison_to_find(void)
{
    const bool is_wanted = job.options.poison && !launch.attempt.progress.is_reported[FAULT_POISON];
    return is_wanted ? job.options.poison : UINT64_MAX;
}

void sim_poison_region(size_t variable, unsigned site G_GNUC_UNUSED)
{
    const Region *region = &worker->regions[variable];
    poison_bytes(bytes_at(worker, region, 0), region->size);
}

void sim_poison_stack(void *bytes, unsigned size)
{
    poison_bytes(bytes, size);
}
