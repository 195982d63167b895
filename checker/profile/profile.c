#include "checker/profile/profile.h"

#include "common/text.h"

#include <math.h>

Profile *profile_new(const char *title)
{
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){
        .recording = g_new0(Recording, 1),
        .start = INT64_MAX,
        .report = json_pack("{so s[] s[]}", "title", json_any_text(title), "notes", "tables"),
        .kept = json_array()};
    return profile;
}

void profile_free(Profile *profile)
{
    g_free(profile->recording);
    json_decref(profile->report);
    json_decref(profile->kept);
    g_free(profile);
}

void profile_note(Profile *profile, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_array_append_new(json_object_get(profile->report, "notes"), json_any_text(note));
}

const char *profile_keep(const Profile *profile, json_t *text)
{
    json_array_append_new(profile->kept, text);
    return json_string_value(text);
}

json_t *say_count(double count)
{
    g_autofree char *text = text_count(round(count));
    return json_string(text);
}

json_t *say_number(double number)
{
    if (number >= 99.95 || !(number > 0))
        return say_count(fmax(number, 0));
    return json_sprintf("%.*f", 2 - (int)floor(log10(number * 1.0005)), number);
}

static json_t *with_unit(double amount, const char *const units[4])
{
    size_t unit = 0;
    for (; unit < 3 && amount >= 999.5; unit++)
        amount /= 1000;
    g_autoptr(json_t) number = unit ? say_number(amount) : say_count(amount);
    return json_sprintf("%s %s", json_string_value(number), units[unit]);
}

json_t *say_time(double nanoseconds)
{
    return with_unit(nanoseconds, (const char *[]){"ns", "us", "ms", "s"});
}

json_t *say_bytes(double bytes)
{
    return with_unit(bytes, (const char *[]){"B", "kB", "MB", "GB"});
}
