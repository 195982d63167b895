/* The running launch, and how its work-items, buffers and lines are named to a student. */
#pragma once

#include "checker/evidence.h"
#include "checker/oclgrind/events.h"
#include "common/kinds.h"

typedef struct {
    Grid grid;
    uint32_t group;        /* the running one, counted along dimension 0 first */
    EvidenceList evidence; /* gathered so far */
} Launch;

extern Launch launch;

void launch_begin(const Grid *grid);

unsigned line_of(const void *instruction);
Place place_of(const void *instruction);

/* "work-item 5" or "work-item (1,0)", by global id. The caller frees it. */
char *name_work_item(uint32_t group, uint32_t lane);
/* The kernel's name for the buffer, or NULL. */
const char *name_buffer(const Access *access);
/* "sum[7]" or "tile[0][1]". The caller frees it. */
char *name_element(const Access *access);
size_t element_size(const Access *access);

/* Records evidence about an access, marked with the name of its buffer. */
Evidence *report_access(const Access *access, Certainty certainty, const char *kind,
                        const char *format, ...) G_GNUC_PRINTF(4, 5);
