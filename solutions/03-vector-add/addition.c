#include "addition.h"

void expect_sums(Case *test, const Array *a, const Array *b, Array *sum)
{
    for (size_t y = 0; y < sum->layout.height; y++) {
        for (size_t x = 0; x < sum->layout.width; x++) {
            const size_t i = y * sum->layout.pitch + x;
            const double left = array_get(a, i), right = array_get(b, i);
            const double magnitude = fabs(left) + fabs(right) + test->secret;
            array_expect(sum, i, left + right + test->secret, rounding_error(2, magnitude));
        }
    }
}

void add_vectors(Case *test)
{
    const size_t n = test->shape.x;
    case_label(test, "n = %zu", n);
    test->can_shrink = true;
    const Array *a = case_input(test, "a", FLOAT, LIST(n), -100, 100);
    const Array *b = case_input(test, "b", FLOAT, LIST(n), -100, 100);
    expect_sums(test, a, b, case_output(test, "sum", FLOAT, LIST(n)));
    case_scalar(test, "n", UINT, n);
}
