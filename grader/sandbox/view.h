/* A confined program's view of the files: a list of rules, of which the deepest that covers a path
 * decides. */
#pragma once

#include "common/list.h"

/* Of two rules for one path, the later in this list wins. */
typedef enum {
    ACCESS_IMPLIED, /* readable because a search path or the like names it */
    ACCESS_HIDDEN,
    ACCESS_READ,
    ACCESS_DEVICE,
    ACCESS_WRITE,
    ACCESS_LINK, /* a symbolic link on the way to another rule's path */
} Access;

typedef struct {
    char *path; /* no part of it is a link, but for the last part under ACCESS_LINK */
    Access access;
} Rule;

typedef LIST_OF(Rule) View;

void view_clear(View *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, view_clear)

/* Does nothing if the path does not exist. */
void view_add(View *view, const char *path, Access access);

/* Puts parents before their children, and drops the rules that change nothing. `elsewhere` is what
 * the sandbox does with a path that no rule covers. */
void view_simplify(View *view, Access elsewhere);

/* Whether `path` is `folder` or lies under it. */
bool path_is_within(const char *path, const char *folder);

/* Whether it lies where the system keeps its own programs, which everyone may read. */
bool path_is_system(const char *path);

/* Adds what every program needs, and the tools and drivers that `environment` points to. */
void view_add_system(View *view, char **environment, bool uses_device);

/* Adds a program, and the rest of the toolchain that it belongs to. */
void view_add_program(View *view, const char *program);
