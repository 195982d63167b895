/* What became of each frame: for choosing the sharpest, and for the CSV. */
#pragma once

#include "kernels/stack/stack.h"

#include <glib.h>

typedef enum { FRAME_STACKED, FRAME_UNMATCHED, FRAME_REJECTED, FRAME_DAMAGED } FrameStatus;

typedef struct {
    const char *path;
    int number;
    FrameStatus status;
    StackMeasure measure; /* its shift is as the picture is shown */
} Entry;

/* A ledger is a GArray of Entry. Rejects all but the sharpest `percent` of its good frames, and
 * keeps at least one. */
void ledger_keep_sharpest(GArray *ledger, double percent);

bool ledger_write_csv(const GArray *ledger, bool has_shifts, const char *path, RtError *error);
