/* Whether each driver library loads and starts. */
#include "grader/doctor/exam.h"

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
static json_t *explain_architecture(Exam *exam, const char *source, const char *library)
{
    Elf64_Ehdr own, its;
    if (!read_elf_header("/proc/self/exe", &own) || !read_elf_header(library, &its) ||
        (own.e_machine == its.e_machine && own.e_ident[EI_CLASS] == its.e_ident[EI_CLASS]))
        return NULL;
    return exam_fault(
        exam, "driver", "wrong-architecture",
        "%s names %s, which has the wrong architecture: it is %d-bit %s, and programs "
        "here are %d-bit %s.",
        source, library, 32 * its.e_ident[EI_CLASS], machine_name(&its), 32 * own.e_ident[EI_CLASS],
        machine_name(&own));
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

static void explain_load_failure(Exam *exam, const char *source, const char *library,
                                 const char *failure)
{
    json_t *line = explain_architecture(exam, source, library);
    g_autofree char *culprit = g_strndup(failure, strcspn(failure, ":"));
    const bool absent = strstr(failure, "No such file") != NULL;
    if (!line && absent && !g_str_equal(culprit, library)) {
        line = exam_fault(exam, "driver", "missing-dependency",
                          "%s is there, but it needs %s, which is missing. Install that library, "
                          "or add its folder to LD_LIBRARY_PATH. This lists all that it needs:",
                          library, culprit);
        exam_repair(line, "ldd %s", library);
        return;
    }
    if (!line && absent)
        line = exam_fault(
            exam, "driver", "missing-library", "%s names %s, which %s.", source, library,
            strchr(library, '/') ? "does not exist" : "is not on the dynamic linker's search path");
    if (!line)
        line = exam_fault(exam, "driver", "bad-library", "%s names %s, which cannot be used: %s.",
                          source, library, failure);
    if (package_row(library))
        exam_repair_by_installing(line, package_row(library));
    else if (strchr(source, '/'))
        exam_repair(line, "%srm %s", exam_sudo(source), source);
}

static void explain_unreadable(Exam *exam, const char *file)
{
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        exam_fault(exam, "driver", "missing-file", "%s is not there, or is a link to nothing.",
                   file);
    else if (access(file, R_OK) != 0)
        exam_repair(exam_fault(exam, "driver", "unreadable-file",
                               "You may not read %s, so the loader skips it.", file),
                    "%schmod a+r %s", exam_sudo(file), file);
    else
        exam_fault(
            exam, "driver", "empty-file",
            "%s names no library. It should be a text file with one line: the driver's path.",
            file);
}

static void explain_no_answer(Exam *exam, const json_t *driver, const json_t *answer)
{
    const char *library = answer_text(driver, "library");
    const char *output = answer_text(answer, "output");
    const bool hung = g_str_equal(answer_text(answer, "ending"), "hung");
    json_t *line = exam_fault(exam, "driver", hung ? "driver-hangs" : "driver-crashes",
                              "%s %s every OpenCL program that loads it: %s%s%s. %s", library,
                              hung ? "hangs" : "ends", answer_text(answer, "failure"),
                              output ? ", after printing: " : "", output ? output : "",
                              strstr(library, "liboclgrind-rt.so")
                                  ? "Oclgrind's driver is liboclgrind-rt-icd.so, not this."
                                  : "After a driver update, a reboot often cures this.");
    if (json_array_size(exam->repaired) == 0)
        exam_repair(line, FIX_COMMAND);
}

static void explain_started(Exam *exam, const json_t *driver, bool registered)
{
    const char *library = answer_text(driver, "library");
    const char *platform = driver_platform(driver);
    const bool works = survey_found_device(driver);
    /* When another driver brings the loader down, nothing is seen, through no fault of this one. */
    const bool crowded_out =
        registered && answer_text(json_object_get(exam->together, "listing"), "failure");
    const bool seen = driver_is_seen(exam, driver) || (works && crowded_out);
    if (seen && works && json_array_size(exam->repaired) > 0 && !driver_is_repaired(exam, driver))
        exam_repair(
            exam_fault(exam, "driver", "old-private-folder",
                       "%s works, but the course's own vendors folder was filled without it.",
                       library),
            FIX_COMMAND);
    else if (seen)
        exam_ok(exam, "driver", "%s: %s", library, platform);
    else if (works)
        explain_hidden(exam, driver);
    if (works || g_strcmp0(platform, "Oclgrind") == 0 || explain_no_device(exam, driver))
        return;
    if (registered && !platform)
        exam_fault(exam, "driver", "no-platform",
                   "%s loads, but offers no platform. Its hardware is absent or out of reach, or "
                   "its kernel module is not loaded or is of another version.",
                   library);
    else if (registered)
        exam_note(exam, "driver", "no-device", "%s finds no hardware that it supports.", platform);
}

static void examine_driver(Exam *exam, const json_t *driver)
{
    const char *source = answer_text(driver, "source");
    const char *library = answer_text(driver, "library");
    const json_t *load = json_object_get(driver, "load");
    const json_t *listing = json_object_get(driver, "listing");
    const json_t *last_answer = listing ? listing : load;
    const bool registered = g_str_equal(answer_text(driver, "place"), "registered");
    if (!listing && g_strcmp0(source, "OCL_ICD_VENDORS") == 0 &&
        exam_found(exam, "bad-vendors-variable"))
        return;
    if (!library)
        explain_unreadable(exam, source);
    else if (answer_text(last_answer, "ending") && registered)
        explain_no_answer(exam, driver, last_answer);
    else if (answer_text(load, "failure"))
        explain_load_failure(exam, source, library, answer_text(load, "failure"));
    else
        explain_started(exam, driver, registered);
}

void examine_drivers(Exam *exam)
{
    for (size_t i = 0; i < json_array_size(exam->drivers); i++)
        examine_driver(exam, json_array_get(exam->drivers, i));
    const char *failure = answer_text(json_object_get(exam->together, "listing"), "failure");
    if (failure && !exam_found(exam, "driver-hangs") && !exam_found(exam, "driver-crashes"))
        exam_repair(exam_fault(exam, "driver", "drivers-clash",
                               "Each driver starts alone, but not a program that loads them all: "
                               "%s. Two of them probably bring different versions of LLVM.",
                               failure),
                    FIX_COMMAND);
}
