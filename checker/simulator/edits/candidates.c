/* Says which changes are worth trying, and ranks them by how common the slip that they undo is. */
#include "checker/simulator/edits/edits.h"

enum { RANK_SLIP, RANK_OTHER_TERM, RANK_REPEATED_SLIP, RANK_MISSING_TERM };
/* These keep the list in proportion to the code. */
enum { MOST_CONSTANTS = 6, MOST_REPEATS = 4, FURTHEST_EXCHANGE = 3 };

typedef struct {
    Edits *edits;
    size_t first;
    Terms constants; /* above 1 */
    unsigned dimensions;
} Function;

static Term constant(int64_t number)
{
    return (Term){TERM_CONSTANT, number, 0};
}

static bool is_same(Term a, Term b)
{
    return a.kind == b.kind && a.number == b.number && a.detail == b.detail;
}

static bool has_term(Terms terms, Term term)
{
    return list_find(each, terms, is_same(*each, term));
}

static const Point *point_at(const Function *function, size_t number)
{
    return list_at(function->edits->points, number);
}

static Candidate *propose(Function *function, unsigned rank, size_t point, Operator joiner,
                          Term term)
{
    Candidate *candidate = list_add(function->edits->candidates, {.rank = rank});
    list_add(candidate->changes, {point, joiner, term});
    return candidate;
}

static void propose_instead(Function *function, unsigned rank, size_t point, Term term)
{
    if (!is_same(term, point_at(function, point)->term))
        propose(function, rank, point, OPERATOR_TAKE_SECOND, term);
}

static void propose_off_by_one(Function *function, unsigned rank, size_t point)
{
    propose(function, rank, point, OPERATOR_ADD, constant(1));
    propose(function, rank, point, OPERATOR_SUBTRACT, constant(1));
}

static void propose_for_operation(Function *function, size_t point, Operator own)
{
    const bool compares = own >= OPERATOR_LESS;
    const Operator end = compares ? OPERATOR_COUNT : OPERATOR_LESS;
    for (Operator other = compares ? OPERATOR_LESS : OPERATOR_ADD; other < end; other++)
        if (other != own)
            propose(function, !compares || other == (own ^ 1) ? RANK_SLIP : RANK_OTHER_TERM, point,
                    other, point_at(function, point)->term);
    if (compares) {
        propose_instead(function, RANK_SLIP, point, constant(0));
        propose_instead(function, RANK_SLIP, point, constant(1));
    } else if (own > OPERATOR_SUBTRACT) {
        propose_off_by_one(function, RANK_OTHER_TERM, point);
    }
}

static void propose_ids(Function *function, size_t point, Term own)
{
    for (IdFunction id = 0; id < ID_FUNCTION_COUNT; id++) {
        for (unsigned dimension = 0; dimension < function->dimensions; dimension++) {
            const bool is_near =
                own.kind == TERM_ID && (id == own.number || dimension == own.detail);
            if (is_near || own.kind != TERM_ID)
                propose_instead(function, is_near ? RANK_SLIP : RANK_MISSING_TERM, point,
                                (Term){TERM_ID, id, dimension});
        }
    }
}

static void propose_missing(Function *function, size_t point, Terms terms)
{
    LIST_EACH (term, terms)
        for (Operator joiner = OPERATOR_ADD; joiner <= OPERATOR_MULTIPLY; joiner++)
            propose(function, RANK_MISSING_TERM, point, joiner, *term);
}

/* With a further term, such a test may hold only in the odd case that a faulty branch gets right.
 */
static bool is_tested_for_equality(const Function *function, size_t number)
{
    for (size_t next = number + 1; next <= number + 2 && point_at(function, next); next++)
        if (point_at(function, next)->term.kind == TERM_OPERATION)
            return point_at(function, next)->term.number >= OPERATOR_EQUAL;
    return false;
}

static void propose_for_term(Function *function, size_t number, const Point *point)
{
    const TermKind kind = point->term.kind;
    propose_off_by_one(function, kind == TERM_CONSTANT ? RANK_SLIP : RANK_OTHER_TERM, number);
    LIST_EACH (variable, point->variables)
        propose_instead(function, kind == TERM_VARIABLE ? RANK_SLIP : RANK_OTHER_TERM, number,
                        *variable);
    LIST_EACH (other, function->constants)
        propose_instead(function, RANK_OTHER_TERM, number, *other);
    /* Many a faulty kernel is right if it takes its group for one work-item. */
    for (int value = 0; value <= 1 && kind != TERM_ID; value++)
        propose_instead(function, RANK_OTHER_TERM, number, constant(value));
    propose_ids(function, number, point->term);
    if (kind == TERM_CONSTANT) {
        propose(function, RANK_OTHER_TERM, number, OPERATOR_MULTIPLY, constant(2));
        propose(function, RANK_OTHER_TERM, number, OPERATOR_DIVIDE, constant(2));
    } else if (!is_tested_for_equality(function, number)) {
        for (unsigned dimension = 0; dimension < function->dimensions; dimension++)
            propose(function, RANK_MISSING_TERM, number, OPERATOR_ADD,
                    (Term){TERM_ID, ID_LOCAL, dimension});
        propose_missing(function, number, function->constants);
        propose_missing(function, number, point->variables);
    }
}

