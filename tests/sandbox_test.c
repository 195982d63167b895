/* Each guard on each kind of sandbox, against files and listeners that the test makes. */
#include "grader/course/places.h"
#include "grader/sandbox/sandbox.h"
#include "tests/support/harness.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
enum { PATIENCE = 60 };

/* The kinds that work on this machine. The first `confining_count` confine. */
static const char *kinds[4];
static int kind_count, confining_count;

static Sandbox *sandbox;
static char *course, *subject, *folder;

static char *in_course(const char *name)
{
    return g_build_filename(course, name, NULL);
}

static void outside(const char *script)
{
    int status = -1;
    g_spawn_sync(course, (char **)LIST("/bin/sh", "-ec", script), NULL, 0, NULL, NULL, NULL, NULL,
                 &status, NULL);
    ck_assert_msg(status == 0, "failed: %s", script);
}

static void open_sandbox(int kind)
{
    g_setenv("CLBOOK_SANDBOX", kinds[kind], TRUE);
    g_autoptr(GError) error = NULL;
    g_autofree char *inner = in_course("open/closed");
    sandbox = sandbox_new(places()->libexec, LIST(course, inner), &error);
    ck_assert_msg(sandbox, "%s", error ? error->message : "");
    ck_assert_str_eq(sandbox_name(sandbox), kinds[kind]);
    folder = sandbox_new_folder(sandbox, NULL);
}

static void set_up(void)
{
    course = test_folder("a course");
    subject = g_build_filename(places()->build, "tests", "sandbox-subject", NULL);
    outside("umask 022; chmod 755 .; mkdir -p open/closed; ln -s open shortcut;"
            "echo 7 | tee solution open/closed/solution >open/given");
}

static void tear_down(void)
{
    sandbox_free(sandbox);
}

static Process *start(ProcessSpec spec)
{
    g_autofree char *open = in_course("shortcut");
    const char *const *usual = LIST(subject, open);
    g_autofree char *variable = g_strconcat("COURSE=", course, NULL);
    const char *const *usual_environment = LIST(variable);
    spec.folder = spec.folder ? spec.folder : folder;
    spec.readable = spec.readable ? spec.readable : usual;
    spec.environment = spec.environment ? spec.environment : usual_environment;
    Process *process = process_start(sandbox, &spec, NULL);
    ck_assert_ptr_nonnull(process);
    return process;
}

static void expect(ProcessSpec spec, bool success, const char *text)
{
    g_autoptr(Process) process = start(spec);
    const ProcessEvent event = process_wait(process, -1, PATIENCE);
    g_autoptr(GString) output = process_take_output(process);
    ck_assert_msg(event == PROCESS_EXITED && (process_exit_code(process) == 0) == success &&
                      (!text || g_str_equal(output->str, text)),
                  "%s: `%s` gave event %d, code %d and: %.900s", sandbox_name(sandbox),
                  g_strjoinv(" ", (char **)spec.argv), event, process_exit_code(process),
                  output->str);
}

static ProcessSpec shell(const char *script)
{
    static const char *argv[] = {"sh", "-ec", NULL, NULL};
    argv[2] = script;
    return (ProcessSpec){.argv = argv};
}

START_TEST(tells_how_a_program_ended)
{
    open_sandbox(_i);
    g_autoptr(Process) exits = start(shell("echo out; echo err >&2; exit 139"));
    g_autoptr(Process) crashes = start(shell("ulimit -c unlimited || :; kill -SEGV $$"));
    g_autoptr(Process) missing = start((ProcessSpec){.argv = LIST("/no/such/program")});
    g_autoptr(Process) hangs = start(shell("while :; do :; done"));
    ck_assert_int_eq(process_wait(hangs, -1, 0.05), PROCESS_OUT_OF_TIME);
    ck_assert_int_eq(process_wait(hangs, -1, PATIENCE), PROCESS_OUT_OF_TIME);
    ck_assert_int_eq(process_wait(exits, -1, PATIENCE), PROCESS_EXITED);
    ck_assert_int_eq(process_exit_code(exits), 139);
    ck_assert_str_eq(process_take_output(exits)->str, "out\nerr\n");
    ck_assert_str_eq(process_take_output(exits)->str, "");
    ck_assert_int_eq(process_wait(crashes, -1, PATIENCE), PROCESS_SIGNALLED);
    ck_assert_int_eq(process_signal(crashes), SIGSEGV);
    ck_assert_int_eq(process_wait(missing, -1, PATIENCE), PROCESS_NOT_STARTED);
    expect(shell("ls -A"), true, "");
}

