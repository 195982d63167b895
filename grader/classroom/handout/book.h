/* Has the book's tools fit a hand-out's pages to what it holds, and render them. */
#pragma once

#include "grader/classroom/handout/bundle.h"

/* Adds the draft's files to `bundle` as the tools leave them, and book/. Needs pandoc. */
bool handout_add_with_book(Bundle *bundle, const Bundle *draft, bool keep_hints, GError **error);
