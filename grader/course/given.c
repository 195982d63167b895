#include "grader/course/submission.h"

#include "grader/course/places.h"

bool support_file_is_edited(const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(places()->libexec, "include", name, NULL);
    g_autofree char *own = text_read(path, NULL);
    return own && !g_str_equal(own, text) && !code_is_same(own, text);
}

static void add_support_files(GPtrArray *edited, const char *folder)
{
    g_autofree char *support = g_build_filename(folder, "support", NULL);
    g_autoptr(GDir) names = g_dir_open(support, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(support, name, NULL);
        g_autofree char *text = text_read(path, NULL);
        if (text && support_file_is_edited(name, text))
            g_ptr_array_add(edited, shown_path(path));
    }
}

GPtrArray *edited_given_files(const Exercise *exercise, const Submission *solution,
                              const char *folder)
{
    GPtrArray *edited = g_ptr_array_new_with_free_func(g_free);
    for (Part part = 0; part < PART_COUNT; part++) {
        if (solution->files[part].state != FILE_GIVEN)
            continue;
        g_autofree char *path = submission_path(exercise, folder, part);
        g_autofree char *text = text_read(path, NULL);
        if (text && !code_is_same(text, solution->files[part].text))
            g_ptr_array_add(edited, shown_path(path));
    }
    if (solution->files[PART_HOST].state != FILE_NONE)
        add_support_files(edited, folder);
    return edited;
}
