#include "grader/classroom/roster/roster.h"

#include <string.h>

#define LOGIN_HEADINGS                                                                      \
    "username", "login", "login id", "sis login id", "user id", "netid", "github username", \
        "github", "roster identifier", "email", "email address", "id", "student id",        \
        "sis user id", "sid", "id number", "student number"
#define NAME_HEADINGS "name", "full name", "student", "student name"

static const char *const PERSON_HEADINGS[] = {LOGIN_HEADINGS, NAME_HEADINGS, "last name", "surname",
                                              NULL};
static const char *const LOGINS[] = {LOGIN_HEADINGS, NULL};

/* The ways in which a row and a student can match, surest first. */
typedef enum { BY_LMS_ID, BY_LOGIN, BY_NAME, BY_SHORT_NAME, WAY_COUNT } Way;

static const char *first_text(const Sheet *sheet, const Row *row, const char *const *headings)
{
    const char *text = "";
    for (; *headings && !*text; headings++)
        text = sheet_text(sheet, row, *headings);
    return text;
}

typedef struct {
    char *name, *lms_id;
    char *anonym; /* Moodle's word for a participant, which names the work in blind marking */
    const char *team;
    GPtrArray *logins;
    Student *student;
} Person;

static char *read_name(const ClassList *list, const Row *row)
{
    const Sheet *sheet = list->sheet;
    const char *whole = list->name >= 0
                            ? row_text(row, list->name)
                            : first_text(sheet, row, (const char *[]){NAME_HEADINGS, NULL});
    const char *given = first_text(sheet, row, (const char *[]){"first name", "given name", NULL});
    const char *family = first_text(sheet, row, (const char *[]){"last name", "surname", NULL});
    return *whole ? g_strdup(whole) : g_strstrip(g_strjoin(" ", given, family, NULL));
}

static void add_login(Person *person, const char *login)
{
    if (strchr(login, '@'))
        g_ptr_array_add(person->logins, g_strndup(login, strcspn(login, "@")));
    if (*login)
        g_ptr_array_add(person->logins, g_strdup(login));
}

static Person read_person(const ClassList *list, const Row *row)
{
    const Sheet *sheet = list->sheet;
    g_auto(GStrv) number = match_groups(LMS_NUMBER, row_text(row, list->number));
    Person person = {.name = read_name(list, row),
                     .lms_id = g_strdup(number ? number[2] : ""),
                     .anonym = g_strdup(number ? number[1] : ""),
                     .team = row_text(row, list->team),
                     .logins = g_ptr_array_new_with_free_func(g_free)};
    for (const char *const *heading = LOGINS; *heading; heading++)
        add_login(&person, sheet_text(sheet, row, *heading));
    /* Moodle's heading for the address may be in any language. */
    for (int i = 0; list->lms == LMS_MOODLE && i < (int)row->cells->len; i++)
        if (matches("^\\S+@\\S+$", row_text(row, i)))
            add_login(&person, row_text(row, i));
    return person;
}

static void person_clear(void *data)
{
    Person *person = data;
    g_free(person->name);
    g_free(person->lms_id);
    g_free(person->anonym);
    g_ptr_array_unref(person->logins);
}

static void add_key(GPtrArray *keys, char *key)
{
    g_ptr_array_add(keys, key);
    if (!*key)
        g_ptr_array_set_size(keys, (int)keys->len - 1);
}

/* "Doe, Jane" and "Jane Doe" give both "janedoe" and Canvas's "doejane". */
static void add_name_keys(GPtrArray *keys, const char *name)
{
    add_key(keys, squash(name));
    const char *turn = strchr(name, ',') ? strchr(name, ',') : strrchr(name, ' ');
    g_autofree char *turned =
        turn ? g_strdup_printf("%s%.*s", turn, (int)(turn - name), name) : NULL;
    if (turned)
        add_key(keys, squash(turned));
}

static GPtrArray *keys_of_person(const Person *person, Way way)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    if (way == BY_LMS_ID)
        add_key(keys, g_strdup(person->lms_id));
    else if (way == BY_NAME)
        add_name_keys(keys, person->name);
    else
        for (unsigned i = 0; i < person->logins->len; i++)
            add_key(keys, g_utf8_casefold(person->logins->pdata[i], -1));
    if (way == BY_SHORT_NAME)
        add_name_keys(keys, person->name);
    return keys;
}

