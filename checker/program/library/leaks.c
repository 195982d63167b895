/* Objects that are left at the end do no harm. But if one place makes them again and again, and
 * each has had its last use before the next comes, a long run will use up the device. */
#include "checker/program/library/library.h"

enum { GROWTH_AT_END = 8, GROWTH_SO_FAR = 100 };

typedef struct {
    const Object *last;
    size_t count, abandoned;
} Site;

static const Call *owner_of(const Object *object)
{
    return object->retained_by && object->references > 1 ? object->retained_by : object->made_by;
}

/* A cache has many programs and kernels, but no two alike. */
static bool is_replaced(const Object *old, const Object *new)
{
    if (old->type == OBJECT_PROGRAM)
        return g_string_equal(((const Program *)old)->source, ((const Program *)new)->source) &&
               g_strcmp0(((const Program *)old)->options, ((const Program *)new)->options) == 0;
    if (old->type == OBJECT_KERNEL &&
        (!g_str_equal(((const Kernel *)old)->name, ((const Kernel *)new)->name) ||
         ((const Kernel *)old)->program->build != ((const Kernel *)new)->program->build))
        return false;
    /* A pool is made in one go, and may never be needed. */
    const bool was_used =
        old->type == OBJECT_EVENT || new->made_by->number > old->made_by->number + 1;
    return was_used && old->last_used < new->made_by->number;
}

static void record_growth(const Site *site, bool has_ended)
{
    const Object *object = site->last;
    EvidenceList list = {0};
    evidence_add(
        &list, CERTAIN, KIND_LEAK, owner_of(object)->at,
        "%s makes one %s after another, and %zu are never released\nEach turn of the loop "
        "leaves one behind, so a long run uses up the memory. Call %s after its last use%s.",
        object->made_by->name, object_noun(object->type), site->count,
        object_release_name(object->type),
        object->type == OBJECT_EVENT ? ", or pass NULL if you need no event" : "");
    record((Entry){.role = has_ended ? ROLE_FAULT : ROLE_GROWTH, .evidence = list.items[0]});
    evidence_clear(&list);
}

/* One warning for all, at the first buffer if there is one, since that holds the most. */
static void record_left(const GPtrArray *left)
{
    size_t counts[OBJECT_EVENT + 1] = {0};
    const Object *shown = NULL;
    for (size_t i = 0; i < left->len; i++) {
        const Site *site = left->pdata[i];
        counts[site->last->type] += site->count;
        if (!shown || (shown->type != OBJECT_BUFFER && site->last->type == OBJECT_BUFFER))
            shown = site->last;
    }
    if (!shown)
        return;
    g_autoptr(GString) all = g_string_new(NULL);
    for (ObjectType type = 0; type < G_N_ELEMENTS(counts); type++)
        if (counts[type])
            g_string_append_printf(all, "%s%zu %s%s", all->len ? ", " : "", counts[type],
                                   object_noun(type), counts[type] == 1 ? "" : "s");
    EvidenceList list = {0};
    evidence_add(
        &list, SUSPECTED, KIND_LEAK, owner_of(shown)->at,
        "the program ends without releasing this %s\nIn all it leaves %s. That does no harm "
        "at the end of a program, but would in a function that is called often.",
        object_noun(shown->type), all->str)
        ->is_warning = true;
    record((Entry){.evidence = list.items[0]});
    evidence_clear(&list);
}

void leaks_record(bool has_ended)
{
    g_autoptr(GHashTable) by_place = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) sites = g_ptr_array_new_with_free_func(g_free);
    for (const GList *node = objects_all()->head; node; node = node->next) {
        const Object *object = node->data;
        if (!object->references)
            continue;
        void *key = GSIZE_TO_POINTER((size_t)object->made_by->at.stack << 8 | object->type);
        Site *site = g_hash_table_lookup(by_place, key);
        if (!site) {
            g_ptr_array_add(sites, site = g_new0(Site, 1));
            g_hash_table_insert(by_place, key, site);
        }
        site->abandoned += site->last && is_replaced(site->last, object);
        site->last = object;
        site->count++;
    }
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (size_t i = 0; i < sites->len; i++) {
        Site *site = sites->pdata[i];
        if (site->abandoned >= (has_ended ? GROWTH_AT_END : GROWTH_SO_FAR))
            record_growth(site, has_ended);
        else
            g_ptr_array_add(left, site);
    }
    /* A program that gives up need not tidy up. */
    if (has_ended && !status->exit)
        record_left(left);
}
