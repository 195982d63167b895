/* Asynchronous copies. Each is made as late as it may be: when the group waits for it. */
#pragma once

#include "checker/simulator/run/worker.h"

struct PendingCopy {
    GroupCopy copy;
    uint64_t event;
    unsigned site;
    enum { COPY_ASKED, COPY_AWAITED, COPY_MADE } state;
};

void copies_end_group(Worker *self);
