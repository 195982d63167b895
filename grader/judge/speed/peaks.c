#include "grader/judge/speed/speed.h"

#include "grader/course/places.h"

enum { GROUP = 256, TURNS = 256, CHAINS = 6, LANES = 16 };

/* Six independent chains of 16 floats fill a CPU's pipelines and still fit in its registers. Memory
 * is read in several streams, since a CPU needs them to keep enough fetches in flight. */
static char source[] =
    "__kernel void arithmetic(__global float *never, float scale, uint turns)\n"
    "{\n"
    "    float16 a = (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);\n"
    "    a += (float)get_global_id(0);\n"
    "    float16 b = a + 1, c = a + 2, d = a + 3, e = a + 4, f = a + 5;\n"
    "    for (uint i = 0; i < turns; i += 2) {\n"
    "#define TURN(x) x = (x * scale + scale) * scale + scale\n"
    "        TURN(a); TURN(b); TURN(c); TURN(d); TURN(e); TURN(f);\n"
    "    }\n"
    "    if (any(a + b + c + d + e + f < 0))\n"
    "        *never = 0;\n"
    "}\n"
    "__kernel void memory(__global uint4 *words)\n"
    "{\n"
    "    const size_t i = get_global_id(0), n = get_global_size(0);\n"
    "    words[i] += words[i + n] + words[i + 2 * n] + words[i + 3 * n];\n"
    "}\n";

static void make_arithmetic(Case *test)
{
    case_scratch(test, "never", FLOAT, LIST(1));
    case_scalar(test, "scale", FLOAT, 0.5);
    case_scalar(test, "turns", UINT, TURNS);
    case_launch(test, "arithmetic", "never scale turns", (Launch){{test->shape.x}, {GROUP}, true});
}

static double operations(Shape shape)
{
    return 2.0 * TURNS * CHAINS * LANES * (double)shape.x;
}

static void make_memory(Case *test)
{
    const size_t words = test->shape.x / sizeof(guint32);
    case_scratch(test, "words", UINT, LIST(words));
    case_launch(test, "memory", "words", (Launch){{words / 16}, {GROUP}, true});
}

/* All of it is read, and a quarter is written. */
static double bytes(Shape shape)
{
    return 1.25 * (double)shape.x;
}

static double measure(RunnerPool *runners, Resource resource)
{
    const ExerciseSuite tests[] = {
        [RESOURCE_ARITHMETIC] = {.make_case = make_arithmetic,
                                 .speed = {resource, operations,
                                           SHAPES({.x = 1 << 12}, {.x = 1 << 14}, {.x = 1 << 16},
                                                  {.x = 1 << 18}, {.x = 1 << 20}, {.x = 1 << 23})}},
        /* Even the first must be too large for a small device's caches. */
        [RESOURCE_MEMORY] = {.make_case = make_memory,
                             .speed = {resource, bytes,
                                       SHAPES({.x = 64 << 20}, {.x = 120 << 20},
                                              {.x = 256 << 20})}},
    };
    const Submission kernel = {.files[PART_KERNEL] = {.state = FILE_GIVEN, .text = source}};
    Executable executable = {
        .suite = &tests[resource], .submission = &kernel, .solution = &kernel, .runners = runners};
    const Timing timing = stopwatch_time(&executable, 1, 0);
    g_free(timing.label);
    return timing.rates[0];
}

typedef struct {
    char *device;
    double rates[2]; /* by Resource */
} Peaks;
typedef struct {
    LIST_OF(Peaks) devices;
} KeptPeaks;
SCHEMA(peaks_schema, Peaks, FIELD(device), ARRAY_FIELD(rates));
SCHEMA(kept_peaks_schema, KeptPeaks, LIST_FIELD(devices, peaks_schema));

static Peaks *peaks_of(KeptPeaks *kept, const Device *device)
{
    g_autofree char *name =
        g_strdup_printf("%s, %s %s", device->info.name, device->info.platform, device->driver);
    LIST_EACH (peaks, kept->devices)
        if (g_str_equal(peaks->device, name))
            return peaks;
    return list_add(kept->devices, {.device = g_steal_pointer(&name)});
}

double device_peak(RunnerPool *runners, Resource resource, double seen)
{
    KeptPeaks kept;
    state_load("peaks.json", &kept_peaks_schema, &kept);
    double *rate = &peaks_of(&kept, runners->device)->rates[resource];
    if (*rate <= seen) {
        *rate = fmax(measure(runners, resource), *rate);
        /* If it cannot be kept, it is measured again next time. */
        state_save("peaks.json", &kept_peaks_schema, &kept, NULL);
    }
    const double peak = *rate;
    schema_clear(&kept_peaks_schema, &kept);
    return peak;
}
