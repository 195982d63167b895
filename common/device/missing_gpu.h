/* Works out why a survey holds no GPU, or only an integrated one. */
#pragma once

#include "common/device/survey.h"

/* Appends a sentence for each driver that might have offered a GPU, and nothing on a machine that
 * simply has none. Returns whether a driver failed in a way that may be gone by the next run. */
bool explain_missing_gpu(const DevicePaths *paths, const Survey *survey, GString *note);
