/* Recognises an answer by the functions that it defines, whatever its file is called. */
#pragma once

#include <stdbool.h>

/* The source without its comments and strings. The caller frees it. */
char *code_alone(const char *source);

/* Whether `code`, from code_alone, defines each function that the skeleton offers to the grader,
 * with as many parameters. */
bool defines_functions_of(const char *code, const char *skeleton);
