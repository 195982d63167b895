/* Remembers a choice of device for as long as nothing that it depends on changes. */
#pragma once

#include <jansson.h>

/* The device that was remembered for this selector, which the caller owns, or NULL. */
json_t *memory_recall(const char *selector);

/* Does nothing where the workspace cannot be written. */
void memory_store(const char *selector, const json_t *survey, json_t *device);
