#include "roster.h"

#include "pattern.h"
#include "refuse.h"
#include "words.h"

#include <string.h>

#define LOGIN_HEADINGS                                                                           \
    "username", "login", "sis login id", "user id", "netid", "github username", "github",        \
        "roster identifier", "email", "email address", "id", "student id", "sis user id", "sid", \
        "id number", "student number"
#define NAME_HEADINGS "name", "full name", "student", "student name"

static const char *const PERSON_HEADINGS[] = {LOGIN_HEADINGS, NAME_HEADINGS, "last name", "surname",
                                              NULL};
static const char *const LOGINS[] = {LOGIN_HEADINGS, NULL};

/* The ways in which a row and a student can match, surest first. */
typedef enum { BY_LMS_ID, BY_LOGIN, BY_NAME, BY_ENDING, WAY_COUNT } Way;

static const char *first_text(const Sheet *sheet, const Row *row, const char *const *headings)
{
    const char *text = "";
    for (; *headings && !*text; headings++)
        text = sheet_text(sheet, row, *headings);
    return text;
}

typedef struct {
    char *name, *lms_id;
    GPtrArray *logins;
    Student *student;
} Person;

static Person read_person(const Sheet *sheet, const Row *row, int id_column)
{
    const char *whole = first_text(sheet, row, (const char *[]){NAME_HEADINGS, NULL});
    const char *given = first_text(sheet, row, (const char *[]){"first name", "given name", NULL});
    const char *family = first_text(sheet, row, (const char *[]){"last name", "surname", NULL});
    g_auto(GStrv) number = match_groups(LMS_NUMBER, row_text(row, id_column));
    Person person = {*whole ? g_strdup(whole) : g_strstrip(g_strjoin(" ", given, family, NULL)),
                     g_strdup(number ? number[1] : ""), g_ptr_array_new_with_free_func(g_free),
                     NULL};
    for (const char *const *heading = LOGINS; *heading; heading++) {
        const char *login = sheet_text(sheet, row, *heading);
        if (*login && strchr(login, '@'))
            g_ptr_array_add(person.logins, g_strndup(login, strcspn(login, "@")));
        if (*login)
            g_ptr_array_add(person.logins, g_strdup(login));
    }
    return person;
}

static void person_clear(void *data)
{
    Person *person = data;
    g_free(person->name);
    g_free(person->lms_id);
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
    } else if (way == BY_ENDING && student->lms == LMS_NONE) { /* lab3-ada, submission-ada */
        for (const char *c = student->id; (c = strpbrk(c, "-_")); c++)
            add_key(keys, g_utf8_casefold(c + 1, -1));
    }
    return keys;
}

static char SEVERAL; /* stands for more than one */

static void *only(void *so_far, void *another)
{
    return !so_far || so_far == another ? another : another ? &SEVERAL : so_far;
}

static void record(GHashTable *table, void *key, void *value)
{
    g_hash_table_insert(table, key, only(g_hash_table_lookup(table, key), value));
}

/* Pairs a person and a student only if each is the other's only match. */
static void join_by(Way way, const Class *class, GArray *people, Lms lms, GHashTable *joined)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < class->students->len; i++) {
        Student *student = class->students->pdata[i];
        g_autoptr(GPtrArray) keys = keys_of_student(student, way, lms);
        for (unsigned k = 0; k < keys->len && !g_hash_table_contains(joined, student); k++)
            record(by_key, g_strdup(keys->pdata[k]), student);
    }
    g_autoptr(GHashTable) suitors = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < people->len; i++) {
        Person *person = &g_array_index(people, Person, i);
        g_autoptr(GPtrArray) keys = keys_of_person(person, way);
        void *match = NULL;
        for (unsigned k = 0; k < keys->len && !person->student; k++)
            match = only(match, g_hash_table_lookup(by_key, keys->pdata[k]));
        if (match && match != &SEVERAL)
            record(suitors, match, person);
    }
    GHashTableIter pairs;
    g_hash_table_iter_init(&pairs, suitors);
    for (void *student, *person; g_hash_table_iter_next(&pairs, &student, &person);) {
        if (person != &SEVERAL) {
            ((Person *)person)->student = student;
            g_hash_table_add(joined, student);
        }
    }
}