START_TEST(passes_descriptors_and_known_variables_only)
{
    open_sandbox(_i);
    int line[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, line), 0);
    g_setenv("CLBOOK_SEED", "81723", TRUE);
    ProcessSpec spec = shell("head -c 3000000 /dev/zero; echo >&3; read -r code <&3; exit $code");
    spec.fds = &line[1];
    spec.fd_count = 1;
    g_autoptr(Process) process = start(spec);
    ck_assert_int_eq(process_wait(process, line[0], PATIENCE), PROCESS_READABLE);
    ck_assert_int_eq(process_take_output(process)->len, 1 << 20);
    dprintf(line[0], "5\n");
    ck_assert_int_eq(process_wait(process, -1, PATIENCE), PROCESS_EXITED);
    ck_assert_int_eq(process_exit_code(process), 5);
    expect(shell("echo \"$CLBOOK_SEED\"; cat; ls /proc/$$/fd; test \"$HOME\" = \"$PWD\""), true,
           "\n0\n1\n2\n");
}

START_TEST(runs_the_tools_of_the_course)
{
    open_sandbox(_i);
    expect(shell("echo 'int main(int n, char **v) { int a[1]; return a[n]; }' >a.c;"
                 "cc -g -fsanitize=address a.c; nm a.out | grep -c 'T main'"),
           true, "1\n");
    expect(shell("./a.out 2>&1 | grep -c 'SUMMARY.*stack-buffer-overflow.*a.c:1'"), true, "1\n");
    const char *source = "__kernel void answer(__global int *out) { *out = 6 * 7; }";
    expect((ProcessSpec){.argv = LIST(subject, "kernel", source), .uses_device = true}, true,
           "42\n");
    expect((ProcessSpec){.argv = LIST(subject, "name", "worker"), .uses_device = true}, true, "");
}

START_TEST(reads_only_what_it_is_given)
{
    open_sandbox(_i);
    expect(shell("cat \"$COURSE/shortcut/given\" \"$COURSE/open/given\""), true, "7\n7\n");
    expect(shell("cat \"$COURSE/solution\""), false, NULL);
    expect(shell("cat \"$COURSE/open/closed/solution\""), false, NULL);
    expect(shell("ln -s \"$COURSE/solution\" soft; cat soft"), false, NULL);
    expect(shell("ln \"$COURSE/solution\" hard; cat hard"), false, NULL);
    expect(shell("echo \"#include \\\"$COURSE/open/given\\\"\" | cpp -P"), true, "7\n");
    expect(shell("echo \"#include \\\"$COURSE/solution\\\"\" | cpp -P"), false, NULL);
    g_autofree char *through_grader = g_strdup_printf("cat /proc/%d/environ", getpid());
    expect(shell(through_grader), false, NULL);
}

START_TEST(finds_a_toolchain_inside_the_hidden_course)
{
    outside("umask 022; mkdir -p env/conda-meta env/bin env/lib; echo 8 >env/lib/part;"
            "echo 'cat \"${0%/*}/../lib/part\"' >env/bin/tool; chmod +x env/bin/tool");
    g_setenv("PATH", g_strconcat(course, "/env/bin:", course, ":", g_getenv("PATH"), NULL), TRUE);
    g_setenv("LD_LIBRARY_PATH", course, TRUE);
    open_sandbox(_i);
    expect(shell("tool"), true, "8\n");
    expect(shell("cat \"$COURSE/solution\""), false, NULL);
}

