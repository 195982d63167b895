/* The page that a student gets back, with each finding beside the line that it is about. */
#pragma once

#include "common/json.h"

/* `exercises` is the folder of the files that were graded. The caller frees the page. */
GString *feedback_page(const json_t *result, const char *exercises);
