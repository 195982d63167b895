/* The profile of one run, and the ways to show it. */
#pragma once

#include "checker/profile/recording.h"
#include "common/json.h"

typedef struct {
    Recording *recording;
    int64_t start, end; /* of the run, on the recording's clock */
    /* What is shown: "title" and "notes"; for an exercise, "memory" and "roofline" (kernel.h); and
     * after profile_summarise, "verdict" and "tables", each of which is rows of text. */
    json_t *report;
    json_t *kept;
} Profile;

Profile *profile_new(const char *title);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

void profile_note(Profile *profile, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds the recordings that processes have left in a folder, and widens the run to hold them. */
void profile_gather(Profile *profile, const char *folder);
/* Empties those recordings. Their processes must be at rest. */
void recordings_clear(const char *folder);

void profile_summarise(Profile *profile);
void profile_print(const Profile *profile);
/* A page that needs no other file, and the Trace Event format. */
bool profile_write_page(const Profile *profile, const char *path, GError **error);
bool profile_write_events(const Profile *profile, const char *path, GError **error);

/* Three significant figures, or more before the point: "12.3 ms", "4.19 MB", "1,234". */
json_t *say_time(double nanoseconds);
json_t *say_bytes(double bytes);
json_t *say_number(double number);
json_t *say_count(double count);
/* The text of one of those, which is kept until the profile is freed. */
const char *profile_keep(const Profile *profile, json_t *text);
