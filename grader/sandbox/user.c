/* The separate-user sandbox. Each scratch folder has a user, who may write it, and a group, which
 * may read it. Everything else is a matter of the access control lists of launcher/acl.c. */
#include "grader/sandbox/internal.h"

#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const OPEN_TO_ALL[] = {"/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue",
                                          "/run/lock"};

static void hand_over_file(const char *path, id_t id)
{
    /* A running program could swap any part of the path for a link, so see where it really led. */
    const int fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", fd);
    g_autofree char *opened = g_file_read_link(link, NULL);
    struct stat file;
    if (g_strcmp0(opened, path) == 0 && fstat(fd, &file) == 0 &&
        (S_ISDIR(file.st_mode) || file.st_nlink == 1) && fchown(fd, id, id) == 0) {
        const mode_t own = file.st_mode & S_IRWXU;
        fchmod(fd, own | ((own >> 3) & (S_IRGRP | S_IXGRP)));
    }
    close(fd);
}

/* Gives all that the grader or a program has put in the folder to the folder's user and group. */
static id_t hand_over(Sandbox *sandbox, const char *folder)
{
    struct stat top;
    if (stat(folder, &top) != 0)
        return 0;
    const id_t id = top.st_uid ? top.st_uid : identity_claim(sandbox->registry);
    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry; id && tree && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_D || entry->fts_info == FTS_F)
            hand_over_file(entry->fts_path, id);
    }
    if (tree)
        fts_close(tree);
    return stat(folder, &top) == 0 ? top.st_uid : 0;
}

static char *scratch_folder_of(const Sandbox *sandbox, const char *path)
{
    if (!path_is_within(path, sandbox->root) || strcmp(path, sandbox->root) == 0)
        return NULL;
    return g_strndup(path, strchrnul(path + strlen(sandbox->root) + 1, '/') - path);
}

static void add_id(GPtrArray *settings, char letter, id_t id)
{
    if (id)
        g_ptr_array_add(settings, g_strdup_printf("%c%u", letter, id));
}

void add_user_settings(GPtrArray *settings, Sandbox *sandbox, const View *view)
{
    LIST_EACH (rule, *view) {
        g_autofree char *scratch = scratch_folder_of(sandbox, rule->path);
        struct stat node;
        if (rule->access == ACCESS_WRITE)
            add_id(settings, SETTING_USER, scratch ? hand_over(sandbox, scratch) : 0);
        else if (rule->access == ACCESS_READ && scratch)
            add_id(settings, SETTING_GROUP, hand_over(sandbox, scratch));
        else if (rule->access == ACCESS_DEVICE && stat(rule->path, &node) == 0)
            add_id(settings, SETTING_GROUP, node.st_gid);
    }
}

/* Rights are as in a mode's last digit. Nothing is changed where everyone has just these. */
static void add_acl_entry(GPtrArray *settings, char letter, const char *path, unsigned rights)
{
    struct stat file;
    if (lstat(path, &file) == 0 && !S_ISLNK(file.st_mode) && (file.st_mode & S_IRWXO) != rights)
        g_ptr_array_add(settings, g_strdup_printf("%c%u%s", letter, rights, path));
}

typedef struct {
    GPtrArray *settings;
    const Sandbox *sandbox;
    const View *view;
} Walk;

static void open_to_reading(const Walk *walk, const char *path)
{
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        if (entry->fts_info != FTS_D && entry->fts_info != FTS_F)
            continue;
        const unsigned rights = (entry->fts_statp->st_mode >> 6) & (S_IROTH | S_IXOTH);
        if ((entry->fts_statp->st_mode & rights) != rights)
            add_acl_entry(walk->settings, SETTING_ACL, entry->fts_path, rights);
        else if (entry->fts_level > 0) /* presumably, so is all that it holds */
            fts_set(tree, entry, FTS_SKIP);
    }
    if (tree)
        fts_close(tree);
}

static void restrict_path(const Walk *walk, const char *path, bool hidden);

static void restrict_children(const Walk *walk, const char *path, bool hidden)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        restrict_path(walk, child, hidden);
    }
}

static void restrict_path(const Walk *walk, const char *path, bool hidden)
{
    bool leads_on = false, holds_rules = false, readable = false;
    LIST_EACH (rule, *walk->view) {
        if (strcmp(rule->path, path) == 0) {
            hidden = rule->access == ACCESS_HIDDEN;
            readable |= rule->access == ACCESS_READ;
        } else if (path_is_within(rule->path, path)) {
            holds_rules = true;
            leads_on |= rule->access != ACCESS_HIDDEN;
        }
    }
    if (strcmp(path, walk->sandbox->root) == 0)
        return;
    struct stat file;
    if (readable && !hidden && !path_is_system(path))
        open_to_reading(walk, path);
    else if (leads_on && stat(path, &file) == 0 && !(file.st_mode & S_IXOTH))
        hidden = true; /* a way through a closed folder must not open the rest of it */
    if (hidden)
        add_acl_entry(walk->settings, SETTING_ACL, path, leads_on ? S_IXOTH : 0);
    if (hidden ? leads_on : holds_rules)
        restrict_children(walk, path, hidden);
}

void add_acl_settings(GPtrArray *settings, const Sandbox *sandbox, const View *view)
{
    for (size_t i = 0; i < G_N_ELEMENTS(OPEN_TO_ALL); i++)
        add_acl_entry(settings, SETTING_ACL_IF_POSSIBLE, OPEN_TO_ALL[i], S_IXOTH);
    restrict_children(&(Walk){settings, sandbox, view}, "/", false);
}
