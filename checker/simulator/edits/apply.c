/* Makes a job's edit as the kernel runs, or finds out which edits would make any difference. */
#include "checker/simulator/edits/edits.h"

typedef struct {
    size_t candidate;
    const Change *change;
} Watch;

typedef LIST_OF(Watch) Watches;

static struct {
    const Edits *edits;
    Watches *by_point;
    bool *is_reached;       /* by point */
    bool *makes_difference; /* by candidate; NULL unless they are being listed */
} now;

static int64_t id_value(IdFunction function, unsigned dimension)
{
    const Position *at = &sim_position;
    const size_t values[] = {
        [ID_GLOBAL] = at->origin[dimension] + at->local[dimension],
        [ID_LOCAL] = at->local[dimension],
        [ID_GROUP] = at->group[dimension],
        [ID_GLOBAL_SIZE] = at->grid->global[dimension],
        [ID_LOCAL_SIZE] = at->grid->local[dimension],
        [ID_GROUP_COUNT] = at->grid->groups[dimension],
    };
    return (int64_t)values[function];
}

static int64_t term_value(Term term, void *const *variables)
{
    if (term.kind == TERM_ID)
        return id_value(term.number, term.detail);
    if (term.kind == TERM_CONSTANT)
        return term.number;
    const void *bytes = variables[term.number];
    return term.detail == 8   ? *(const int64_t *)bytes
           : term.detail == 4 ? *(const int32_t *)bytes
           : term.detail == 2 ? *(const uint16_t *)bytes
                              : *(const uint8_t *)bytes;
}

static int64_t join(Operator joiner, int64_t left, int64_t right, bool is_signed)
{
    const uint64_t a = left, b = right;
    const bool is_less = is_signed ? left < right : a < b;
    switch (joiner) {
    case OPERATOR_ADD:
        return (int64_t)(a + b);
    case OPERATOR_SUBTRACT:
        return (int64_t)(a - b);
    case OPERATOR_MULTIPLY:
        return (int64_t)(a * b);
    case OPERATOR_DIVIDE:
        return right > 0 ? left / right : 0;
    case OPERATOR_REMAINDER:
        return right > 0 ? left % right : 0;
    case OPERATOR_LESS:
        return is_less;
    case OPERATOR_AT_MOST:
        return is_less || a == b;
    case OPERATOR_GREATER:
        return !is_less && a != b;
    case OPERATOR_AT_LEAST:
        return !is_less;
    case OPERATOR_EQUAL:
        return a == b;
    case OPERATOR_UNEQUAL:
        return a != b;
    default:
        return right;
    }
}

static int64_t changed(const Change *change, int64_t value, void *const *variables, int64_t left,
                       int64_t right)
{
    return change->term.kind == TERM_OPERATION
               ? join(change->joiner, left, right, change->term.detail)
               : join(change->joiner, value, term_value(change->term, variables), true);
}

static __attribute__((noinline)) int64_t watch(int64_t value, unsigned point,
                                               void *const *variables, int64_t left, int64_t right)
{
    Watches *watches = &now.by_point[point];
    if (!now.makes_difference)
        return changed(watches->items->change, value, variables, left, right);
    const unsigned unused_bits = 64 - now.edits->points.items[point].bits;
    for (size_t i = watches->count; i-- > 0;) {
        const Watch *each = &watches->items[i];
        if ((uint64_t)(changed(each->change, value, variables, left, right) ^ value)
            << unused_bits) {
            now.makes_difference[each->candidate] = true;
            watches->items[i] = watches->items[--watches->count];
        }
    }
    return value;
}

int64_t sim_edit(int64_t value, unsigned point, void *const *variables, int64_t left, int64_t right)
{
    now.is_reached[point] = true;
    return now.by_point[point].count ? watch(value, point, variables, left, right) : value;
}

static void begin_watching(size_t candidate)
{
    LIST_EACH (change, now.edits->candidates.items[candidate].changes)
        list_add(now.by_point[change->point], {candidate, change});
}

void edits_begin_launch(const Edits *edits, const SimulatorOptions *options)
{
    now.edits = edits;
    if (!edits)
        return;
    now.by_point = g_new0(Watches, edits->points.count);
    now.is_reached = g_new0(bool, edits->points.count);
    if (options->lists_edits) {
        now.makes_difference = g_new0(bool, edits->candidates.count + 1);
        for (size_t i = 0; i < edits->candidates.count; i++)
            begin_watching(i);
    } else if (options->edit && options->edit <= edits->candidates.count) {
        begin_watching(options->edit - 1);
    }
}

static char *subject_of(const Candidate *candidate)
{
    const Change *first = candidate->changes.items, *last = list_end(candidate->changes) - 1;
    const Point *point = &now.edits->points.items[first->point];
    const Point *other = &now.edits->points.items[last->point];
    if (point->term.kind == TERM_OPERATION && first->joiner == OPERATOR_TAKE_SECOND)
        return g_strdup_printf("the whole test with %s", point->name);
    if (first < last && last->joiner == OPERATOR_MULTIPLY)
        return g_strdup_printf("the scale of %s", point->name);
    if (!g_str_equal(point->name, other->name))
        return g_strdup_printf("the order of %s and %s", point->name, other->name);
    return g_strdup(point->name);
}

static void list_edits(EditList *listed)
{
    LIST_EACH (known, *listed)
        now.makes_difference[known->number - 1] = false;
    for (size_t i = 0; i < now.edits->candidates.count; i++) {
        const Candidate *candidate = &now.edits->candidates.items[i];
        const int line = now.edits->points.items[candidate->changes.items->point].line;
        if (now.makes_difference[i])
            list_add(*listed, {i + 1, candidate->rank, line, subject_of(candidate)});
    }
}

static void note_lines(char **lines)
{
    int last = 0;
    LIST_EACH (point, now.edits->points)
        last = MAX(last, point->line);
    /* A #line can name any number. */
    last = MIN(last, G_MAXINT16);
    if (!*lines)
        *lines = g_strnfill(last + 1, '0');
    for (size_t i = 0; i < now.edits->points.count; i++)
        if (now.is_reached[i])
            (*lines)[CLAMP(now.edits->points.items[i].line, 0, last)] = '1';
}

void edits_end_launch(Simulation *summary)
{
    if (!now.edits)
        return;
    if (now.makes_difference)
        list_edits(&summary->edits);
    note_lines(&summary->lines);
    g_free(now.is_reached);
    for (size_t i = 0; i < now.edits->points.count; i++)
        g_free(now.by_point[i].items);
    g_free(now.by_point);
    g_clear_pointer(&now.makes_difference, g_free);
}
