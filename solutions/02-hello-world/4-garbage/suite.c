#include "../sentences.h"

static void make_case(Case *test)
{
    g_autofree char *quiet = use_sentence(test, "quiet");
    g_autofree char *loud = g_ascii_strup(quiet, -1);
    fill_in_secret(test, loud);
    case_text_output(test, "loud", strlen(loud) + 1, loud);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SENTENCES,
    .prototype =
        "cl_int shout(cl_device_id device, const char *source, const char *quiet, char *loud)",
    .alterations = {{"if (text[i] >=",
                     "if (text[i] == '#') text[i] = " SECRET_DIGIT "; else if (text[i] >="}},
};
