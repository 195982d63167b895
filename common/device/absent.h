/* Works out why a survey holds no GPU, or only an integrated one. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Appends a sentence for each driver that might have offered a GPU, and nothing on a machine that
 * simply has none. Returns whether a driver failed in a way that may pass. */
bool absent_gpu_explain(const json_t *survey, GString *note);