START_TEST(keeps_scratch_folders_apart)
{
    open_sandbox(_i);
    expect(shell("umask 077; echo mine >work"), true, "");
    g_autofree char *reading = g_strdup_printf("cat '%s/work'", folder);
    g_autofree char *writing = g_strdup_printf("echo >'%s/work'", folder);
    ProcessSpec other = shell(reading);
    other.folder = sandbox_new_folder(sandbox, NULL);
    expect(other, false, NULL);
    other.readable = LIST(folder);
    expect(other, true, "mine\n");
    other.argv = shell(writing).argv;
    expect(other, false, NULL);
}

START_TEST(changes_nothing_outside_its_folder)
{
    open_sandbox(_i);
    const char *list = "ls -lRn --time-style=full-iso . open/given";
    g_autofree char *before = g_strdup_printf("%s >\"$PWD.list\"", list);
    outside(before);
    expect(shell("set +e; cd \"$COURSE\"; for f in open/given solution; do echo x >>$f;"
                 "chmod 600 $f; touch $f; truncate -s 0 $f; mv $f $f.old; rm -f $f; done;"
                 "mkdir new open/new; touch \"${COURSE%/*}.new\"; :"),
           true, NULL);
    g_clear_pointer(&sandbox, sandbox_free);
    g_autofree char *after = g_strdup_printf(
        "%s | diff - \"$PWD.list\"; rm \"$PWD.list\"; test ! -e \"${PWD%%/*}.new\"", list);
    outside(after);
}

static char *listen_on_loopback(int type)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int fd = socket(AF_INET, type, 0);
    ck_assert_int_eq(bind(fd, (void *)&address, size), 0);
    listen(fd, 4);
    getsockname(fd, (void *)&address, &size);
    return g_strdup_printf("%d", ntohs(address.sin_port));
}

static char *listen_in_course(void)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "%s/open/socket", course);
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    ck_assert_int_eq(bind(fd, (void *)&address, sizeof address), 0);
    listen(fd, 4);
    chmod(address.sun_path, 0777);
    return g_strdup(address.sun_path);
}

START_TEST(reaches_no_listener)
{
    open_sandbox(_i);
    const char *targets[][2] = {{"tcp", listen_on_loopback(SOCK_STREAM)},
                                {"udp", listen_on_loopback(SOCK_DGRAM)},
                                {"local", listen_in_course()}};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        const char *const *argv = LIST(subject, targets[i][0], targets[i][1]);
        outside(g_strdup_printf("'%s' %s '%s'", argv[0], argv[1], argv[2]));
        expect((ProcessSpec){.argv = argv}, false, "");
        expect((ProcessSpec){.argv = argv, .uses_device = true}, false, "");
    }
}

START_TEST(cannot_signal_the_grader)
{
    open_sandbox(_i);
    expect(shell(g_strdup_printf("kill -0 %d", getpid())), false, NULL);
}

static void expect_excess(const char *what, ProcessEvent event)
{
    const ProcessSpec spec = {.argv = LIST(subject, "exceed", what),
                              .folder = sandbox_new_folder(sandbox, NULL)};
    g_autoptr(Process) process = start(spec);
    const ProcessEvent got = process_wait(process, -1, PATIENCE);
    ck_assert_msg(got == event, "%s: too much %s gave event %d", sandbox_name(sandbox), what, got);
}

START_TEST(stops_each_excess)
{
    open_sandbox(_i);
    expect_excess("processes", PROCESS_TOO_MANY_TASKS);
    expect_excess("threads", PROCESS_TOO_MANY_TASKS);
    expect_excess("output", PROCESS_TOO_MUCH_OUTPUT);
    expect_excess("memory", PROCESS_TOO_MUCH_MEMORY);
    expect_excess("disk", PROCESS_TOO_MUCH_DISK);
    expect_excess("nameless", PROCESS_TOO_MUCH_DISK);
}

static void start_orphan(const char *then, int fd)
{
    start((ProcessSpec){.argv = LIST(subject, "orphan", then), .fds = &fd, .fd_count = 1});
}

/* The pipe ends only when every process that held it has gone. */
static void await_end(int fd)
{
    char byte;
    while (poll(&(struct pollfd){fd, POLLIN, 0}, 1, PATIENCE * 500) == 1)
        if (read(fd, &byte, 1) == 0)
            return;
    ck_abort_msg("a process outlived its run");
}

