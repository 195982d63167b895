/* A film of the flock as an SVG, which any browser plays with no script. */
#include "flock.h"

enum { UNITS = 40, HALF_VIEW = 12 * UNITS, FRAMES_SKIPPED = 3, FRAMES_A_SECOND = 30 };

/* A boid that has flown off, or was never written, waits outside the picture. */
static double coordinate(const float *film, size_t index)
{
    return fabsf(film[index]) < 100 ? UNITS * film[index] : 100 * UNITS;
}

char *flock_animate(const Outcome *outcome, GString *file)
{
    const Array *array = case_array(outcome_case(outcome), "film");
    const float *film = outcome_array(outcome, array);
    const size_t n = array->layout.width / 2, frames = array->layout.height;
    g_string_append_printf(file,
                           "<svg xmlns='http://www.w3.org/2000/svg' viewBox='%d %d %d %d' "
                           "style='background:#10203a' fill='#ffd98a'>\n",
                           -HALF_VIEW, -HALF_VIEW, 2 * HALF_VIEW, 2 * HALF_VIEW);
    for (size_t i = 0; i < n; i++) {
        g_string_append_printf(file,
                               "<path d='M6 0L-4 3L-4 -3Z'><animateMotion dur='%zus' rotate='auto' "
                               "calcMode='linear' repeatCount='indefinite' values='",
                               frames / FRAMES_A_SECOND);
        for (size_t frame = 0; frame < frames; frame += FRAMES_SKIPPED)
            g_string_append_printf(file, "%s%.1f,%.1f", frame ? ";" : "",
                                   coordinate(film, 2 * (frame * n + i)),
                                   coordinate(film, 2 * (frame * n + i) + 1));
        g_string_append(file, "'/></path>\n");
    }
    g_string_append(file, "</svg>\n");
    return g_strdup_printf("Open it in a browser to watch your %zu boids for %zu steps.", n,
                           frames);
}
