/* What the simulator's library offers besides OpenCL. It is found with dlsym. */
#pragma once

#include "checker/evidence.h"
#include "checker/simulation.h"

typedef struct {
    /* Starts afresh. */
    void (*begin)(const SimulatorOptions *options);
    /* Hands over the evidence since the last call. */
    EvidenceList (*take_evidence)(void);
    /* Hands over what was counted since `begin`. */
    Simulation (*summary)(void);
} Simulator;

#define SIMULATOR_SYMBOL "clbook_simulator"
