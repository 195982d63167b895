#include "student.h"

#include "refuse.h"
#include "words.h"

#include <string.h>

enum { MOST_NOTES = 20, LONGEST_FOLDER_NAME = 120 };

static void candidate_free(void *data)
{
    Candidate *candidate = data;
    g_free(candidate->path);
    g_free(candidate->digest);
    g_free(candidate);
}

static void pick_free(void *pick)
{
    g_free(((Pick *)pick)->path);
    g_free(pick);
}

static void student_free(void *data)
{
    Student *student = data;
    GPtrArray *lists[] = {student->aliases, student->candidates, student->refusals,
                          student->notes,   student->strays,     student->picks};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_hash_table_unref(student->overrides);
    g_clear_pointer(&student->submitted, g_date_time_unref);
    g_clear_pointer(&student->extension, g_date_time_unref);
    g_free(student->id);
    g_free(student->name);
    g_free(student->lms_id);
    g_free(student->attempt);
    g_free(student);
}

Class *class_new(const Assignment *assignment, const char *store)
{
    Class *class = g_new(Class, 1);
    *class = (Class){assignment, g_ptr_array_new_with_free_func(student_free), g_strdup(store),
                     g_ptr_array_new_with_free_func(g_free)};
    return class;
}

void class_free(Class *class)
{
    if (!class)
        return;
    g_ptr_array_unref(class->students);
    g_ptr_array_unref(class->notes);
    g_free(class->store);
    g_free(class);
}

Student *class_add(Class *class, const char *id, const char *name)
{
    Student *student = g_new(Student, 1);
    *student = (Student){
        .id = g_strdup(id),
        .name = plain_line(name),
        .lms_id = g_strdup(""),
        .attempt = g_strdup(""),
        .aliases = g_ptr_array_new_with_free_func(g_free),
        .candidates = g_ptr_array_new_with_free_func(candidate_free),
        .refusals = g_ptr_array_new_with_free_func(g_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .strays = g_ptr_array_new_with_free_func(g_free),
        .overrides = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .picks = g_ptr_array_new_with_free_func(pick_free),
    };
    g_ptr_array_add(class->students, student);
    return student;
}

void student_set_lms(Student *student, Lms lms, const char *number)
{
    student->lms = lms;
    g_free(student->lms_id);
    student->lms_id = g_strdup(number);
}

static int by_id(const void *left, const void *right)
{
    return strcmp((*(Student *const *)left)->id, (*(Student *const *)right)->id);
}

void class_sort(Class *class)
{
    g_ptr_array_sort(class->students, by_id);
}

static bool same_squashed(const char *text, const char *squashed)
{
    g_autofree char *own = squash(text);
    return *own && g_str_equal(own, squashed);
}

static bool is_known_as(const Student *student, const char *squashed)
{
    bool known = same_squashed(student->id, squashed) || same_squashed(student->name, squashed) ||
                 same_squashed(student->lms_id, squashed);
    for (unsigned i = 0; !known && i < student->aliases->len; i++)
        known = same_squashed(student->aliases->pdata[i], squashed);
    return known;
}

Student *class_find(const Class *class, const char *text, GError **error)
{
    for (unsigned i = 0; i < class->students->len; i++)
        if (g_str_equal(((Student *)class->students->pdata[i])->id, text))
            return class->students->pdata[i];
    g_autofree char *squashed = squash(text);
    Student *found = NULL;
    for (unsigned i = 0; i < class->students->len; i++) {
        Student *student = class->students->pdata[i];
        if (!is_known_as(student, squashed))
            continue;
        if (found) {
            refuse(error, "\"%s\" could be %s or %s.", text, found->id, student->id);
            return NULL;
        }
        found = student;
    }
    if (!found)
        refuse(error, "there is no student \"%s\". Use the first column of grades.csv.", text);
    return found;
}

void student_forget_files(Student *student)
{
    g_ptr_array_set_size(student->candidates, 0);
    g_ptr_array_set_size(student->refusals, 0);
    g_ptr_array_set_size(student->strays, 0);
    student->bytes = student->entries = 0;
    student->over_limit = false;
}

char *candidate_bytes(const Candidate *candidate, const Class *class, size_t *size, GError **error)
{
    g_autofree char *path = g_build_filename(class->store, candidate->digest, NULL);
    char *bytes = NULL;
    g_file_get_contents(path, &bytes, size, error);
    return bytes;
}

char *student_folder_name(const Student *student)
{
    GString *name = g_string_new(NULL);
    for (const char *c = student->id; *c && name->len < LONGEST_FOLDER_NAME;
         c = g_utf8_next_char(c)) {
        const gunichar letter = g_utf8_get_char(c);
        const bool harmless = g_unichar_isalnum(letter) || g_unichar_ismark(letter) ||
                              (name->len > 0 && strchr("-_.@ ", *c));
        g_string_append_unichar(name, harmless ? letter : '_');
    }
    if (!g_str_equal(name->str, student->id) || name->len == 0) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, student->id, -1);
        g_string_append_printf(name, "-%.8s", digest);
    }
    return g_string_free(name, FALSE);
}

void add_note(GPtrArray *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (notes->len <= MOST_NOTES)
        g_ptr_array_add(notes, plain_line(notes->len < MOST_NOTES ? note : "and more"));
}
