#include "grader/judge/runs/reply.h"

static const json_int_t largest_whole = (1LL << 40) - 1;
static const double largest_decimal = 1e100;

static void bound_numbers(json_t *value)
{
    if (json_is_integer(value))
        json_integer_set(value, CLAMP(json_integer_value(value), -largest_whole, largest_whole));
    if (json_is_real(value))
        json_real_set(value, CLAMP(json_real_value(value), -largest_decimal, largest_decimal));
    size_t i;
    const char *key;
    json_t *member;
    json_array_foreach (value, i, member)
        bound_numbers(member);
    json_object_foreach (value, key, member)
        bound_numbers(member);
}

json_t *reply_sanitize(json_t *reply)
{
    const char *key;
    json_t *member;
    json_object_foreach (reply, key, member)
        if (!g_str_equal(key, "result"))
            bound_numbers(member);
    json_t *files = json_object_get(reply, "files");
    json_object_foreach (files, key, member)
        if (!json_is_string(member))
            json_object_set_new(files, key, json_string(""));
    return reply;
}
