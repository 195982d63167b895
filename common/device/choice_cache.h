/* Remembers a choice of device for as long as nothing that it depends on changes. */
#pragma once

#include "common/device/survey.h"

typedef struct {
    ListedDevice device;
    char *note; /* why a better device was passed over, or NULL */
} Choice;
extern const Schema choice_schema;

/* Returns whether it filled `choice`, which the caller then clears by its schema. */
bool choice_cache_load(const DevicePaths *paths, const char *selector, Choice *choice);

/* Does nothing where the workspace cannot be written. */
void choice_cache_save(const DevicePaths *paths, const char *selector, const Survey *survey,
                       const Choice *choice);
