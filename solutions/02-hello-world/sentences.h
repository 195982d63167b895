/* The strings that exercises 2.4 and 2.5 work on. A shape's x picks one. */
#pragma once

#include "grader/suite.h"

/* The second is 8 bytes long, like a pointer, and hides a wrong sizeof; so it is not the first. */
#define SENTENCES SHAPES({0}, {1}, {2}, {3})

/* An altered kernel puts this in place of the # at index i, so that a host cannot do its work. */
#define SECRET_DIGIT "'0' + (SECRET >> i % 7) % 10"

/* Labels the case, and gives it the input. Returns a copy, which the caller frees. */
char *use_sentence(Case *test, const char *name);

/* Does to `text` what the altered kernel does, if the case has one. */
void fill_in_secret(const Case *test, char *text);