/* The next use of the same variable, or 0. */
static size_t next_use(const Function *function, size_t number)
{
    for (size_t next = number + 1; point_at(function, next); next++)
        if (is_same(point_at(function, next)->term, point_at(function, number)->term))
            return next;
    return 0;
}

/* The same wrong name in a guard and in its index, or more often still on one line. */
static void propose_repeats(Function *function, size_t first, Term other)
{
    size_t uses[MOST_REPEATS] = {first};
    for (size_t count = 1; count < MOST_REPEATS; count++) {
        uses[count] = next_use(function, uses[count - 1]);
        if (!uses[count] ||
            point_at(function, uses[count])->line != point_at(function, first)->line)
            return;
        Candidate *candidate =
            propose(function, RANK_REPEATED_SLIP, first, OPERATOR_TAKE_SECOND, other);
        for (size_t i = 1; i <= count; i++)
            list_add(candidate->changes, {uses[i], OPERATOR_TAKE_SECOND, other});
    }
}

/* As in tile[x][y] for tile[y][x]. */
static void propose_exchanges(Function *function, size_t first, const Point *point)
{
    size_t passed = 0;
    for (size_t number = first + 1; point_at(function, number); number++) {
        const Point *other = point_at(function, number);
        if (other->line != point->line || passed == FURTHEST_EXCHANGE)
            return;
        passed += other->term.kind == TERM_VARIABLE;
        if (other->term.kind != TERM_VARIABLE || is_same(other->term, point->term))
            continue;
        Candidate *candidate =
            propose(function, RANK_REPEATED_SLIP, first, OPERATOR_TAKE_SECOND, other->term);
        list_add(candidate->changes, {number, OPERATOR_TAKE_SECOND, point->term});
    }
}

/* A loop's counter that counts tiles, say, and is used as if it counted elements. The first change
 * leaves the loop's own line as it is, and makes that the candidate's line. */
static void propose_scalings(Function *function, size_t first, Terms factors)
{
    LIST_EACH (factor, factors) {
        Candidate *candidate =
            propose(function, RANK_REPEATED_SLIP, first, OPERATOR_ADD, constant(0));
        for (size_t use = first; (use = next_use(function, use));)
            if (!point_at(function, use)->is_in_declaration)
                list_add(candidate->changes, {use, OPERATOR_MULTIPLY, *factor});
    }
}

static bool is_first_use(const Function *function, size_t number)
{
    for (size_t earlier = function->first; earlier < number; earlier++)
        if (is_same(point_at(function, earlier)->term, point_at(function, number)->term))
            return false;
    return true;
}

static void propose_for_uses(Function *function, size_t number, const Point *point)
{
    LIST_EACH (variable, point->variables)
        if (!is_same(*variable, point->term))
            propose_repeats(function, number, *variable);
    propose_exchanges(function, number, point);
    if (point->is_in_declaration && is_first_use(function, number)) {
        propose_scalings(function, number, function->constants);
        propose_scalings(function, number, point->variables);
    }
}

void edits_propose(Edits *edits, size_t first)
{
    Function function = {edits, first, .dimensions = 1};
    for (size_t i = first; i < edits->points.count; i++) {
        const Term term = edits->points.items[i].term;
        if (term.kind == TERM_CONSTANT && term.number > 1 && !has_term(function.constants, term) &&
            function.constants.count < MOST_CONSTANTS)
            list_add(function.constants, term);
        if (term.kind == TERM_ID)
            function.dimensions = MAX(function.dimensions, term.detail + 1);
    }
    for (size_t i = first; i < edits->points.count; i++) {
        const Point *point = &edits->points.items[i];
        if (point->term.kind == TERM_OPERATION)
            propose_for_operation(&function, i, point->term.number);
        else
            propose_for_term(&function, i, point);
        if (point->term.kind == TERM_VARIABLE)
            propose_for_uses(&function, i, point);
        /* The source may have lost its only mention of the next dimension. */
        if (point->term.kind == TERM_ID && point->term.number <= ID_GROUP &&
            function.dimensions < 3)
            propose_instead(&function, RANK_SLIP, i,
                            (Term){TERM_ID, point->term.number, function.dimensions});
    }
    g_free(function.constants.items);
}

void edits_free(Edits *edits)
{
    LIST_EACH (point, edits->points) {
        g_free(point->name);
        g_free(point->variables.items);
    }
    LIST_EACH (candidate, edits->candidates)
        g_free(candidate->changes.items);
    g_free(edits->points.items);
    g_free(edits->candidates.items);
    g_free(edits);
}
