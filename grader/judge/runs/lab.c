#include "grader/judge/runs/lab.h"

#include "grader/course/places.h"

static char *plugin_path(void)
{
    return g_build_filename(places()->libexec, "clbook-simulator.so", NULL);
}

/* CLBOOK_SIMULATOR names another copy of Oclgrind's driver library, or "none". */
static const char *simulator_driver(void)
{
    const char *chosen = g_getenv("CLBOOK_SIMULATOR");
    return chosen && *chosen ? chosen : OCLGRIND_ICD;
}

bool lab_has_simulator(void)
{
    g_autofree char *plugin = plugin_path();
    return g_file_test(simulator_driver(), G_FILE_TEST_IS_REGULAR) &&
           g_file_test(plugin, G_FILE_TEST_IS_REGULAR);
}

Lab *lab_new(Sandbox *sandbox, const Device *device, GError **error)
{
    char *stage = sandbox_new_folder(sandbox, error);
    if (!stage)
        return NULL;
    Lab *lab = g_new0(Lab, 1);
    *lab = (Lab){.sandbox = sandbox, .device = device, .stage = stage};
    return lab;
}

static void set(GStrvBuilder *environment, const char *name, const char *value)
{
    g_autofree char *setting = g_strconcat(name, "=", value, NULL);
    g_strv_builder_add(environment, setting);
}

static void use_simulator(GStrvBuilder *argv, GStrvBuilder *environment)
{
    g_autofree char *plugin = plugin_path();
    g_strv_builder_add_many(argv, "Oclgrind", "", "0", plugin, NULL);
    /* The first is for ocl-icd, the second for the Khronos loader. */
    set(environment, "OCL_ICD_VENDORS", simulator_driver());
    set(environment, "OCL_ICD_FILENAMES", simulator_driver());
    set(environment, "OCLGRIND_PLUGINS", plugin);
    set(environment, "OCLGRIND_LOG", "/dev/null");
    set(environment, "OCLGRIND_MAX_ERRORS", "0");
    if (g_getenv("OCLGRIND_PCH_DIR"))
        set(environment, "OCLGRIND_PCH_DIR", g_getenv("OCLGRIND_PCH_DIR"));
}

static void use_device(const Device *device, Venue venue, GStrvBuilder *argv,
                       GStrvBuilder *environment)
{
    g_autofree char *twin = g_strdup_printf("%u", device->twin);
    g_strv_builder_add_many(argv, device->platform, device->name, twin, NULL);
    if (device->environment)
        g_strv_builder_addv(environment, (const char **)device->environment);
    /* Otherwise PoCL compiles again for every local size, and hides the host's division by zero. */
    set(environment, "POCL_WORK_GROUP_SPECIALIZATION", venue == VENUE_TIMED ? "1" : "0");
    set(environment, "POCL_SIGFPE_HANDLER", "0");
    /* For one run of each case, vectorising across work-items takes longer than it saves. "cbs",
     * from PoCL 4 on, is another way to turn a group into loops, and is right about early returns.
     */
    const bool uses_cbs = venue == VENUE_CAUTIOUS && g_ascii_strtod(device->driver, NULL) >= 4;
    if (venue != VENUE_TIMED)
        set(environment, "POCL_WORK_GROUP_METHOD", uses_cbs ? "cbs" : "loops");
}

void lab_command(const Device *device, Venue venue, char ***arguments, char ***settings)
{
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_autoptr(GStrvBuilder) environment = g_strv_builder_new();
    g_autofree char *runner =
        g_build_filename(places()->libexec,
                         venue == VENUE_CHECKED ? "clbook-runner-checked" : "clbook-runner", NULL);
    g_strv_builder_add(argv, runner);
    if (venue < VENUE_DEVICE && lab_has_simulator())
        use_simulator(argv, environment);
    else
        use_device(device, venue, argv, environment);
    *arguments = g_strv_builder_end(argv);
    *settings = g_strv_builder_end(environment);
}

Session *lab_new_session(const Lab *lab, char **arguments, char **settings)
{
    const char *readable[] = {lab->stage, places()->toolchain, NULL};
    return session_new(lab->sandbox, (const char **)arguments, readable, (const char **)settings);
}

Session *lab_session(Lab *lab, Venue venue)
{
    if (!lab->sessions[venue]) {
        g_auto(GStrv) arguments = NULL;
        g_auto(GStrv) settings = NULL;
        lab_command(lab->device, venue, &arguments, &settings);
        lab->sessions[venue] = lab_new_session(lab, arguments, settings);
    }
    return lab->sessions[venue];
}

HostBuild *lab_compile(Lab *lab, HostSource source, GError **error)
{
    if (lab->host && host_build_is_of(lab->host, source))
        return lab->host;
    g_clear_pointer(&lab->host, host_build_free);
    return lab->host = host_build_start(lab->sandbox, lab->stage, source, error);
}

void lab_warm(Lab *lab)
{
    g_autoptr(json_t) job = json_pack("{ss ss sf}", "type", "build", "source",
                                      "kernel void warm(global uint *x) { *x = get_global_id(0); }",
                                      "seconds", (double)WARMING_SECONDS);
    for (Venue venue = 0; venue <= VENUE_DEVICE; venue++)
        if (venue != VENUE_SIMULATOR || lab_has_simulator())
            session_warm(lab_session(lab, venue), &job, 1);
}

void lab_free(Lab *lab)
{
    for (Venue venue = 0; venue < VENUE_COUNT; venue++)
        g_clear_pointer(&lab->sessions[venue], session_free);
    g_clear_pointer(&lab->host, host_build_free);
    g_free(lab->stage);
    g_free(lab);
}
