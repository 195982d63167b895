/* What became of each frame: for choosing the sharpest and the reference, and for the CSV. */
#pragma once

#include "stacker/motion.h"

#include <glib.h>

typedef enum { FRAME_STACKED, FRAME_UNMATCHED, FRAME_REJECTED, FRAME_DAMAGED } FrameStatus;

typedef struct {
    const char *path;
    int number;
    FrameStatus status;
    Motion motion;
    double sharpness;
} Entry;

/* A ledger is a GArray of Entry. Rejects all but the sharpest `percent` of its good frames, and
 * keeps at least one. */
void ledger_keep_sharpest(GArray *ledger, double percent);

bool ledger_write_csv(const GArray *ledger, bool is_aligned, const char *path, RtError *error);