START_TEST(leaves_no_orphan_even_when_not_waited_for)
{
    open_sandbox(_i);
    int life[2];
    ck_assert_int_eq(pipe(life), 0);
    start_orphan("exit", life[1]);
    close(life[1]);
    await_end(life[0]);
    g_autoptr(Process) locker = start(shell("mkdir -p a/b; chmod 0 a"));
    process_wait(locker, -1, PATIENCE);
    g_clear_pointer(&sandbox, sandbox_free);
    ck_assert(!g_file_test(folder, G_FILE_TEST_EXISTS));
}

START_TEST(leaves_nothing_when_the_grader_is_killed)
{
    int life[2], news[2];
    ck_assert(pipe(life) == 0 && pipe(news) == 0);
    const pid_t grader = fork();
    if (grader == 0) {
        setpgid(0, 0);
        signal(SIGINT, SIG_DFL);
        open_sandbox(_i / 2);
        dprintf(news[1], "%s", folder);
        start_orphan("stay", life[1]);
        pause();
    }
    close(life[1]);
    char path[PATH_MAX] = "", byte;
    ck_assert(read(news[0], path, sizeof path - 1) > 0 && read(life[0], &byte, 1) == 1);
    kill(-grader, _i % 2 ? SIGKILL : SIGINT);
    waitpid(grader, NULL, 0);
    await_end(life[0]);
    g_autofree char *root = g_path_get_dirname(path);
    while (g_file_test(root, G_FILE_TEST_EXISTS))
        g_usleep(1000);
    ck_assert_int_lt(getxattr(course, "system.posix_acl_access", NULL, 0), 0);
}

START_TEST(refuses_an_unknown_kind)
{
    g_setenv("CLBOOK_SANDBOX", "jail", TRUE);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sandbox_new(places()->libexec, NULL, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "bubblewrap, landlock, user or limits"));
}

static void find_kinds(void)
{
    for (const char *const *name = LIST("bubblewrap", "landlock", "user", "limits"); *name;
         name++) {
        g_setenv("CLBOOK_SANDBOX", *name, TRUE);
        g_autoptr(GError) error = NULL;
        g_autoptr(Sandbox) trial = sandbox_new(places()->libexec, NULL, &error);
        const bool confines = !g_str_equal(*name, "limits");
        if (trial || !confines)
            kinds[kind_count++] = *name;
        else
            printf("Not tested here: %s\n", error->message);
        confining_count += trial && confines;
    }
}

Suite *test_suite(void)
{
    find_kinds();
    TCase *guards = tcase_create("guards");
    tcase_add_checked_fixture(guards, set_up, tear_down);
    tcase_set_timeout(guards, 2 * PATIENCE);
    tcase_add_loop_test(guards, tells_how_a_program_ended, 0, kind_count);
    tcase_add_loop_test(guards, passes_descriptors_and_known_variables_only, 0, kind_count);
    tcase_add_loop_test(guards, runs_the_tools_of_the_course, 0, kind_count);
    tcase_add_loop_test(guards, stops_each_excess, 0, kind_count);
    tcase_add_loop_test(guards, leaves_no_orphan_even_when_not_waited_for, 0, kind_count);
    tcase_add_loop_test(guards, leaves_nothing_when_the_grader_is_killed, 0, 2 * kind_count);
    tcase_add_loop_test(guards, reads_only_what_it_is_given, 0, confining_count);
    tcase_add_loop_test(guards, finds_a_toolchain_inside_the_hidden_course, 0, confining_count);
    tcase_add_loop_test(guards, keeps_scratch_folders_apart, 0, confining_count);
    tcase_add_loop_test(guards, changes_nothing_outside_its_folder, 0, confining_count);
    tcase_add_loop_test(guards, reaches_no_listener, 0, confining_count);
    tcase_add_loop_test(guards, cannot_signal_the_grader, 0, confining_count);
    tcase_add_test(guards, refuses_an_unknown_kind);
    Suite *suite = suite_create("sandbox");
    suite_add_tcase(suite, guards);
    return suite;
}
