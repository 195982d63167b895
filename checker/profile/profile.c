#include "checker/profile/profile.h"

#include "common/text.h"

#include <math.h>

SCHEMA(profile_row_schema, ProfileRow, ARRAY_FIELD(cells));
SCHEMA(profile_table_schema, ProfileTable, LIST_FIELD(rows, profile_row_schema));
SCHEMA(memory_traffic_schema, MemoryTraffic, FIELD(label), FIELD(sentence),
       LIST_FIELD(spaces, space_traffic_schema));
SCHEMA(roofline_schema, Roofline, FIELD(label), FIELD(sentence), FIELD(operations), FIELD(bytes),
       FIELD(peak_operations), FIELD(peak_bytes));
SCHEMA(profile_schema, Profile, FIELD(title), LIST_FIELD(notes, text_schema),
       STRUCT_FIELD(memory, memory_traffic_schema, .is_optional = true),
       STRUCT_FIELD(roofline, roofline_schema, .is_optional = true),
       LIST_FIELD(tables, profile_table_schema), FIELD(conclusion));

Profile *profile_new(const char *title)
{
    const Profile profile = {g_new0(Recording, 1), .start = INT64_MAX, .title = g_strdup(title)};
    return g_memdup2(&profile, sizeof profile);
}

void profile_free(Profile *profile)
{
    g_free(profile->recording);
    schema_clear(&profile_schema, profile);
    g_free(profile);
}

void profile_note(Profile *profile, const char *format, ...)
{
    list_add(profile->notes, FORMATTED(format));
}

void profile_keep_kernels(Profile *profile)
{
    g_autofree Recording *all = profile->recording;
    Recording *kept = profile->recording = g_new0(Recording, 1);
    profile->has_only_kernels = true;
    profile->start = INT64_MAX;
    profile->end = 0;
    for (size_t i = 0; i < all->totals.span_count; i++) {
        Span span = all->spans[i];
        const Tally *tally = &all->totals.tallies[span.tally];
        const Track *track = &all->tracks[span.track];
        if (tally->activity != ACTIVITY_KERNEL)
            continue;
        span.track = recording_track(kept, track->name, track->device);
        span.tally = recording_tally(kept, ACTIVITY_KERNEL, tally->name, tally->build);
        recording_add(kept, span);
        profile->start = MIN(profile->start, span.start);
        profile->end = MAX(profile->end, span.end);
    }
}

G_GNUC_PRINTF(1, 2) static Formatted formatted(const char *format, ...)
{
    Formatted result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Formatted format_count(double count)
{
    g_autofree char *text = text_count(round(count));
    return formatted("%s", text);
}

Formatted format_number(double number)
{
    if (number >= 99.95 || !(number > 0))
        return format_count(fmax(number, 0));
    return formatted("%.*f", 2 - (int)floor(log10(number * 1.0005)), number);
}

Formatted format_share(double part, double whole)
{
    const double percent = whole > 0 ? 100 * part / whole : 0;
    return formatted("%.*f%%", percent < 9.95 ? 1 : 0, fmax(percent, 0));
}

static Formatted with_unit(double amount, const char *const units[4])
{
    size_t unit = 0;
    for (; unit < 3 && amount >= 999.5; unit++)
        amount /= 1000;
    return formatted("%s %s", (unit ? format_number : format_count)(amount).text, units[unit]);
}

Formatted format_time(double nanoseconds)
{
    return with_unit(nanoseconds, (const char *[]){"ns", "us", "ms", "s"});
}

Formatted format_bytes(double bytes)
{
    return with_unit(bytes, (const char *[]){"B", "kB", "MB", "GB"});
}
