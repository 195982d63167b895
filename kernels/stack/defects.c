#include "kernels/stack/defects.h"

/* Specks matter if they have this share of the energy of the picture's slopes, or if one has this
 * many times its mean. */
static const double SPECK_SHARE = 0.03, STRONG_SPECK = 150;

static bool has_specks(const float *raw, const float *cleaned, const Plane *plane)
{
    double slopes = 0, specks = 0;
    float strongest = 0;
    for (int y = 1; y < plane->height; y++) {
        float row_slopes = 0, row_specks = 0;
#pragma omp simd reduction(+ : row_slopes, row_specks) reduction(max : strongest)
        for (int i = y * plane->pitch + 1; i < y * plane->pitch + plane->width; i++) {
            const float slope = cleaned[i] - cleaned[i - plane->pitch - 1],
                        speck = raw[i] - cleaned[i];
            row_slopes += slope * slope;
            row_specks += speck * speck;
            strongest = MAX(strongest, speck * speck);
        }
        slopes += row_slopes;
        specks += row_specks;
    }
    return specks > SPECK_SHARE * slopes ||
           strongest > STRONG_SPECK * slopes / plane->width / plane->height;
}

/* Cleans the first guide, to see what that takes away. */
static bool try_cleaning(Defects *defects, const StackKernels *kernels, const Guides *guides,
                         bool *has_defects, RtError *error)
{
    Guides copy = {0}, trial = *guides;
    float *raw = NULL, *cleaned = NULL;
    bool ok = guides_init(&copy, kernels, &guides->plane, 1, 1, error) &&
              guides_init(&defects->cleaned, kernels, &guides->plane, 1, 1, error) &&
              guides_shrink(kernels, guides, 0, 1, &copy, error) &&
              defects_hide(defects, kernels, &trial, 1, error) &&
              (raw = guides_map(kernels, &copy, 1, error)) &&
              (cleaned = guides_map(kernels, &trial, 1, error));
    *has_defects = ok && has_specks(raw, cleaned, &copy.plane);
    ok = (!raw || device_unmap(kernels, copy.buffer, raw, error)) &&
         (!cleaned || device_unmap(kernels, trial.buffer, cleaned, error)) && ok;
    device_release(&copy.buffer);
    device_release(&defects->cleaned.buffer);
    return ok;
}

bool defects_find(Defects *defects, const StackKernels *kernels, const Guides *guides,
                  const float *pattern, int batch_frames, RtError *error)
{
    const Plane *plane = &guides->plane;
    const size_t bytes = sizeof(float) * plane->pitch * plane->height;
    bool has_defects = true;
    return (pattern ? (defects->pattern = rt_buffer(kernels->device, bytes, pattern, error)) != NULL
                    : try_cleaning(defects, kernels, guides, &has_defects, error)) &&
           (!has_defects || guides_init(&defects->cleaned, kernels, plane, 1, batch_frames, error));
}

void defects_clear(Defects *defects)
{
    device_release(&defects->cleaned.buffer);
    device_release(&defects->pattern);
}

bool defects_hide(const Defects *defects, const StackKernels *kernels, Guides *guides, int count,
                  RtError *error)
{
    if (!defects->cleaned.buffer)
        return true;
    const Guides raw = *guides;
    *guides = defects->cleaned;
    return device_launch(kernels, KERNEL_CLEAN,
                         (Items){raw.plane.pitch / LANES, raw.plane.height, count},
                         RT_ARGS(RT_ARG(raw.buffer), RT_ARG(raw.plane), RT_ARG(raw.planes),
                                 RT_ARG(defects->pattern), RT_ARG(guides->buffer)),
                         error);
}
