/* Where in its host code a program is. Whoever reads the evidence turns addresses into lines. */
#pragma once

#include "checker/evidence.h"

/* Names the library that holds the program's own code, by an address inside it. */
void frames_belong_to(const void *address);

/* `exact` is the address of a faulting instruction. */
Place place_of_fault(const void *exact);
#define place_here() place_of_fault(NULL)