static GPtrArray *keys_of_student(const Student *student, Way way, Lms lms)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    /* Where both sides have the LMS's own number, a likeness of names proves nothing. */
    if (lms != LMS_NONE && student->lms == lms && *student->lms_id) {
        add_key(keys, g_strdup(way == BY_LMS_ID ? student->lms_id : ""));
    } else if (way == BY_LOGIN) {
        add_key(keys, g_utf8_casefold(student->id, -1));
        add_key(keys, g_strdup(student->lms == LMS_CANVAS ? student->lms_id : ""));
        for (unsigned i = 0; i < student->aliases->len; i++)
            add_key(keys, g_utf8_casefold(student->aliases->pdata[i], -1));
    } else if (way == BY_NAME) {
        add_name_keys(keys, student->name);
    } else if (way == BY_SHORT_NAME) {
        for (unsigned i = 0; i < student->short_names->len; i++) {
            /* A small number is more likely a team's than a student's. */
            if (!matches("^\\d{1,3}$", student->short_names->pdata[i]))
                add_key(keys, g_utf8_casefold(student->short_names->pdata[i], -1));
        }
    }
    return keys;
}

static bool is_same_name(const char *one, const char *other)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    add_name_keys(keys, one);
    g_autofree char *squashed = squash(other);
    return g_ptr_array_find_with_equal_func(keys, squashed, g_str_equal, NULL);
}

/* Numbers can be equal by chance. Moodle numbers teams and people alike, and a roster's own numbers
 * are not Canvas's. Canvas's are sure, though: with a team's work, only the name is the team's. */
static bool is_coincidence(Way way, const char *key, const Person *person, const Student *student)
{
    const bool is_named_by_lms = student->lms == LMS_CANVAS || student->lms == LMS_MOODLE;
    if (!is_named_by_lms || !matches("^\\d+$", key) ||
        (way == BY_LMS_ID && student->lms == LMS_CANVAS))
        return false;
    /* Older Moodle gives each member a copy, under both names. */
    g_autofree char *member =
        g_strconcat(person->team, *person->name ? person->name : person->anonym, NULL);
    if (way == BY_LMS_ID && *person->team)
        return !is_same_name(person->name, student->name) && !is_same_name(member, student->name) &&
               !is_same_name(person->anonym, student->name);
    return *person->name && !names_agree(person->name, student->name) &&
           !names_agree(person->anonym, student->name);
}

/* Pairs a person and a student only if each is the other's only match. */
static void join_by(Way way, const Class *class, GArray *people, Lms lms, GHashTable *joined)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    PTR_EACH (Student, student, class->students) {
        g_autoptr(GPtrArray) keys = keys_of_student(student, way, lms);
        for (unsigned k = 0; k < keys->len && !g_hash_table_contains(joined, student); k++)
            unique_add(by_key, g_strdup(keys->pdata[k]), student);
    }
    g_autoptr(GHashTable) claimants = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < people->len; i++) {
        Person *person = &g_array_index(people, Person, i);
        g_autoptr(GPtrArray) keys = keys_of_person(person, way);
        void *match = NULL;
        for (unsigned k = 0; k < keys->len && !person->student; k++) {
            void *found = g_hash_table_lookup(by_key, keys->pdata[k]);
            if (found == SEVERAL || (found && !is_coincidence(way, keys->pdata[k], person, found)))
                match = unique(match, found);
        }
        if (match && match != SEVERAL)
            unique_add(claimants, match, person);
    }
    GHashTableIter pairs;
    g_hash_table_iter_init(&pairs, claimants);
    for (void *student, *person; g_hash_table_iter_next(&pairs, &student, &person);) {
        if (person != SEVERAL) {
            ((Person *)person)->student = student;
            g_hash_table_add(joined, student);
        }
    }
}

static Student *add_absent(Class *class, const Person *person, Lms lms, GHashTable *ids)
{
    const char *login = person->logins->len ? person->logins->pdata[0] : NULL;
    g_autofree char *name = g_strstrip(g_strdup(*person->name ? person->name : person->anonym));
    g_autofree char *numbered =
        *person->lms_id ? g_strconcat(name, "_", person->lms_id, NULL) : NULL;
    const char *wish = numbered ? numbered : login ? login : person->name;
    char *id = g_strdup(wish);
    for (int twin = 2; g_hash_table_contains(ids, id); twin++) {
        g_free(id);
        id = g_strdup_printf("%s (%d)", wish, twin);
    }
    g_hash_table_add(ids, id);
    Student *student = class_add(class, id, id);
    student_set_lms(student, lms, person->lms_id);
    return student;
}

