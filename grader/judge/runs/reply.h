/* Makes a runner's reply safe to reckon with, whatever the student's code has done to it. */
#pragma once

#include "common/json.h"

/* Bounds every number but "result", so that no sum of them overflows, and leaves only text among
 * the "files". No honest reply is changed. Returns `reply`. */
json_t *reply_sanitize(json_t *reply);
