/* Gives each launch the time that the case's script has for it, and notes the last word of each
 * read, which can show what the tuner clears its output with. */
#include "driver.h"

cl_int tune(cl_device_id device, const char *source, const cl_uint *shares, const cl_uint *groups,
            int count, const float *in, const float *expected, cl_uint n, int *best);

/* The size of its groups tells which candidate a launch is of. */
static double clbook_launch_seconds(size_t group_items)
{
    enum { CLBOOK_MOST_CANDIDATES = 4 };
    static long long launches[CLBOOK_MOST_CANDIDATES];
    const cl_uint *groups = clbook_pointer("groups");
    const double *script = clbook_pointer("script");
    const long long row = clbook_integer("script_row");
    for (int i = 0; i < clbook_integer("count"); i++) {
        if (groups[i] == group_items) {
            const long long earlier = launches[i]++;
            return script[i * row + (earlier ? 1 + (earlier - 1) % (row - 1) : 0)];
        }
    }
    return 0;
}

static void clbook_note_last_word(const void *memory, size_t size)
{
    cl_uint word;
    if (size < sizeof word)
        return;
    __builtin_memcpy(&word, (const char *)memory + size - sizeof word, sizeof word);
    clbook_note("last_word_read", word);
}

long clbook_drive(void)
{
    clbook_observe(
        (clbook_observers){.launch_seconds = clbook_launch_seconds, .read = clbook_note_last_word});
    return tune(clbook_device(), clbook_source(), clbook_pointer("shares"),
                clbook_pointer("groups"), (int)clbook_integer("count"), clbook_pointer("in"),
                clbook_pointer("expected"), clbook_integer("n"), clbook_pointer("best"));
}
