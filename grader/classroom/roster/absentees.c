/* Someone who seems to have handed in nothing is held, if work of theirs may be unclaimed. */
#include "grader/classroom/roster/roster.h"

/* With more submissions than this that fit nobody, the list itself is in doubt. */
enum { MOST_UNCLAIMED = 20 };

static bool may_own_any(const Student *absentee, const GPtrArray *unclaimed)
{
    bool may_own = unclaimed->len > (absentee->team ? 0 : MOST_UNCLAIMED);
    for (unsigned i = 0; !may_own && i < unclaimed->len; i++) {
        const char *name = ((Student *)unclaimed->pdata[i])->name;
        may_own = names_agree(name, absentee->name) || names_agree(name, absentee->id);
    }
    return may_own;
}

void hold_doubtful_absentees(Class *class)
{
    g_autoptr(GPtrArray) unclaimed = g_ptr_array_new();
    const Student *team = NULL;
    PTR_EACH (Student, student, class->students) {
        if (!student->is_listed)
            g_ptr_array_add(unclaimed, student);
        if (!team && student->is_named_otherwise && !student->hand_in->team)
            team = student;
    }
    if (team)
        add_note(class->notes,
                 "%s looks like a team's work, and Canvas names only one member. For the others, "
                 "download the group set's current roster and pass it as --roster",
                 team->id);
    PTR_EACH (Student, student, class->students) {
        if (student->has_submission || student->doubt)
            continue;
        if (team)
            student->doubt = "there is no work under this name, but there may be under a team's";
        else if (may_own_any(student, unclaimed))
            student->doubt = "a submission that fits no single student may be this one's";
    }
}
