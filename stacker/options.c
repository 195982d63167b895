#include "stacker/options.h"

#include "stacker/output.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static const char *const METHODS[] = {"mean", "max", "median", "sigma", NULL};

/* The options that need more than GLib's own parsing. */
typedef struct {
    char *method, *mosaic, *memory, *best, *sigmas;
} Words;

const char *options_method_name(StackMethod method)
{
    return METHODS[method];
}

static int find_word(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(words[i], word) == 0)
            return i;
    return -1;
}

/* NaN unless the text is a number, followed by nothing or by `unit`. */
static double parse_number(const char *text, const char *unit)
{
    char *end;
    const double number = g_ascii_strtod(text, &end);
    return end != text && (!*end || g_ascii_strcasecmp(end, unit) == 0) ? number : NAN;
}

static double parse_bytes(const char *text)
{
    static const char *const units[] = {"M", "MB", "MiB", "G", "GB", "GiB"};
    double bytes = NAN;
    for (size_t i = 0; isnan(bytes) && i < G_N_ELEMENTS(units); i++)
        bytes = ldexp(parse_number(text, units[i]), units[i][0] == 'M' ? 20 : 30);
    return isnan(parse_number(text, "")) ? bytes : NAN; /* a bare number could be anything */
}

/* A quarter of the machine's memory, or half of a container's. */
static size_t default_memory(void)
{
    const size_t quarter = (size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 4;
    g_autofree char *text = NULL;
    g_file_get_contents("/sys/fs/cgroup/memory.max", &text, NULL, NULL);
    const size_t limit = text ? g_ascii_strtoull(text, NULL, 10) : 0;
    return limit ? MIN(quarter, limit / 2) : quarter;
}

static bool read_words(Options *options, const Words *words, RtError *error)
{
    const int method = words->method ? find_word(METHODS, words->method) : STACK_MEAN;
    options->mosaic = words->mosaic ? mosaic_from_name(words->mosaic) : MOSAIC_NONE;
    const double memory = words->memory ? parse_bytes(words->memory) : (double)default_memory();
    options->best_percent = words->best ? parse_number(words->best, "%") : 100;
    options->sigmas = words->sigmas ? parse_number(words->sigmas, "") : 3;
    if (method < 0)
        return rt_fail(error, "--method is mean, max, median or sigma, not \"%s\"", words->method);
    if (words->mosaic && !options->mosaic)
        return rt_fail(error, "--bayer is RGGB, GRBG, GBRG or BGGR, not \"%s\"", words->mosaic);
    if (!(memory > 0 && memory < 1e15))
        return rt_fail(error, "--memory is a size such as 512M or 4G, not \"%s\"", words->memory);
    if (!(options->best_percent > 0 && options->best_percent <= 100))
        return rt_fail(error, "--best is a percentage above 0 and up to 100, not \"%s\"",
                       words->best);
    if (!(options->sigmas >= 1 && options->sigmas <= 100))
        return rt_fail(error, "--sigmas is a number from 1 to 100, not \"%s\"", words->sigmas);
    if (words->sigmas && method != STACK_SIGMA)
        return rt_fail(error, "--sigmas needs --method sigma");
    options->method = method;
    options->memory = (size_t)memory;
    options->is_memory_chosen = words->memory != NULL;
    return true;
}

static bool check_files(Options *options, RtError *error)
{
    if (!options->inputs)
        return rt_fail(error, "name at least one video or picture to stack");
    if (!options->output)
        return rt_fail(error, "name the picture to write, as in -o stack.png");
    if (options->flat_darks && !options->flats)
        return rt_fail(error, "--flat-dark needs --flat");
    if (options->csv && output_is_same_place(options->csv, options->output))
        return rt_fail(error, "--csv and -o name the same file");
    if (!options->scratch)
        options->scratch = g_path_get_dirname(options->output);
    return output_check_format(options->output, error);
}

static GOptionContext *describe(Options *o, Words *w)
{
    /* Every text is taken as a file name, which is bytes in any locale. */
    const GOptionArg text = G_OPTION_ARG_FILENAME, list = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, text, &o->output, "The picture to write: .png, .tif or .fits", "OUT"},
        {"method", 'm', 0, text, &w->method, "mean (the default), max, median or sigma", "METHOD"},
        {"sigmas", 0, 0, text, &w->sigmas, "How far from the median sigma clips (3)", "K"},
        {"no-align", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &o->align,
         "Stack the frames where they lie", NULL},
        {"best", 0, 0, text, &w->best, "Keep only the sharpest frames", "PERCENT"},
        {"dark", 0, 0, list, &o->darks, "Subtract the mean of these frames", "VIDEO"},
        {"flat", 0, 0, list, &o->flats, "Divide by the mean of these frames", "VIDEO"},
        {"flat-dark", 0, 0, list, &o->flat_darks, "Subtract these from the flat first", "VIDEO"},
        {"bayer", 0, 0, text, &w->mosaic, "Frames are raw: RGGB, GRBG, GBRG or BGGR", "PATTERN"},
        {"csv", 0, 0, text, &o->csv, "Write each frame's motion and sharpness", "FILE"},
        {"memory", 0, 0, text, &w->memory, "The most to use, such as 512M (a quarter)", "SIZE"},
        {"scratch", 0, 0, text, &o->scratch, "Where samples go past that (beside OUT)", "FOLDER"},
        {"device", 0, 0, text, &o->device, "gpu, cpu, a number or part of a name", "DEVICE"},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &o->quiet, "Print only warnings and errors", NULL},
        {G_OPTION_REMAINING, 0, 0, list, &o->inputs, NULL, NULL},
        {0},
    };
    GOptionContext *context = g_option_context_new("-o OUT VIDEO...");
    g_option_context_set_summary(
        context,
        "Aligns and stacks the frames of videos into one clean 16-bit picture.\n"
        "A VIDEO may also be a picture, a folder of them or a pattern such as moon%04d.png.");
    g_option_context_add_main_entries(context, entries, NULL);
    return context;
}

bool options_parse(Options *options, char **argv, RtError *error)
{
    *options = (Options){.align = true};
    Words words = {0};
    g_autoptr(GOptionContext) context = describe(options, &words);
    g_auto(GStrv) arguments = g_strdupv(argv);
    g_autoptr(GError) failure = NULL;
    const bool ok = g_option_context_parse_strv(context, &arguments, &failure)
                        ? read_words(options, &words, error) && check_files(options, error)
                        : rt_fail(error, "%s", failure->message);
    g_free(words.method);
    g_free(words.mosaic);
    g_free(words.memory);
    g_free(words.best);
    g_free(words.sigmas);
    return ok;
}

void options_clear(Options *options)
{
    g_strfreev(options->inputs);
    g_strfreev(options->darks);
    g_strfreev(options->flats);
    g_strfreev(options->flat_darks);
    g_free(options->output);
    g_free(options->csv);
    g_free(options->device);
    g_free(options->scratch);
}
