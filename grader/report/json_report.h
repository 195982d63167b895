/* The file that `clbook check --json` writes. docs/json.md describes it. */
#pragma once

#include "common/device/device.h"
#include "grader/report/result.h"

bool json_report_write(const char *path, const GPtrArray *results, const Device *device,
                       guint32 seed, GError **error);
