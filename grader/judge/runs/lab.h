/* The runners that one person's code is tried in. They last from one exercise to the next, since a
 * driver that has built once is much quicker. The course's own solutions have a lab apart. */
#pragma once

#include "common/device/device.h"
#include "grader/judge/build/host.h"
#include "grader/judge/runs/session.h"

typedef enum {
    VENUE_SIMULATOR, /* for kernels */
    VENUE_CHECKED,   /* for hosts: under AddressSanitizer, on the simulator if there is one */
    VENUE_DEVICE,
    VENUE_TIMED,    /* the device again, building as well as it can and not as quickly */
    VENUE_CAUTIOUS, /* and in place of the device, for a kernel that PoCL miscompiles */
    VENUE_COUNT,
} Venue;

typedef struct {
    Sandbox *sandbox;
    const Device *device;
    char *stage; /* where host code is compiled */
    HostBuild *host;
    Session *sessions[VENUE_COUNT];
} Lab;

bool lab_has_simulator(void);

Lab *lab_new(Sandbox *sandbox, const Device *device, GError **error);
/* Starts to compile, unless the last build was of the same source. The lab owns the result. */
HostBuild *lab_compile(Lab *lab, HostSource source, GError **error);
Session *lab_session(Lab *lab, Venue venue);
/* Starts every runner, and has each build a kernel, which loads its compiler. */
void lab_warm(Lab *lab);
/* A runner's command, and its NAME=value settings. The caller frees both. */
void lab_command(const Device *device, Venue venue, char ***arguments, char ***settings);
/* A session for such a command, which can read what the lab compiles. The caller owns it. */
Session *lab_new_session(const Lab *lab, char **arguments, char **settings);
void lab_free(Lab *lab);
