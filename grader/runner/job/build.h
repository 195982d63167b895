/* Builds a kernel file as the job in hand wants it built. */
#pragma once

#include "checker/api/backend.h"

/* The backend owns the result. */
const Build *job_build(const char *source, const char *options);
