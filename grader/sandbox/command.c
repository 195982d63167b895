/* Turns a ProcessSpec into the launcher's command line. */
#include "grader/sandbox/internal.h"

#include <string.h>

static const char *const COMMON_VARIABLES[] = {
    "PATH=",         "LD_LIBRARY_PATH=",     "LIBRARY_PATH=", "CPATH=",      "C_INCLUDE_PATH=",
    "CONDA_PREFIX=", "CONDA_BUILD_SYSROOT=", "NIX_CFLAGS_",   "NIX_LDFLAGS", NULL};
static const char *const DEVICE_VARIABLES[] = {"OCL_ICD_",
                                               "OPENCL_VENDOR_PATH=",
                                               "POCL_",
                                               "CUDA_VISIBLE_DEVICES=",
                                               "CUDA_DEVICE_ORDER=",
                                               "ROCR_",
                                               "HSA_",
                                               "GPU_DEVICE_ORDINAL=",
                                               "ZE_AFFINITY_MASK=",
                                               "RUSTICL_",
                                               NULL};

static bool starts_with_any(const char *text, const char *const *prefixes)
{
    while (*prefixes && !g_str_has_prefix(text, *prefixes))
        prefixes++;
    return *prefixes;
}

static GStrv confined_environment(const ProcessSpec *spec)
{
    GStrv environment = g_environ_setenv(g_new0(char *, 1), "PATH", "/usr/bin:/bin", TRUE);
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++) {
        g_autofree char *start = g_strconcat(*name, "=", NULL);
        if (starts_with_any(start, COMMON_VARIABLES) ||
            (spec->uses_device && starts_with_any(start, DEVICE_VARIABLES)))
            environment = g_environ_setenv(environment, *name, g_getenv(*name), TRUE);
    }
    /* The user's own kernel cache is out of reach. PoCL makes one in HOME. */
    environment = g_environ_unsetenv(environment, "POCL_CACHE_DIR");
    environment = g_environ_setenv(environment, "TMPDIR", spec->folder, TRUE);
    for (const char *const *change = spec->environment; change && *change; change++) {
        g_auto(GStrv) parts = g_strsplit(*change, "=", 2);
        environment = parts[1] ? g_environ_setenv(environment, parts[0], parts[1], TRUE)
                               : g_environ_unsetenv(environment, parts[0]);
    }
    return g_environ_setenv(environment, "HOME", spec->folder, TRUE);
}

static void fill_view(View *view, const Sandbox *sandbox, const ProcessSpec *spec,
                      char **environment)
{
    view_add_system(view, environment, spec->uses_device);
    if (g_path_is_absolute(spec->argv[0]))
        view_add_program(view, spec->argv[0]);
    for (char **hidden = sandbox->hidden; *hidden; hidden++)
        view_add(view, *hidden, ACCESS_HIDDEN);
    view_add(view, g_get_home_dir(), ACCESS_HIDDEN);
    /* Other sandboxes are there, which a separate user cannot enter anyway. */
    if (sandbox->kind != KIND_USER)
        view_add(view, g_get_tmp_dir(), ACCESS_HIDDEN);
    view_add(view, sandbox->libexec, ACCESS_READ);
    for (const char *const *path = spec->readable; path && *path; path++)
        view_add(view, *path, ACCESS_READ);
    view_add(view, spec->folder, ACCESS_WRITE);
}

static G_GNUC_NULL_TERMINATED void add(GPtrArray *command, ...)
{
    va_list words;
    va_start(words, command);
    for (const char *word; (word = va_arg(words, const char *));)
        g_ptr_array_add(command, g_strdup(word));
    va_end(words);
}

static void add_setting(GPtrArray *command, char letter, const char *value)
{
    g_ptr_array_add(command, g_strdup_printf("%c%s", letter, value));
}

