/* The file that a profiled program leaves, after it has scribbled on it. The input stands for the
 * parts of that file which are in use. */
#include "checker/profile/profile.h"
#include "tests/fuzz/fuzz.h"

#include <unistd.h>

enum { TRACKS = 2, TALLIES = 3, MOST_GIVEN_SPANS = 64 };

static void take(GString *input, void *to, size_t size)
{
    const size_t taken = MIN(size, input->len);
    memset(to, 0, size);
    memcpy(to, input->str, taken);
    g_string_erase(input, 0, (gssize)taken);
}

static void write_recording(const char *name, const char *bytes, size_t size)
{
    g_autoptr(GString) input = g_string_new_len(bytes, (gssize)size);
    static Recording *recording;
    if (!recording)
        recording = g_new0(Recording, 1);
    take(input, &recording->totals, offsetof(__typeof__(recording->totals), tallies));
    take(input, recording->tracks, TRACKS * sizeof(Track));
    take(input, recording->totals.tallies + ACTIVITY_COUNT, TALLIES * sizeof(Tally));
    take(input, recording->spans, MOST_GIVEN_SPANS * sizeof(Span));
    g_autofree char *path =
        fuzz_file(name, recording, offsetof(Recording, spans[MOST_GIVEN_SPANS]));
    g_assert_cmpint(truncate(path, sizeof *recording), ==, 0);
}

static void read_recording(const char *bytes, size_t size)
{
    /* Twice, since the totals of several processes are added up. */
    write_recording(RECORDING_PREFIX "1", bytes, size);
    write_recording(RECORDING_PREFIX "2", bytes, size);
    g_autoptr(Profile) profile = profile_new("fuzz");
    profile->start = 1000;
    profile->end = 9000;
    profile_gather(profile, fuzz_folder());
    profile_summarise(profile);
    profile_print(profile);
    g_autofree char *path = g_build_filename(fuzz_folder(), "events.json", NULL);
    g_assert_true(profile_write_events(profile, path, NULL));
    g_autoptr(json_t) events = json_load_file(path, 0, NULL);
    g_assert_nonnull(events);
}

FUZZ_TARGET("recording", read_recording)
