/* Buffers. Their contents are always a copy on the real device, whatever their flags. */
#pragma once

#include "checker/api/command.h"

typedef struct {
    Buffer *buffer;
    size_t offset;
    Range host;
    cl_map_flags flags;
    const Call *made_by;
    void *as_mapped;  /* what a read-only mapping held at first */
    bool is_returned; /* its unmap has been enqueued */
    bool is_active;   /* its map has run, and its unmap has not */
} Mapping;

struct Buffer {
    Object object;
    cl_mem real;
    cl_mem_flags flags;
    size_t size;
    Buffer *root; /* itself, unless it is a sub-buffer */
    size_t origin;
    GSList *destructors;

    /* The rest is kept for roots. */
    char *host_pointer;        /* with CL_MEM_USE_HOST_PTR */
    char *as_synchronised;     /* what was there at the last map or unmap */
    const Call *unseen_launch; /* has changed the buffer since */
    GPtrArray *mappings;
    size_t bytes_up, bytes_down;
    const Call *last_upload, *last_download;
};

bool touches_overlap(const Touch *a, const Touch *b);
/* Fails the call unless the bytes lie within the buffer, and the host may read or write them. */
void buffer_require(Call *call, const Buffer *buffer, size_t offset, size_t size);
void buffer_require_host_access(Call *call, const Buffer *buffer, bool reads, bool writes);

/* Checks what a command that is about to run would find in the buffers that it touches. */
void buffers_check_use(const Command *command);

/* Frees the released buffers, when no command is pending. */
void buffers_sweep(void);
/* If `judged`, reports what the host left half done. */
void buffers_end(bool judged);
