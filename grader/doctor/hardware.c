/* The GPUs themselves: whether this user can reach them, and whether each has a driver. */
#include "grader/doctor/internal.h"

#include <errno.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *pci_id;
    const char *name;
    const char *row;   /* of scripts/setup.d/packages */
    const char *nodes; /* a pattern */
    const char *docker_option;
} Maker;

static const Maker makers[] = {
    {"0x10de", "NVIDIA", "nvidia", "/dev/nvidia[0-9]*", "--gpus=all"},
    {"0x1002", "AMD", "amd", "/dev/{kfd,dri/renderD*}", "--device=/dev/kfd --device=/dev/dri"},
    {"0x8086", "Intel", "intel", "/dev/dri/renderD*", "--device=/dev/dri"},
};

static void explain_refusal(Doctor *doctor, const char *node)
{
    struct stat file = {0};
    stat(node, &file);
    const struct group *group = getgrgid(file.st_gid);
    g_autofree char *name = group ? g_strdup(group->gr_name) : g_strdup_printf("%u", file.st_gid);
    const bool group_may = (file.st_mode & S_IRWXG) >= (S_IRGRP | S_IWGRP) && file.st_gid != 0;
    const bool joined =
        group && g_strv_contains((const char *const *)group->gr_mem, g_get_user_name());
    Step *step =
        add_fault(doctor, "hardware", "node-permission",
                  "You may not open %s (group %s, mode %03o). %s", node, name, file.st_mode & 0777,
                  !group_may               ? "Only root may, so its udev rule is probably missing."
                  : machine_is_container() ? "Start the container with that group."
                  : joined                 ? "You have joined that group, but must log in again."
                                           : "Join that group, then log in again.");
    g_autofree char *number = g_strdup_printf("%u", file.st_gid);
    if (!group_may)
        suggest(step, "sudo chgrp render %s && sudo chmod g+rw %s", node, node);
    else if (machine_is_container())
        suggest(step, "docker run --group-add %s ...", number);
    else if (joined)
        suggest(step, "newgrp %s", name);
    else
        suggest(step, "sudo usermod -aG %s %s", name, g_get_user_name());
}

static void examine_nodes(Doctor *doctor, char **nodes)
{
    g_autoptr(GString) open = g_string_new(NULL);
    for (char **node = nodes; *node; node++) {
        g_auto(ProbeAnswer) answer = probe_ask(&doctor->paths, "open", *node);
        if (!answer.failure)
            g_string_append_printf(open, "%s%s", open->len ? ", " : "", *node);
        else if (answer.error_number == EACCES)
            explain_refusal(doctor, *node);
        else
            add_note(doctor, "hardware", "node-unusable",
                     "%s does not open: %s. Containers and job schedulers block the GPUs that "
                     "they did not grant.",
                     *node, answer.failure);
    }
    if (open->len > 0)
        add_ok(doctor, "hardware", "%s", open->str);
}

static bool is_installed(const Maker *maker)
{
    g_auto(GStrv) cards = machine_glob("/sys/bus/pci/devices/*");
    for (char **card = cards; *card; card++) {
        g_autofree char *class_file = g_build_filename(*card, "class", NULL);
        g_autofree char *vendor_file = g_build_filename(*card, "vendor", NULL);
        g_autofree char *class = machine_text(class_file);
        g_autofree char *vendor = machine_text(vendor_file);
        if (g_str_has_prefix(class, "0x03") && g_str_equal(vendor, maker->pci_id))
            return true;
    }
    return false;
}

static bool has_driver(const Doctor *doctor, const Maker *maker)
{
    LIST_EACH (driver, doctor->drivers)
        LIST_EACH (device, driver->listing.devices)
            if (device_is_gpu(&device->info) && g_str_equal(device->vendor, maker->pci_id))
                return true;
    return false;
}

static void examine_maker(Doctor *doctor, const Maker *maker)
{
    g_auto(GStrv) nodes = machine_glob(maker->nodes);
    const bool nvidia = maker == makers;
    if (!(is_installed(maker) || (nvidia && nodes[0])) || has_driver(doctor, maker) ||
        (nodes[0] && (has_cause(doctor, "node-permission") || has_cause(doctor, "devices-hidden"))))
        return;
    if (machine_is_container() && (!nodes[0] || nvidia)) {
        Step *step = add_note(doctor, "hardware", "container",
                              "The host has an %s GPU, but this container was not given %s.",
                              maker->name, nodes[0] ? "its OpenCL driver" : "it");
        list_add(step->repair,
                 g_strdup_printf("docker run %s%s ...", maker->docker_option,
                                 nvidia ? " -e NVIDIA_DRIVER_CAPABILITIES=compute,utility" : ""));
        return;
    }
    suggest_installing(add_note(doctor, "hardware", "gpu-without-driver",
                                "There is an %s GPU, but no OpenCL driver offers it%s. See "
                                "\"GPU drivers\" in docs/install.md.",
                                maker->name,
                                nodes[0] ? "" : ", and its kernel module is not loaded"),
                       maker->row);
}

void examine_hardware(Doctor *doctor)
{
    const size_t before = doctor->report.steps.count;
    g_auto(GStrv) nodes = machine_gpu_nodes();
    examine_nodes(doctor, nodes);
    bool any_gpu = false;
    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++) {
        any_gpu |= has_driver(doctor, &makers[i]);
        if (!machine_is_wsl())
            examine_maker(doctor, &makers[i]);
    }
    if (machine_is_wsl() && !any_gpu)
        add_note(doctor, "hardware", "wsl",
                 "This is WSL, where NVIDIA offers CUDA but no OpenCL. PoCL runs the whole course "
                 "on the CPU; an Intel GPU works through Intel's own driver.");
    if (doctor->report.steps.count == before && !any_gpu)
        add_ok(doctor, "hardware", "no GPU; the whole course runs on a CPU");
}
