/* Measures what a process group really uses. Resource limits cannot do this: AddressSanitizer and
 * GPU drivers reserve terabytes that they never touch, and root has no limit on processes. */
#include "grader/sandbox/launcher/launcher.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_GIVEN_FILES = 32, BYTES_PER_BLOCK = 512 };

static struct stat given_files[MOST_GIVEN_FILES];
static int given_file_count;

void exempt_given_files(int fd_count)
{
    for (int fd = STDERR_FILENO; fd < 3 + fd_count && given_file_count < MOST_GIVEN_FILES; fd++)
        if (fstat(fd, &given_files[given_file_count]) == 0)
            given_file_count++;
}

static bool was_given(const struct stat *file)
{
    for (int i = 0; i < given_file_count; i++)
        if (given_files[i].st_dev == file->st_dev && given_files[i].st_ino == file->st_ino)
            return true;
    return false;
}

/* The next number among a folder's names, or 0 at the end. */
static pid_t next_id(DIR *folder)
{
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (atoi(entry->d_name) > 0)
            return atoi(entry->d_name);
    return 0;
}

static pid_t next_member(DIR *processes, pid_t group)
{
    pid_t pid = next_id(processes);
    while (pid && getpgid(pid) != group)
        pid = next_id(processes);
    return pid;
}

static DIR *open_process_folder(pid_t pid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return opendir(path);
}

static void close_folder(DIR *folder)
{
    if (folder)
        closedir(folder);
}

typedef struct {
    long parent, threads;
    long long bytes;
    bool has_memory;
} Status;

static Status read_status(pid_t pid)
{
    Status status = {0};
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", pid);
    FILE *file = fopen(line, "re");
    if (!file)
        return status;
    while (fgets(line, sizeof line, file)) {
        const char *colon = strchr(line, ':');
        const long value = colon ? strtol(colon + 1, NULL, 10) : 0;
        if (strncmp(line, "PPid:", 5) == 0)
            status.parent = value;
        if (strncmp(line, "Threads:", 8) == 0)
            status.threads = value;
        if (!strncmp(line, "VmRSS:", 6) || !strncmp(line, "VmSwap:", 7) ||
            !strncmp(line, "VmPTE:", 6)) {
            status.bytes += value * 1024LL;
            status.has_memory = true;
        }
    }
    fclose(file);
    return status;
}

/* Once the first thread has exited, only the others show the process's memory. */
static Status read_process(pid_t pid)
{
    Status status = read_status(pid);
    if (status.has_memory || status.threads < 2)
        return status;
    DIR *threads = open_process_folder(pid, "task");
    for (pid_t thread; !status.has_memory && (thread = next_id(threads));)
        status = read_status(thread);
    close_folder(threads);
    return status;
}

long thread_limit(void)
{
    /* A CPU driver starts a thread for each core, and several drivers may be loaded. */
    static long limit;
    if (!limit)
        limit = SPARE_THREAD_LIMIT + 4 * sysconf(_SC_NPROCESSORS_ONLN);
    return limit;
}

MessageKind check_processes(pid_t group, bool *is_alone)
{
    long processes = 0, threads = 0;
    long long bytes = 0;
    DIR *all = opendir("/proc");
    for (pid_t pid; processes <= PROCESS_LIMIT && (pid = next_member(all, group)); processes++) {
        const Status status = read_process(pid);
        threads += status.threads;
        bytes += status.bytes;
    }
    close_folder(all);
    *is_alone = processes == 1;
    if (processes > PROCESS_LIMIT || threads > thread_limit())
        return MESSAGE_TOO_MANY_TASKS;
    return bytes > MEMORY_LIMIT ? MESSAGE_TOO_MUCH_MEMORY : MESSAGE_STARTED;
}

MessageKind check_output(void)
{
    struct stat output;
    const bool flooded = fstat(STDOUT_FILENO, &output) == 0 && output.st_size > OUTPUT_LIMIT;
    return flooded ? MESSAGE_TOO_MUCH_OUTPUT : MESSAGE_STARTED;
}

/* Deleted files and memory files take space for as long as they are open. */
static long long nameless_bytes(pid_t group)
{
    long long bytes = 0;
    DIR *all = opendir("/proc");
    for (pid_t pid; (pid = next_member(all, group));) {
        DIR *fds = open_process_folder(pid, "fd");
        struct stat file;
        for (const struct dirent *entry; fds && (entry = readdir(fds));)
            if (fstatat(dirfd(fds), entry->d_name, &file, 0) == 0 && S_ISREG(file.st_mode) &&
                file.st_nlink == 0 && !was_given(&file))
                bytes += file.st_blocks * BYTES_PER_BLOCK;
        close_folder(fds);
    }
    close_folder(all);
    return bytes;
}

static FTS *open_tree(const char *folder)
{
    char *roots[] = {(char *)folder, NULL};
    return fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
}

MessageKind check_disk(const char *folder, pid_t group)
{
    long long bytes = group ? nameless_bytes(group) : 0;
    long files = 0;
    bool passed = false;
    FTS *tree = open_tree(folder);
    for (const FTSENT *entry; tree && !passed && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR) {
            /* What has been put out of sight could be of any size. */
            passed = entry->fts_errno == EACCES || entry->fts_errno == ENAMETOOLONG;
        } else if (entry->fts_info != FTS_DP) {
            bytes += entry->fts_statp->st_blocks * BYTES_PER_BLOCK;
            passed = bytes > DISK_LIMIT || ++files > FILE_COUNT_LIMIT;
        }
    }
    if (tree)
        fts_close(tree);
    return passed ? MESSAGE_TOO_MUCH_DISK : MESSAGE_STARTED;
}

void make_files_runnable(const char *folder)
{
    const int folder_fd = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    DIR *files = folder_fd < 0 ? NULL : fdopendir(folder_fd);
    for (const struct dirent *entry; files && (entry = readdir(files));) {
        const int fd = openat(folder_fd, entry->d_name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
        if (fd < 0)
            continue;
        struct stat file;
        char magic[4];
        if (fstat(fd, &file) == 0 && S_ISREG(file.st_mode) && !(file.st_mode & S_IXUSR) &&
            read(fd, magic, sizeof magic) == sizeof magic && memcmp(magic, "\177ELF", 4) == 0)
            fchmod(fd, (file.st_mode & ACCESSPERMS) | S_IXUSR);
        close(fd);
    }
    close_folder(files);
}

void kill_own_children(void)
{
    DIR *all = opendir("/proc");
    for (pid_t pid; (pid = next_id(all));)
        if (read_status(pid).parent == getpid())
            kill(pid, SIGKILL);
    close_folder(all);
}