static void add_mount(GPtrArray *command, const Rule *rule)
{
    const char *path = rule->path;
    if (rule->access == ACCESS_LINK) {
        g_autofree char *target = g_file_read_link(path, NULL);
        add(command, "--symlink", target ? target : ".", path, NULL);
    } else if (rule->access != ACCESS_HIDDEN) {
        const char *option = rule->access == ACCESS_DEVICE ? "--dev-bind" : "--ro-bind";
        add(command, rule->access == ACCESS_WRITE ? "--bind" : option, path, path, NULL);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add(command, "--tmpfs", path, NULL);
    } else {
        add(command, "--ro-bind", "/dev/null", path, NULL);
    }
}

/* There is no network namespace: seccomp refuses sockets, and making one takes milliseconds. */
static void add_bubblewrap(GPtrArray *command, const View *view)
{
    g_autofree char *bwrap = g_find_program_in_path("bwrap");
    add(command, bwrap ? bwrap : "bwrap", "--unshare-pid", "--as-pid-1", "--die-with-parent",
        "--cap-drop", "ALL", "--proc", "/proc", "--symlink", "/proc/self/fd", "/dev/fd", NULL);
    /* Root may write the kernel's settings without any capability. */
    add(command, "--ro-bind-try", "/proc/sys", "/proc/sys", NULL);
    LIST_EACH (rule, *view)
        add_mount(command, rule);
    LIST_EACH (rule, *view)
        if (rule->access == ACCESS_HIDDEN && g_file_test(rule->path, G_FILE_TEST_IS_DIR))
            add(command, "--remount-ro", rule->path, NULL);
    add(command, "--remount-ro", "/", "--", NULL);
}

/* Landlock can only allow, so a folder with something hidden in it is allowed piece by piece. */
static void allow_around_hidden(GPtrArray *command, const View *view, const char *path, char letter)
{
    bool holds_hidden = false;
    LIST_EACH (rule, *view) {
        if (rule->access == ACCESS_HIDDEN && strcmp(rule->path, path) == 0)
            return;
        holds_hidden |= rule->access == ACCESS_HIDDEN && path_is_within(rule->path, path);
    }
    if (!holds_hidden) {
        add_setting(command, letter, path);
        return;
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        allow_around_hidden(command, view, child, letter);
    }
}

static void add_landlock_settings(GPtrArray *command, const View *view)
{
    static const char letters[ACCESS_LINK + 1] = {[ACCESS_READ] = SETTING_READ,
                                                  [ACCESS_DEVICE] = SETTING_DEVICE,
                                                  [ACCESS_WRITE] = SETTING_WRITE};
    LIST_EACH (rule, *view)
        if (letters[rule->access])
            allow_around_hidden(command, view, rule->path, letters[rule->access]);
}

GPtrArray *launch_command(Sandbox *sandbox, const ProcessSpec *spec)
{
    g_auto(GStrv) environment = confined_environment(spec);
    g_auto(View) view = {0};
    fill_view(&view, sandbox, spec, environment);
    view_simplify(&view, sandbox->kind == KIND_USER ? ACCESS_IMPLIED : ACCESS_HIDDEN);
    g_autofree char *fd_count = g_strdup_printf("%zu", spec->fd_count);

    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    add(command, sandbox->launcher, "supervise", fd_count, spec->folder, NULL);
    if (sandbox->kind == KIND_USER)
        add_acl_settings(command, sandbox, &view);
    add(command, "--", NULL);
    if (sandbox->kind == KIND_BUBBLEWRAP)
        add_bubblewrap(command, &view);
    add(command, sandbox->launcher, "init", fd_count, sandbox_name(sandbox),
        spec->uses_device ? "1" : "0", NULL);
    if (sandbox->kind == KIND_LANDLOCK)
        add_landlock_settings(command, &view);
    if (sandbox->kind == KIND_USER)
        add_user_settings(command, sandbox, &view);
    for (char **variable = environment; *variable; variable++)
        add_setting(command, SETTING_VARIABLE, *variable);
    add(command, "--", NULL);
    for (const char *const *word = spec->argv; *word; word++)
        add(command, *word, NULL);
    g_ptr_array_add(command, NULL);
    return g_steal_pointer(&command);
}
