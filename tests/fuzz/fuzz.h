/* Fuzz targets. Each hands arbitrary bytes to a part of the project that reads outside input, and
 * aborts if what comes out breaks a promise. Its samples are in inputs/NAME/. */
#pragma once

#include "common/schema.h"

typedef struct {
    const char *name;
    void (*read)(const char *bytes, size_t size); /* a NUL follows the bytes */
} Target;

#define FUZZ_TARGET(name, read)                                    \
    __attribute__((constructor)) static void register_target(void) \
    {                                                              \
        static const Target target = {name, read};                 \
        fuzz_register(&target);                                    \
    }

void fuzz_register(const Target *target);
const GPtrArray *fuzz_targets(void);

/* Makes GLib's complaints fatal, and drops standard output. Targets write only in `folder`. */
void fuzz_prepare(const char *folder);
void fuzz_try(const Target *target, const void *bytes, size_t size);

const char *fuzz_folder(void);
/* Writes a file in that folder. The caller frees its path. */
char *fuzz_file(const char *name, const void *bytes, size_t size);

/* Changes a few values of a JSON document, which stays well-formed. False if it is not JSON. */
bool mutate_json(GString *input, GRand *random);
void mutate_bytes(GString *input, GRand *random);
