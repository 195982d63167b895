/* Makes sure that frames were aligned to a good one.
 *
 * The first frame usually is, and to look at all the others beforehand would double the time. So
 * it is tried, and what that pass learns says whether another would do better. */
#pragma once

#include "stacker/pass.h"

/* `outcome` and the pass's ledger are from a run of `pass`, and are replaced by better ones if
 * there are any. */
bool reference_improve(const Pass *pass, const Options *options, Engine *engine, Outcome *outcome,
                       RtError *error);
