#include "grader/suite/case.h"

#include "common/portable.h"

static const char *advise_on(size_t local)
{
    if (local == 1)
        return "A group may have just one work-item.";
    if (local > PORTABLE_GROUP_SIZE)
        return "A group may have far more than 256 work-items. Does a fixed number stand where "
               "get_local_size(0) should?";
    return local & (local - 1) ? "Note that this local size is not a power of two." : NULL;
}

void case_in_groups(Case *test, const char *more)
{
    const Shape *shape = &test->shape;
    test->needs_simulator = shape->local > PORTABLE_GROUP_SIZE && shape->local != WIDEST;
    if (test->needs_simulator)
        case_options(test, "%s", "");
    if (shape->local == WIDEST)
        case_label(test, "n = %zu in groups of the largest size allowed%s", shape->x, more);
    else
        case_label(test, "n = %zu in groups of %zu%s", shape->x, shape->local, more);
    case_scalar(test, "n", UINT, shape->x);
    test->advice = advise_on(shape->local);
}

size_t case_group_count(const Case *test)
{
    return (test->shape.x + test->shape.local - 1) / test->shape.local;
}

Launch group_launch(const Case *test, size_t items)
{
    return (Launch){{items}, {test->shape.local}, .any_local = test->shape.local == WIDEST};
}
