/* A CSV file, as a gradebook, a roster and overrides in turn. */
#include "class/overrides.h"
#include "class/roster.h"
#include "tests/fuzz/classroom.h"
#include "tests/fuzz/fuzz.h"

/* Filling in no marks changes nothing, and filling in all cuts no character in two. */
static void fill_in(const char *path, const char *bytes)
{
    g_autoptr(Class) class = classroom_with_students();
    g_autoptr(Gradebook) book = gradebook_read(class, path, NULL, NULL);
    if (!book)
        return;
    g_autoptr(GHashTable) shares = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) same = gradebook_filled(book, shares, 10);
    g_assert_cmpstr(same->str, ==, bytes);
    double share = 0.725;
    for (unsigned i = 0; i < class->students->len; i++)
        g_hash_table_insert(shares, class->students->pdata[i], &share);
    g_autoptr(GString) filled = gradebook_filled(book, shares, 10);
    g_assert_true(g_utf8_validate(filled->str, (gssize)filled->len, NULL));
    classroom_report(class);
}

static void read_sheet(const char *bytes, size_t size)
{
    g_autofree char *path = fuzz_file("sheet.csv", bytes, size);
    fill_in(path, bytes);
    bool (*const readers[])(Class *, const char *, GError **) = {roster_read, overrides_apply};
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_autoptr(Class) class = classroom_with_students();
        g_autoptr(GError) error = NULL;
        const bool accepted = readers[i](class, path, &error);
        g_assert_true(accepted == !error);
        if (accepted)
            classroom_report(class);
    }
}

FUZZ_TARGET("sheet", read_sheet)
