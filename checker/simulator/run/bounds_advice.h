/* Advises on an overrun, from the conditions that the access stands under. */
#pragma once

#include "checker/evidence.h"
#include "checker/simulator/run/access.h"

/* Gives the evidence its advice, and the guard or the declaration as its second place. */
void advise_on_bounds(Evidence *evidence, const Access *access);
/* For an array of the program's own. It does nothing for an argument. */
void relate_declaration(Evidence *evidence, const Variable *variable, const char *what);
