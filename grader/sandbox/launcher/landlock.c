/* Landlock's interface is stated here because a machine's headers are often older than its kernel.
 * See the kernel's Documentation/userspace-api/landlock.rst. */
#include "grader/sandbox/launcher/launcher.h"

#include <fcntl.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { ASK_VERSION = 1, RULE_PATH_BENEATH = 1, SCOPE_SOCKETS_AND_SIGNALS = 3 };
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_DIR = 1 << 3,
    RIGHTS_OF_VERSION_1 = (1 << 13) - 1,
    REFER = 1 << 13,
    TRUNCATE = 1 << 14,
    FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
};

typedef struct {
    uint64_t files, network, scopes;
} Ruleset;

typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t fd;
} PathRule;

static void allow(int ruleset, const char *path, uint64_t rights)
{
    const int fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return;
    struct stat file;
    if (fstat(fd, &file) == 0 && !S_ISLNK(file.st_mode)) {
        const PathRule rule = {S_ISDIR(file.st_mode) ? rights : rights & FILE_RIGHTS, fd};
        syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0);
    }
    close(fd);
}

int landlock_confine(char **settings)
{
    const int version = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
    if (version < 1)
        return -1;
    const uint64_t all =
        RIGHTS_OF_VERSION_1 | (version >= 2 ? REFER : 0) | (version >= 3 ? TRUNCATE : 0);
    const uint64_t use_files = all & (READ_FILE | WRITE_FILE | TRUNCATE | READ_DIR);
    const Ruleset handled = {all, 0, version >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0};
    const int ruleset = syscall(CREATE_RULESET, &handled, sizeof handled, 0);
    if (ruleset < 0)
        return -1;
    for (char **setting = settings; *setting; setting++) {
        if (**setting == SETTING_READ)
            allow(ruleset, *setting + 1, EXECUTE | READ_FILE | READ_DIR);
        if (**setting == SETTING_WRITE)
            allow(ruleset, *setting + 1, all);
        if (**setting == SETTING_DEVICE)
            allow(ruleset, *setting + 1, use_files);
    }
    allow(ruleset, "/proc", READ_FILE | READ_DIR);
    allow(ruleset, "/proc/self/task", use_files); /* NVIDIA's driver names its threads there */
    const bool confined = syscall(RESTRICT_SELF, ruleset, 0) == 0;
    close(ruleset);
    return confined ? version : -1;
}
