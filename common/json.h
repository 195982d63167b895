/* Short ways to read Jansson objects. A member that is missing or of another type reads as empty.
 */
#pragma once

#include "common/schema.h"
#include <stdbool.h>

static inline const char *json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline json_int_t json_whole(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static inline double json_decimal(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline bool json_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

/* Jansson refuses text that is not UTF-8, which a student's program is free to produce. */
static inline json_t *json_any_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_string(valid);
}
