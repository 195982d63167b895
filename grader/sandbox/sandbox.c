/* Chooses the kind of sandbox, and owns its scratch folders. */
#include "grader/sandbox/internal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PROBE_SECONDS = 60 };

static const char *const KIND_NAMES[KIND_COUNT] = {"bubblewrap", "landlock", "user", "limits"};

static const char CLEANUP_SCRIPT[] = "trap '' HUP INT TERM; PATH=$PATH:/usr/bin:/bin; read -r _;"
                                     "rm -rf \"$1\" || { chmod -R u+rwx \"$1\"; rm -rf \"$1\"; }";

const char *sandbox_name(const Sandbox *sandbox)
{
    return KIND_NAMES[sandbox->kind];
}

static bool make_root(Sandbox *sandbox, GError **error)
{
    g_autofree char *made = g_dir_make_tmp("clbook-XXXXXX", error);
    if (!made)
        return false;
    int lifeline[2];
    sandbox->root = realpath(made, NULL);
    if (!sandbox->root || pipe2(lifeline, O_CLOEXEC) != 0) {
        set_system_error(error, "make a scratch folder");
    } else {
        const char *argv[] = {"/bin/sh", "-c", CLEANUP_SCRIPT, "cleaner", sandbox->root, NULL};
        sandbox->cleaner = spawn_apart((char **)argv, (int[]){lifeline[0], -1, -1}, 3, error);
        sandbox->lifeline = lifeline[1];
        close(lifeline[0]);
    }
    if (!sandbox->cleaner)
        rmdir(made);
    return sandbox->cleaner;
}

char *sandbox_new_folder(Sandbox *sandbox, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%u", sandbox->root, ++sandbox->folder_count);
    if (mkdir(path, 0700) != 0) {
        set_system_error(error, "make a scratch folder");
        return NULL;
    }
    return g_steal_pointer(&path);
}

/* Only a trial tells: containers and security modules refuse each kind in their own ways. */
static bool kind_works(Sandbox *sandbox, GError **error)
{
    if (sandbox->kind == KIND_USER) {
        sandbox->registry = identity_registry_open();
        if (sandbox->registry < 0 || chmod(sandbox->root, 0711) != 0) {
            set_system_error(error, "become a separate user, which only root can");
            return false;
        }
    }
    g_autofree char *folder = sandbox_new_folder(sandbox, error);
    const ProcessSpec spec = {.argv = (const char *[]){"/bin/sh", "-c", "", NULL},
                              .folder = folder};
    g_autoptr(Process) trial = folder ? process_start(sandbox, &spec, error) : NULL;
    if (!trial)
        return false;
    if (process_wait(trial, -1, PROBE_SECONDS) == PROCESS_EXITED && process_exit_code(trial) == 0)
        return true;
    g_autoptr(GString) output = process_take_output(trial);
    return set_error(error, "The %s sandbox does not work here. %s", sandbox_name(sandbox),
                     g_strstrip(output->str));
}

static bool choose_kind(Sandbox *sandbox, GError **error)
{
    const char *forced = g_getenv("CLBOOK_SANDBOX");
    const bool is_forced = forced && *forced;
    for (sandbox->kind = 0; sandbox->kind < KIND_COUNT; sandbox->kind++) {
        if (is_forced && strcmp(forced, sandbox_name(sandbox)) != 0)
            continue;
        if (is_forced || sandbox->kind == KIND_LIMITS)
            return kind_works(sandbox, error);
        if (kind_works(sandbox, NULL))
            return true;
    }
    return set_error(error, "CLBOOK_SANDBOX is \"%s\". Use bubblewrap, landlock, user or limits.",
                     forced);
}

Sandbox *sandbox_new(const char *libexec, const char *const *hidden, GError **error)
{
    g_autoptr(Sandbox) sandbox = g_new0(Sandbox, 1);
    sandbox->libexec = g_canonicalize_filename(libexec, NULL);
    sandbox->launcher = g_build_filename(sandbox->libexec, CONFINE_PROGRAM, NULL);
    sandbox->hidden = hidden ? g_strdupv((char **)hidden) : g_new0(char *, 1);
    sandbox->lifeline = sandbox->registry = -1;
    sandbox->running = g_ptr_array_new();
    if (!make_root(sandbox, error) || !choose_kind(sandbox, error))
        return NULL;
    return g_steal_pointer(&sandbox);
}

void sandbox_free(Sandbox *sandbox)
{
    if (!sandbox)
        return;
    while (sandbox->running->len > 0)
        process_stop(sandbox->running->pdata[0]);
    close(sandbox->lifeline);
    wait_for_child(sandbox->cleaner);
    close(sandbox->registry);
    g_ptr_array_unref(sandbox->running);
    g_strfreev(sandbox->hidden);
    g_free(sandbox->root);
    g_free(sandbox->launcher);
    g_free(sandbox->libexec);
    g_free(sandbox);
}
