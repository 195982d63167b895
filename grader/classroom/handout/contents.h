/* Which parts of the course an assignment needs, in a hand-out or a hosted grader. */
#pragma once

#include "grader/classroom/handout/bundle.h"

/* Adds, under `prefix`, the course's files that pass the filter, and what their suites and examples
 * borrow from other chapters. */
bool contents_add(Bundle *bundle, const char *prefix, BundleFilter *wanted,
                  const Assignment *assignment, GError **error);

/* What it takes to build the grader with the assignment's suites, without the solutions. */
BundleFilter is_grader_source;

/* Whether the name that follows `folder` in `path` starts with an assigned chapter's number. */
bool is_in_assigned_chapter(const char *path, const char *folder, const Assignment *assignment);

/* Whether `path` is `folder`, or leads to or lies in an assigned exercise's part of it. */
bool is_in_assigned_exercise(const char *path, const char *folder, const Assignment *assignment);

/* Whether anything that is assigned uses FFmpeg's libraries. */
bool needs_video(const Assignment *assignment);

/* The task's share of the assignment's full marks. */
double task_marks(const Task *task, const Assignment *assignment);

/* A GitHub Actions workflow that checks the assignment on every push. The caller frees it. */
char *workflow_text(const Assignment *assignment);
#define WORKFLOW_PATH ".github/workflows/check.yml"

/* What `make setup WITH=` must be given for the assignment to be checked in full. */
const char *package_groups(const Assignment *assignment);
