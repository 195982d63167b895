/* Evidence: what the runner, the trace and the simulator saw, as the judge receives it.
 *
 *   {"kind", "certain", "message", "advice", "at": PLACE, "related": {"message", "at": PLACE}}
 *
 * A PLACE is {"line": N} in the kernel, or {"frames": [...]}: return addresses in the student's
 * host code, innermost first. */
#pragma once

#include "common/json.h"

typedef enum {
    SUSPECTED, /* right code may do this too, so it counts only as the cause of a bad result */
    CERTAIN,
} Certainty;

/* Appends to `list` and returns the entry, which the list owns. It takes over `place`. The text's
 * first line says what happened; the rest is advice. A full list drops the entry and gives NULL. */
json_t *evidence_add(json_t *list, Certainty certainty, const char *kind, json_t *place,
                     const char *format, ...) G_GNUC_PRINTF(5, 6);
json_t *evidence_addv(json_t *list, Certainty certainty, const char *kind, json_t *place,
                      const char *format, va_list arguments) G_GNUC_PRINTF(5, 0);

/* Names a second place that has a part in the fault. `evidence` may be NULL. */
void evidence_relate(json_t *evidence, json_t *place, const char *format, ...) G_GNUC_PRINTF(3, 4);
