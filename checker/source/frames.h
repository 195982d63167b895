/* Where in the student's host code the program is. The judge turns the addresses into lines. */
#pragma once

#include "common/json.h"

#include <stdint.h>

enum { MOST_FRAMES = 6 };

/* Offsets into the student's library, innermost first; the unused ones are zero. */
typedef struct {
    uint32_t offsets[MOST_FRAMES];
} Frames;

/* Names the student's library by an address inside it. */
void frames_belong_to(const void *address);

/* `exact` is the address of a faulting instruction, or NULL. */
Frames frames_here(const void *exact);
json_t *frames_place(const Frames *frames);
json_t *place_here(void);
