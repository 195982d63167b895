/* Reads from a finished launch's shadow which bytes of its buffers it used. */
#pragma once

#include "checker/simulator/run/regions.h"

void footprints_tell(const Memory *memory, UseListener *listener);
