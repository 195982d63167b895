/* Structs to JSON and back. A schema lists a struct's members once, and the compiler checks each.
 *
 *   SCHEMA(point_schema, Point, FIELD(x), FIELD(y), FIELD(label, .is_optional = true));
 *
 * A member is a bool, an integer, a double, text (char *), bytes (GBytes *) or, in the forms below,
 * a struct, list or array. The struct owns all that it points to. */
#pragma once

#include "common/list.h"

#include <jansson.h>
#include <stddef.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct Schema Schema;

typedef struct {
    const char *member;
    size_t offset, size;
    const Schema *schema; /* of the member, or of its elements */
    enum { HOLDS_ONE, HOLDS_POINTER, HOLDS_LIST, HOLDS_ARRAY } form;

    const char *key;          /* if not the member's name. With "", a struct's keys join these. */
    const char *const *names; /* for an enum: of its values, in order, ending with NULL */
    /* It is left out when it is all zeros. Other text is never NULL once it has been read. */
    bool is_optional;
    /* A list that is written as an object. Its elements have the members `key` and `value`. */
    bool is_map;
} Field;

struct Schema {
    enum {
        SCHEMA_STRUCT,
        SCHEMA_BOOL,
        SCHEMA_SIGNED,
        SCHEMA_UNSIGNED,
        SCHEMA_REAL,
        SCHEMA_NUMBER,
        SCHEMA_TEXT,
        SCHEMA_BYTES,
    } kind;
    size_t size;
    const Field *(*fields)(void); /* the last has no member */
};

extern const Schema bool_schema, int_schema, unsigned_schema, long_schema, size_schema,
    double_schema, text_schema, bytes_schema;
/* For a double that is written as an integer if it is one, and is NAN where the JSON has none. */
extern const Schema number_schema;

#define SCHEMA(name, Struct, ...)                         \
    static const Field *name##_fields(void)               \
    {                                                     \
        typedef Struct Described;                         \
        static const Field fields[] = {__VA_ARGS__, {0}}; \
        return fields;                                    \
    }                                                     \
    const Schema name = {SCHEMA_STRUCT, sizeof(Struct), name##_fields}

/* clang-format off */
#define MEMBER(name) (((Described *)NULL)->name)
#define SCHEMA_OF(value) _Generic((value), bool: &bool_schema, int: &int_schema, \
    unsigned: &unsigned_schema, long: &long_schema, unsigned long: &size_schema, \
    double: &double_schema, char *: &text_schema, GBytes *: &bytes_schema)
#define DESCRIBE(name, ...) \
    {.member = #name, .offset = offsetof(Described, name), .size = sizeof(__typeof__(MEMBER(name))), __VA_ARGS__}

/* Each may end with .key, .names, .is_optional or .is_map. */
#define FIELD(name, ...) DESCRIBE(name, .schema = SCHEMA_OF(MEMBER(name)), __VA_ARGS__)
#define ARRAY_FIELD(name, ...) DESCRIBE(name, .form = HOLDS_ARRAY, .schema = SCHEMA_OF(*MEMBER(name)), __VA_ARGS__)
#define STRUCT_FIELD(name, ...) DESCRIBE(name, .schema = &__VA_ARGS__)
#define POINTER_FIELD(name, ...) DESCRIBE(name, .form = HOLDS_POINTER, .is_optional = true, .schema = &__VA_ARGS__)
#define LIST_FIELD(name, ...) DESCRIBE(name, .form = HOLDS_LIST, .schema = &__VA_ARGS__)
/* All the fields of another schema of the same struct. */
#define FIELDS_OF(other) {.member = "", .size = sizeof(Described), .schema = &(other)}
/* clang-format on */

json_t *schema_encode(const Schema *schema, const void *value);
/* Fills `value` whatever the JSON holds: what is missing is zero, and numbers are clamped to their
 * types. Returns false if `json` is NULL, anything in it has the wrong type, or an enum's name is
 * missing. */
bool schema_decode(const Schema *schema, const json_t *json, void *value);
/* Frees what `value` points to, and leaves zeros. */
void schema_clear(const Schema *schema, void *value);
void schema_copy(const Schema *schema, const void *value, void *copy);

/* The same as text: on one line, or indented, and with a line break at its end. The caller frees
 * it. */
char *schema_print(const Schema *schema, const void *value, bool is_indented);
bool schema_parse(const Schema *schema, const char *text, size_t length, void *value);

/* The same in a file, which appears whole or not at all. One that is missing reads as zeros. */
bool schema_save(const Schema *schema, const void *value, const char *path, GError **error);
bool schema_load(const Schema *schema, const char *path, void *value);
