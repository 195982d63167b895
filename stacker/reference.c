#include "stacker/reference.h"

#include "kernels/stack/median.h"

#include <math.h>

enum { MOST_TRIES = 2 };

/* A reference is poor if it has less than this part of a good frame's sharpness: it is blurred,
 * clouded, or holds only some of the subject. */
static const double POOR = 0.8, POOR_IF_CUT = 0.98;
/* A good frame is as sharp as the one that is this far up the ranking, give or take NEAR. The very
 * sharpest may be a flash or static. */
static const double GOOD_RANK = 0.85, NEAR = 0.02;
/* A sharper reference must align this many times the frames, and any other this many. A piece of
 * the subject matches a few more frames than the whole of it does. */
static const double AS_MANY = 0.7, MORE = 1.25;

static const Entry *entry_at(const GArray *ledger, guint index)
{
    return &g_array_index(ledger, Entry, index);
}

/* Of the good frames that have `status`, the one nearest the middle, which overlaps most with the
 * rest of a drift. There is at least one frame with that status. */
static guint find_good_frame(const GArray *ledger, FrameStatus status)
{
    g_autofree float *sharpness = g_new0(float, ledger->len);
    g_autofree guint *indices = g_new0(guint, ledger->len);
    int count = 0;
    for (guint i = 0; i < ledger->len; i++)
        if (entry_at(ledger, i)->status == status) {
            sharpness[count] = (float)entry_at(ledger, i)->sharpness;
            indices[count++] = i;
        }
    qsort(sharpness, count, sizeof *sharpness, compare_floats);
    const double good = sharpness[lround(GOOD_RANK * (count - 1))];
    int best = -1;
    for (int i = 0; i < count; i++)
        if (fabs(entry_at(ledger, indices[i])->sharpness - good) <= NEAR * good &&
            (best < 0 || ABS(i - count / 2) < ABS(best - count / 2)))
            best = i;
    return indices[MAX(best, 0)];
}

static long aligned_frames(const Outcome *outcome)
{
    return outcome->reference == STACK_REFERENCE_BLANK ? 0 : outcome->frames[FRAME_STACKED];
}

/* Runs `trial` with a ledger of its own, and keeps what it gives if that aligns `least` frames. */
static bool try_pass(Pass trial, long least, const Options *options, Engine *engine,
                     Outcome *outcome, bool *is_kept, RtError *error)
{
    GArray *ledger = trial.ledger;
    g_autoptr(GArray) copy = trial.ledger = g_array_copy(ledger);
    trial.measure_sharpness = false;
    Outcome other = {0};
    const bool ok = pass_run(&trial, options, engine, &other, error);
    *is_kept = ok && aligned_frames(&other) >= least;
    outcome_clear(*is_kept ? outcome : &other);
    if (*is_kept) {
        *outcome = other;
        g_array_append_vals(g_array_set_size(ledger, 0), copy->data, copy->len);
    }
    return ok;
}

/* Returns how many frames *candidate would have to align to be a better reference, or 0 if there is
 * no reason to look for one. */
static long find_candidate(const GArray *ledger, const Outcome *outcome, guint reference,
                           guint *candidate)
{
    const long aligned = aligned_frames(outcome);
    if (outcome->frames[FRAME_UNMATCHED] > aligned) {
        *candidate = find_good_frame(ledger, FRAME_UNMATCHED);
        return (long)(MORE * (double)aligned) + 1;
    }
    *candidate = find_good_frame(ledger, FRAME_STACKED);
    if (aligned == 0)
        return 2;
    const double poor = outcome->reference == STACK_REFERENCE_CUT ? POOR_IF_CUT : POOR;
    const bool is_poor =
        entry_at(ledger, reference)->sharpness < poor * entry_at(ledger, *candidate)->sharpness;
    return is_poor ? (long)ceil(AS_MANY * (double)aligned) : 0;
}

bool reference_improve(const Pass *pass, const Options *options, Engine *engine, Outcome *outcome,
                       RtError *error)
{
    const PixelFormat format = outcome->format;
    Pass trial = *pass;
    trial.format = &format;
    while (entry_at(pass->ledger, trial.reference)->status >= FRAME_REJECTED)
        trial.reference++;
    bool is_kept = true;
    for (int tries = 0; is_kept && tries < MOST_TRIES; tries++) {
        const guint reference = trial.reference;
        const long least = find_candidate(pass->ledger, outcome, reference, &trial.reference);
        if (least == 0 || trial.reference == reference)
            break;
        if (!try_pass(trial, least, options, engine, outcome, &is_kept, error))
            return false;
    }
    g_autofree float *pattern = g_steal_pointer(&outcome->pattern);
    trial.pattern = pattern;
    trial.reference = 0;
    if (pattern && !try_pass(trial, MAX(2, outcome->frames[FRAME_STACKED] / 2), options, engine,
                             outcome, &is_kept, error))
        return false;
    /* If no two of many frames match, their detail is noise, and they lie well where they are. */
    if (aligned_frames(outcome) > 1 || outcome->frames[FRAME_UNMATCHED] < 2)
        return true;
    trial.align = false;
    return try_pass(trial, 0, options, engine, outcome, &is_kept, error);
}
