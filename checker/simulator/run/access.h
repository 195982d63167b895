/* Checks each access, and turns the kernel's address into the machine's. */
#pragma once

#include "checker/simulator/run/worker.h"

typedef enum {
    ACCESS_READ,
    ACCESS_WRITE,
    /* From here on they are atomic. */
    ACCESS_UPDATE,
    ACCESS_SWAP,
    ACCESS_ATOMIC_READ,
    ACCESS_ATOMIC_WRITE,
    ACCESS_KIND_COUNT,
} AccessKind;

typedef struct {
    Region *region;
    AccessKind kind;
    int64_t offset;
    size_t size, alignment;
    unsigned site;
    uint8_t *bytes;        /* NULL if it strays */
    const uint8_t *stored; /* what a write will put there */
} Access;

static inline bool access_reads(AccessKind kind)
{
    return kind != ACCESS_WRITE && kind != ACCESS_ATOMIC_WRITE;
}

static inline bool access_writes(AccessKind kind)
{
    return kind != ACCESS_READ && kind != ACCESS_ATOMIC_READ;
}

void poison_bytes(uint8_t *bytes, size_t size);
/* For Worker.poison. */
uint64_t poison_to_find(void);
