/* What the sandbox library and its launcher, clbook-confine, agree on.
 *
 *   clbook-confine supervise FD_COUNT FOLDER SETTING... -- COMMAND...
 *       The supervisor. It stays outside the confinement, runs COMMAND and enforces the limits.
 *   clbook-confine init FD_COUNT KIND USES_DEVICE SETTING... -- PROGRAM...
 *       The init process. It confines PROGRAM, is its parent, and reports how it ended.
 */
#pragma once

#include <sys/types.h>

#define CONFINE_PROGRAM "clbook-confine"

/* These follow the FD_COUNT descriptors that the program is given, which start at 3. */
enum {
    REPORT_FD_OFFSET = 3,   /* for Messages to whoever started this stage */
    LIFELINE_FD_OFFSET = 4, /* the sandbox's folders stay until every holder has closed it */
};

/* A SETTING is one of these letters, then its value. */
enum {
    SETTING_READ = 'r',
    SETTING_WRITE = 'w',
    SETTING_DEVICE = 'd',
    SETTING_USER = 'u',
    SETTING_GROUP = 'g',
    SETTING_VARIABLE = 'e',
    SETTING_ACL = 'a', /* the value is the last digit of a mode, then a path */
    SETTING_ACL_IF_POSSIBLE = 'p',
};

typedef enum {
    MESSAGE_STARTED,
    MESSAGE_NOT_STARTED,
    MESSAGE_ENDED, /* with a wait status */
    MESSAGE_TOO_MUCH_OUTPUT,
    MESSAGE_TOO_MUCH_MEMORY,
    MESSAGE_TOO_MUCH_DISK,
    MESSAGE_TOO_MANY_TASKS,
} MessageKind;

typedef struct {
    MessageKind kind;
    int status;
} Message;

#define MEGABYTE (1024LL * 1024)
#define OUTPUT_LIMIT (8 * MEGABYTE)
#define MEMORY_LIMIT (2048 * MEGABYTE)
#define DISK_LIMIT (512 * MEGABYTE)
enum { FILE_COUNT_LIMIT = 20000, PROCESS_LIMIT = 64, SPARE_THREAD_LIMIT = 256 };

/* Ids for the separate-user sandbox that no account and no other sandbox is using. */

/* Opens the file whose locks record the ids in use. Only root can. */
int identity_registry_open(void);

/* Returns an id that is the caller's until `registry` is closed, or 0. */
id_t identity_claim(int registry);
