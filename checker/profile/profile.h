/* The profile of one run, and the ways to show it. */
#pragma once

#include "checker/profile/recording.h"
#include "checker/simulation.h"
#include "common/schema.h"

enum { PROFILE_COLUMNS = 5 };

typedef struct {
    char *cells[PROFILE_COLUMNS];
} ProfileRow;

typedef struct {
    LIST_OF(ProfileRow) rows; /* the first is the heading */
} ProfileTable;

/* In these two, `label` names the test case. */
typedef struct {
    char *label, *sentence;
    LIST_OF(SpaceTraffic) spaces;
} MemoryTraffic;

typedef struct {
    char *label, *sentence;
    double operations, bytes, peak_operations, peak_bytes; /* each for a second */
} Roofline;

/* It owns all that it points to. */
typedef struct {
    Recording *recording;
    int64_t start, end; /* of the run, on the recording's clock */
    bool has_only_kernels;
    char *title;
    LIST_OF(char *) notes;
    MemoryTraffic memory; /* these two are all zeros where they are not known */
    Roofline roofline;
    LIST_OF(ProfileTable) tables; /* these two come from profile_summarise */
    char *conclusion;
} Profile;

/* The first leaves out the recording and its times. */
extern const Schema profile_schema, profile_table_schema;

Profile *profile_new(const char *title);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

void profile_note(Profile *profile, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds the recordings that processes have left in a folder, and widens the run to hold them. */
void profile_gather(Profile *profile, const char *folder);
/* Empties those recordings. Their processes must be at rest. */
void recordings_clear(const char *folder);

/* Leaves only the kernels: for a run whose host is of no interest. */
void profile_keep_kernels(Profile *profile);

void profile_summarise(Profile *profile);
void profile_print(const Profile *profile);
/* A page that needs no other file, made from the template in `libexec`; and Trace Event JSON. */
bool profile_write_page(const Profile *profile, const char *libexec, const char *path,
                        GError **error);
bool profile_write_events(const Profile *profile, const char *path, GError **error);

/* Returned by value, so `format_time(t).text` lasts to the end of its statement. */
typedef struct {
    char text[48];
} Formatted;

/* Three significant figures, or more before the point: "12.3 ms", "4.19 MB", "1,234", "63%". */
Formatted format_time(double nanoseconds);
Formatted format_bytes(double bytes);
Formatted format_number(double number);
Formatted format_count(double count);
Formatted format_share(double part, double whole);

/* When a device had nothing to do, and what the host was doing then. Where spans have been joined,
 * each counts as evenly busy, so overlaps between tracks are estimates. In nanoseconds. */
typedef struct {
    double busy;
    double first, last;            /* the start of its first command, and the end of its last */
    double in_tally[MOST_TALLIES]; /* idle, with the host in that call or work */
    double in_own_code;            /* idle, with the host in none */
} IdleTime;

/* For the device of that name, or with NULL for all as one. The caller frees the result. */
IdleTime *idle_time_of(const Profile *profile, const char *device);

/* Profiles any program, as it is. */
#define PROFILER_LIBRARY "clbook-profiler.so"

/* Adds what makes a program load `library`, and leave its recordings in `folder`. As with
 * g_environ_setenv, the result replaces `environment`. */
char **profile_environment(char **environment, const char *library, const char *folder);

/* Runs the command with this process's input and output, and gives its exit status as a shell
 * would. Ctrl-C ends the program and still yields a profile, which the caller frees.
 * `libexec` is the folder that holds the profiler's library. */
Profile *profile_program(const char *libexec, char **command, int *status, GError **error);
