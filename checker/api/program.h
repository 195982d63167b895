/* Programs. */
#pragma once

#include "checker/api/backend.h"
#include "checker/api/object.h"

typedef struct {
    Object object;
    GString *source;
    char *options;
    bool is_binary; /* its options came with it */
    bool is_executable;
    const Build *build; /* NULL until it is built or compiled */
} Program;

/* Fails the call unless kernels can be made from the program. */
void program_require_built(Call *call, const Program *program);
