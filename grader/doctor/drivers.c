/* Whether each driver library loads and starts. */
#include "grader/doctor/internal.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *machine_name(const Elf64_Ehdr *header)
{
    switch (header->e_machine) {
    case EM_386:
    case EM_X86_64:
        return "x86";
    case EM_ARM:
    case EM_AARCH64:
        return "Arm";
    default:
        return "code of another processor";
    }
}

/* The members that are read here lie alike in 32-bit and 64-bit files. */
static bool read_elf_header(const char *path, Elf64_Ehdr *header)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    const bool read = file && fread(header, sizeof *header, 1, file) == 1;
    if (file)
        fclose(file);
    return read && memcmp(header->e_ident, ELFMAG, SELFMAG) == 0;
}

/* The dynamic linker says "No such file" of a library for another processor. */
static Step *explain_architecture(Doctor *doctor, const char *source, const char *library)
{
    Elf64_Ehdr own, its;
    if (!read_elf_header("/proc/self/exe", &own) || !read_elf_header(library, &its) ||
        (own.e_machine == its.e_machine && own.e_ident[EI_CLASS] == its.e_ident[EI_CLASS]))
        return NULL;
    return add_fault(doctor, "driver", "wrong-architecture",
                     "%s names %s, which has the wrong architecture: it is %d-bit %s, and programs "
                     "here are %d-bit %s.",
                     source, library, 32 * its.e_ident[EI_CLASS], machine_name(&its),
                     32 * own.e_ident[EI_CLASS], machine_name(&own));
}

static const char *package_row(const char *library)
{
    static const char *const rows[][2] = {{"pocl", "pocl"},    {"nvidia", "nvidia"},
                                          {"amdocl", "amd"},   {"igdrcl", "intel"},
                                          {"Rusticl", "mesa"}, {"MesaOpenCL", "mesa"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (strstr(library, rows[i][0]))
            return rows[i][1];
    return NULL;
}

static void explain_load_failure(Doctor *doctor, const char *source, const char *library,
                                 const char *failure)
{
    Step *step = explain_architecture(doctor, source, library);
    g_autofree char *culprit = g_strndup(failure, strcspn(failure, ":"));
    const bool absent = strstr(failure, "No such file") != NULL;
    if (!step && absent && !g_str_equal(culprit, library)) {
        step = add_fault(doctor, "driver", "missing-dependency",
                         "%s is there, but it needs %s, which is missing. Install that library, "
                         "or add its folder to LD_LIBRARY_PATH. This lists all that it needs:",
                         library, culprit);
        suggest(step, "ldd %s", library);
        return;
    }
    if (!step && absent)
        step = add_fault(
            doctor, "driver", "missing-library", "%s names %s, which %s.", source, library,
            strchr(library, '/') ? "does not exist" : "is not on the dynamic linker's search path");
    if (!step)
        step = add_fault(doctor, "driver", "bad-library", "%s names %s, which cannot be used: %s.",
                         source, library, failure);
    if (package_row(library))
        suggest_installing(step, package_row(library));
    else if (strchr(source, '/'))
        suggest(step, "%srm %s", sudo_for(source), source);
}

static void explain_unreadable(Doctor *doctor, const char *file)
{
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        add_fault(doctor, "driver", "missing-file", "%s is not there, or is a link to nothing.",
                  file);
    else if (access(file, R_OK) != 0)
        suggest(add_fault(doctor, "driver", "unreadable-file",
                          "You may not read %s, so the loader skips it.", file),
                "%schmod a+r %s", sudo_for(file), file);
    else
        add_fault(doctor, "driver", "empty-file",
                  "%s names no library. It should be a text file with one line: the driver's path.",
                  file);
}

static void explain_no_answer(Doctor *doctor, const Driver *driver, const ProbeAnswer *answer)
{
    const char *library = driver->library;
    const char *output = answer->output;
    const bool hung = answer->ending == PROBE_HUNG;
    Step *step = add_fault(doctor, "driver", hung ? "driver-hangs" : "driver-crashes",
                           "%s %s every OpenCL program that loads it: %s%s%s. %s", library,
                           hung ? "hangs" : "ends", answer->failure,
                           output ? ", after printing: " : "", output ? output : "",
                           strstr(library, "liboclgrind-rt.so")
                               ? "Oclgrind's driver is liboclgrind-rt-icd.so, not this."
                               : "After a driver update, a reboot often cures this.");
    if (doctor->repaired.count == 0)
        suggest(step, FIX_COMMAND);
}

static void explain_started(Doctor *doctor, const Driver *driver, bool registered)
{
    const char *library = driver->library;
    const char *platform = driver_platform(driver);
    const bool works = driver_works(driver);
    /* When another driver brings the loader down, nothing is seen, through no fault of this one. */
    const bool crowded_out = registered && doctor->together.failure;
    const bool seen = driver_is_seen(doctor, driver) || (works && crowded_out);
    if (seen && works && doctor->repaired.count > 0 && !driver_is_repaired(doctor, driver))
        suggest(add_fault(doctor, "driver", "old-private-folder",
                          "%s works, but the course's own vendors folder was filled without it.",
                          library),
                FIX_COMMAND);
    else if (seen)
        add_ok(doctor, "driver", "%s: %s", library, platform);
    else if (works)
        explain_skipped(doctor, driver);
    if (works || g_strcmp0(platform, SIMULATOR_PLATFORM) == 0 || explain_no_device(doctor, driver))
        return;
    if (registered && !platform)
        add_fault(doctor, "driver", "no-platform",
                  "%s loads, but offers no platform. Its hardware is absent or out of reach, or "
                  "its kernel module is not loaded or is of another version.",
                  library);
    else if (registered)
        add_note(doctor, "driver", "no-device", "%s finds no hardware that it supports.", platform);
}

static void examine_driver(Doctor *doctor, const Driver *driver)
{
    const char *source = driver->source;
    const char *library = driver->library;
    const ProbeAnswer *last_answer = driver_loads(driver) ? &driver->listing : &driver->load;
    const bool registered = driver->origin == ORIGIN_REGISTERED;
    if (!driver_loads(driver) && g_strcmp0(source, "OCL_ICD_VENDORS") == 0 &&
        has_cause(doctor, "bad-vendors-variable"))
        return;
    if (!library)
        explain_unreadable(doctor, source);
    else if (last_answer->ending != PROBE_ANSWERED && registered)
        explain_no_answer(doctor, driver, last_answer);
    else if (driver->load.failure)
        explain_load_failure(doctor, source, library, driver->load.failure);
    else
        explain_started(doctor, driver, registered);
}

void examine_drivers(Doctor *doctor)
{
    LIST_EACH (driver, doctor->drivers)
        examine_driver(doctor, driver);
    const char *failure = doctor->together.failure;
    if (failure && !has_cause(doctor, "driver-hangs") && !has_cause(doctor, "driver-crashes"))
        suggest(add_fault(doctor, "driver", "drivers-clash",
                          "Each driver starts alone, but not a program that loads them all: "
                          "%s. Two of them probably bring different versions of LLVM.",
                          failure),
                FIX_COMMAND);
}
