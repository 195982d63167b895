/* What the runner asks of the Oclgrind plugin, which it finds with dlsym. */
#pragma once

#include "common/json.h"

typedef struct {
    /* Starts afresh. The job gives "poison", "item_steps", "total_steps" and "measure". */
    void (*begin)(const json_t *job);
    /* Hands over the evidence since the last call. An entry about a buffer has the name of the
     * kernel's parameter in "argument". */
    json_t *(*take_evidence)(void);
    /* {"stores": {parameter: line}, "traffic", "workload", "unsupported": why} since `begin`. */
    json_t *(*summary)(void);
} Simulator;

#define SIMULATOR_SYMBOL "clbook_simulator"
