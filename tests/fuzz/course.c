/* An instructor's course file. */
#include "tests/fuzz/classroom.h"
#include "tests/fuzz/fuzz.h"

static void read_course(const char *bytes, size_t size)
{
    g_autofree char *path = fuzz_file("course.ini", bytes, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Assignment) assignment = assignment_load(path, NULL, &error);
    g_assert_true(!assignment != !error);
    if (!assignment)
        return;
    g_autoptr(Class) class = class_new(assignment, fuzz_folder());
    Student *student = class_add(class, "ada", "Ada");
    student->has_submission = true;
    parse_time("2027-03-04 12:00", assignment->late.zone, &student->timing.submitted, NULL);
    classroom_report(class);
}

FUZZ_TARGET("course", read_course)