static Student *add_absent(Class *class, const Person *person, Lms lms, GHashTable *ids)
{
    const char *login = person->logins->len ? person->logins->pdata[0] : NULL;
    g_autofree char *numbered =
        *person->lms_id ? g_strconcat(person->name, "_", person->lms_id, NULL) : NULL;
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

GPtrArray *roster_join(Class *class, const Sheet *sheet, const GPtrArray *rows, Lms lms,
                       int id_column)
{
    g_autoptr(GArray) people = g_array_sized_new(FALSE, TRUE, sizeof(Person), rows->len);
    g_array_set_clear_func(people, person_clear);
    for (unsigned i = 0; i < rows->len; i++)
        g_array_append_vals(people, (Person[]){read_person(sheet, rows->pdata[i], id_column)}, 1);
    g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);
    for (Way way = 0; way < WAY_COUNT; way++)
        join_by(way, class, people, lms, joined);

    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *file = g_filename_display_basename(sheet->path);
    for (unsigned i = 0; i < class->students->len; i++) {
        Student *student = class->students->pdata[i];
        g_hash_table_add(ids, g_strdup(student->id));
        if (g_hash_table_contains(joined, student))
            continue;
        add_note(student->notes, "no single row of %s fits this student", file);
        if (student->has_submission)
            add_note(class->notes, "no single row of %s fits %s", file, student->id);
    }
    GPtrArray *students = g_ptr_array_new();
    for (unsigned i = 0; i < people->len; i++) {
        const Person *person = &g_array_index(people, Person, i);
        const bool is_someone =
            matches("[\\pL\\d]", person->name) || *person->lms_id || person->logins->len;
        Student *student =
            person->student || !is_someone ? person->student : add_absent(class, person, lms, ids);
        g_ptr_array_add(students, student);
        if (student && *person->name) {
            g_free(student->name);
            student->name = plain_line(person->name);
        }
        for (unsigned k = 0; student && k < person->logins->len; k++)
            g_ptr_array_add(student->aliases, g_strdup(person->logins->pdata[k]));
    }
    return students;
}

bool read_time_cell(const Sheet *sheet, const Row *row, const char *heading, GTimeZone *zone,
                    GDateTime **time, GError **error)
{
    const char *text = sheet_text(sheet, row, heading);
    if (!*text)
        return true;
    g_clear_pointer(time, g_date_time_unref);
    *time = parse_time(text, zone);
    return *time || refuse(error, "%s:%u: \"%s\" is not a time. Write it as 2027-03-01 23:59.",
                           sheet->path, row->line, text);
}

bool roster_read(Class *class, const char *path, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_read(path, PERSON_HEADINGS, error);
    if (!sheet)
        return false;
    /* Spreadsheets repeat a header where pages were joined, and people paste a row twice. */
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (int i = -1; i < (int)sheet->rows->len; i++) {
        Row *row = i < 0 ? sheet->header : sheet->rows->pdata[i];
        GString *cells = g_string_new(NULL);
        for (int column = 0; column < (int)sheet->header->cells->len; column++)
            csv_append(cells, row_text(row, column));
        if (g_hash_table_add(seen, g_string_free(cells, FALSE)) && i >= 0)
            g_ptr_array_add(rows, row);
    }
    g_autoptr(GPtrArray) students = roster_join(class, sheet, rows, LMS_NONE, -1);
    for (unsigned i = 0; i < students->len; i++) {
        Student *student = students->pdata[i];
        if (student && !read_time_cell(sheet, rows->pdata[i], "submitted",
                                       class->assignment->late.zone, &student->submitted, error))
            return false;
    }
    return true;
}