static void enrol(Student *student, const Person *person, Lms lms)
{
    if (lms == LMS_CANVAS && student->lms == lms && student->has_submission && *person->name)
        student->is_named_otherwise = !is_same_name(person->name, student->hand_in->name);
    if (!*student->lms_id)
        student_set_lms(student, student->lms, person->lms_id);
    student->is_listed = true;
    if (*person->name) {
        g_free(student->name);
        student->name = plain_line(person->name);
    }
    if (*person->team) {
        g_free(student->team);
        student->team = plain_line(person->team);
    }
    for (unsigned k = 0; k < person->logins->len; k++)
        g_ptr_array_add(student->aliases, g_strdup(person->logins->pdata[k]));
}

static void note_the_unlisted(Class *class, GHashTable *joined, const Sheet *sheet)
{
    g_autofree char *file = g_filename_display_basename(sheet->path);
    PTR_EACH (Student, student, class->students) {
        if (g_hash_table_contains(joined, student))
            continue;
        add_note(student->private_notes, "no single row of %s fits this student", file);
        if (student->has_submission)
            add_note(class->notes, "no single row of %s fits %s", file, student->id);
    }
}

GPtrArray *roster_join(Class *class, const ClassList *list)
{
    g_autoptr(GArray) people = g_array_sized_new(FALSE, TRUE, sizeof(Person), list->rows->len);
    g_array_set_clear_func(people, person_clear);
    for (unsigned i = 0; i < list->rows->len; i++)
        g_array_append_vals(people, (Person[]){read_person(list, list->rows->pdata[i])}, 1);
    g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);
    for (Way way = 0; way < WAY_COUNT; way++)
        join_by(way, class, people, list->lms, joined);

    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < class->students->len; i++)
        g_hash_table_add(ids, g_strdup(((Student *)class->students->pdata[i])->id));
    GPtrArray *students = g_ptr_array_new();
    for (unsigned i = 0; i < people->len; i++) {
        const Person *person = &g_array_index(people, Person, i);
        const bool is_someone =
            matches("[\\pL\\d]", person->name) || *person->lms_id || person->logins->len;
        Student *student = person->student || !is_someone
                               ? person->student
                               : add_absent(class, person, list->lms, ids);
        g_ptr_array_add(students, student);
        if (student) {
            enrol(student, person, list->lms);
            g_hash_table_add(joined, student);
        }
    }
    teams_share_work(class);
    note_the_unlisted(class, joined, list->sheet);
    return students;
}

/* An empty cell leaves `time` as it is. */
static bool read_time_cell(const Sheet *sheet, const Row *row, const char *heading, GTimeZone *zone,
                           Period *time, GError **error)
{
    const char *text = sheet_text(sheet, row, heading);
    if (!*text || parse_time(text, zone, time, error))
        return true;
    g_prefix_error(error, "%s:%u: ", sheet->path, row->line);
    return false;
}

bool roster_read(Class *class, const char *path, GError **error)
{
    static const char *const team_headings[] = {"team", "team name", "group name", "group", NULL};
    g_autoptr(Sheet) sheet = sheet_read(path, PERSON_HEADINGS, NULL, error);
    if (!sheet)
        return false;
    g_autoptr(GPtrArray) rows = sheet_distinct_rows(sheet);
    /* Canvas's export of a group set has this column. */
    const int number = sheet_column(sheet, "canvas user id");
    const ClassList list = {.sheet = sheet,
                            .rows = rows,
                            .lms = number < 0 ? LMS_NONE : LMS_CANVAS,
                            .number = number,
                            .name = -1,
                            .team = sheet_column_of_any(sheet, team_headings)};
    g_autoptr(GPtrArray) students = roster_join(class, &list);
    for (unsigned i = 0; i < students->len; i++) {
        Student *student = students->pdata[i];
        if (student &&
            !read_time_cell(sheet, rows->pdata[i], "submitted", class->assignment->late.zone,
                            &student->timing.submitted, error))
            return false;
    }
    return true;
}
