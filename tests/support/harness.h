/* What every Check program in tests/ shares. */
#pragma once

#include <check.h>

/* Each test program defines this; the harness's main runs it. */
Suite *test_suite(void);

/* Makes an empty folder for one test. The harness removes it, since Check skips a test's own
 * tear-down after a failure. The caller frees the path. */
char *test_folder(const char *name);
