/* Work that was handed in under a team's name belongs to each of the team's members. */
#include "grader/classroom/roster/roster.h"

typedef struct {
    GPtrArray *members;
    Student *submitter; /* whose hand-in has the team's name; or SEVERAL, or NULL */
} Team;

static void team_free(void *team)
{
    g_ptr_array_unref(((Team *)team)->members);
    g_free(team);
}

/* What Moodle leaves of a name: it escapes & for HTML, and then drops what files cannot have. */
static char *file_safe(const char *name)
{
    g_autofree char *kept = replace_matches("&?amp;|[&<>\"`|':\\\\/_\\s]", name, "");
    return g_utf8_casefold(kept, -1);
}

char *team_key(const char *name)
{
    g_autofree char *safe = file_safe(name);
    char *key = squash(safe);
    if (*key)
        return key;
    g_free(key);
    return g_steal_pointer(&safe);
}

typedef char *KeyOf(const char *name);

static GHashTable *index_teams(GHashTable *teams, KeyOf *key_of)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, teams);
    for (void *name, *team; g_hash_table_iter_next(&each, &name, &team);)
        unique_add(index, key_of(name), team);
    return index;
}

static Team *look_up(GHashTable *index, KeyOf *key_of, const char *name)
{
    g_autofree char *key = key_of(name);
    Team *team = g_hash_table_lookup(index, key);
    return team == SEVERAL ? NULL : team;
}

/* Team 1.1 is not Team 11, so the closer spelling goes first. */
static Team *team_named(const Student *submitter, GHashTable *by_spelling, GHashTable *by_key)
{
    Team *team = NULL;
    for (int i = -1; !team && i < (int)submitter->short_names->len; i++) {
        const char *name = i < 0 ? submitter->hand_in->name : submitter->short_names->pdata[i];
        g_autofree char *bare = replace_matches("^(team|group)[-_ ]*(?=.)", name, "");
        team = look_up(by_spelling, file_safe, name);
        team = team ? team : look_up(by_key, team_key, name);
        team = team ? team : look_up(by_key, team_key, bare);
    }
    return team;
}

/* Canvas gives a team's work the team's name, and the number of one member. */
static bool is_named_for_own_team(const Student *student)
{
    g_autofree char *given = team_key(student->hand_in->name);
    g_autofree char *own = student->team ? team_key(student->team) : NULL;
    return g_strcmp0(given, own) == 0;
}

static GHashTable *find_teams(const Class *class)
{
    GHashTable *teams = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, team_free);
    PTR_EACH (Student, student, class->students) {
        if (!student->team)
            continue;
        Team *team = g_hash_table_lookup(teams, student->team);
        if (!team) {
            team = g_memdup2(&(Team){g_ptr_array_new(), NULL}, sizeof(Team));
            g_hash_table_insert(teams, student->team, team);
        }
        g_ptr_array_add(team->members, student);
    }
    g_autoptr(GHashTable) by_spelling = index_teams(teams, file_safe);
    g_autoptr(GHashTable) by_key = index_teams(teams, team_key);
    PTR_EACH (Student, student, class->students) {
        if (!student->has_submission || student->hand_in->team)
            continue;
        Team *team = !student->is_listed              ? team_named(student, by_spelling, by_key)
                     : is_named_for_own_team(student) ? g_hash_table_lookup(teams, student->team)
                                                      : NULL;
        if (team)
            team->submitter = unique(team->submitter, student);
    }
    return teams;
}

static void share(const Team *team)
{
    Student *submitter = team->submitter;
    submitter->hand_in->team = g_strdup(((Student *)team->members->pdata[0])->team);
    PTR_EACH (Student, member, team->members) {
        if (member->has_submission && member != submitter) {
            member->doubt = "there is work under this name, and under the team's too";
        } else {
            student_share_hand_in(member, submitter->hand_in);
            member->timing = submitter->timing;
        }
    }
    /* The team's id stands for all its members, so this one needs another. */
    if (submitter->is_listed && submitter->lms != LMS_NONE && *submitter->lms_id) {
        g_free(submitter->id);
        submitter->id = g_strconcat(submitter->name, "_", submitter->lms_id, NULL);
    }
}

void teams_share_work(Class *class)
{
    g_autoptr(GHashTable) teams = find_teams(class);
    GHashTableIter each;
    g_hash_table_iter_init(&each, teams);
    for (Team *team; g_hash_table_iter_next(&each, NULL, (void **)&team);) {
        for (unsigned i = 0; team->submitter == SEVERAL && i < team->members->len; i++)
            ((Student *)team->members->pdata[i])->doubt =
                "several submissions have this team's name";
        if (team->submitter && team->submitter != SEVERAL)
            share(team);
    }
    for (unsigned i = class->students->len; i-- > 0;) {
        const Student *student = class->students->pdata[i];
        if (student->hand_in->team && !student->is_listed)
            g_ptr_array_remove_index(class->students, i);
    }
}
