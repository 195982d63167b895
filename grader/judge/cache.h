/* Remembers each exercise's last verdict, under a key made of everything that it depends on. */
#pragma once

#include "common/device/device.h"
#include "grader/course/submission.h"
#include "grader/report/result.h"

/* The caller frees it. */
char *cache_key(const Exercise *exercise, const Submission *submission, const Submission *solution,
                const Device *device, guint32 seed);

/* NULL unless the last verdict has this key. */
Result *cache_find(const Exercise *exercise, const char *key);
/* Keeps a verdict, unless the machine's state may have had a part in it. */
void cache_keep(const Result *result, const char *key);
