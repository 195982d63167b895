#include "tests/fuzz/fuzz.h"

#define PICK(random, count) g_rand_int_range(random, 0, (int)(count))

static const char AWKWARD[] =
    "[null, true, false, [], {}, [[]], [{}], {\"\": {}}, \"\", \"\\n\", \"%n%s\", \"(\\\\\","
    " \"\\u001b[2J<b>\\u202e\", 0, 1, -1, 2, 31, 33, 255, 65536, 2147483647, -2147483648,"
    " 4294967296, 9223372036854775807, -9223372036854775808, 0.0, 0.5, -0.5, 1e-320, 1e18, 1e308,"
    " -1e308]";

/* Where a value sits: under `key` in an object, or else at `index` in an array. */
typedef struct {
    json_t *parent, *value;
    const char *key;
    size_t index;
} Slot;

static void list_slots(json_t *parent, GArray *slots)
{
    Slot slot = {.parent = parent};
    json_array_foreach (parent, slot.index, slot.value) {
        g_array_append_val(slots, slot);
        list_slots(slot.value, slots);
    }
    json_object_foreach (parent, slot.key, slot.value) {
        g_array_append_val(slots, slot);
        list_slots(slot.value, slots);
    }
}

static void fill(const Slot *slot, const json_t *value)
{
    if (slot->key)
        json_object_set_new(slot->parent, slot->key, json_deep_copy(value));
    else
        json_array_set_new(slot->parent, slot->index, json_deep_copy(value));
}

static void change_one(json_t *document, const json_t *awkward, GRand *random)
{
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    list_slots(document, slots);
    if (slots->len == 0)
        return;
    const Slot *slot = &g_array_index(slots, Slot, PICK(random, slots->len));
    const Slot *other = &g_array_index(slots, Slot, PICK(random, slots->len));
    const int choice = PICK(random, 8);
    if (choice == 0 && slot->key)
        json_object_del(slot->parent, slot->key);
    else if (choice == 0)
        json_array_remove(slot->parent, slot->index);
    else if (choice == 1 && slot->key && other->key)
        json_object_set_new(slot->parent, other->key, json_deep_copy(other->value));
    else if (choice == 1)
        json_array_append_new(slot->parent, json_deep_copy(slot->value));
    else if (choice == 2)
        fill(slot, other->value);
    else
        fill(slot, json_array_get(awkward, PICK(random, json_array_size(awkward))));
}

bool mutate_json(GString *input, GRand *random)
{
    g_autoptr(json_t) document = json_loadb(input->str, input->len, 0, NULL);
    if (!document)
        return false;
    g_autoptr(json_t) awkward = json_loads(AWKWARD, 0, NULL);
    for (int changes = 1 << PICK(random, 4); changes > 0; changes--)
        change_one(document, awkward, random);
    g_autofree char *text = json_dumps(document, JSON_COMPACT);
    g_string_assign(input, text);
    return true;
}

void mutate_bytes(GString *input, GRand *random)
{
    for (int changes = 1 << PICK(random, 3); changes > 0 && input->len > 0; changes--) {
        const int at = PICK(random, input->len);
        const int length = PICK(random, MIN(input->len - at, 16)) + 1;
        const int choice = PICK(random, 3);
        if (choice == 0)
            input->str[at] = (char)PICK(random, 256);
        else if (choice == 1)
            g_string_erase(input, at, length);
        else
            g_string_insert_len(input, PICK(random, input->len), input->str + at, length);
    }
}
