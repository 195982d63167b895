/* Two commands that nothing orders may share a buffer, if they keep to different bytes or only
 * read. The strict driver cannot tell that of a kernel, so the simulator says which bytes it used.
 */
#include "checker/program/library/library.h"

#include <string.h>

/* Each takes as much memory as its buffer. */
enum { MOST_TRIES = 4 };

typedef struct {
    const Buffer *root;
    size_t calls[2]; /* the numbers of those that made the commands; 0 once one has run */
    uint8_t *uses;   /* a Use for each byte, by the one that ran first */
    Evidence evidence;
    bool is_proved;
} Clash;

static GSList *clashes;

void clashes_add(const BufferAccess *later, const BufferAccess *earlier, const Evidence *seen)
{
    static GHashTable *tries;
    if (!tries)
        tries = g_hash_table_new(NULL, NULL);
    void *places = GSIZE_TO_POINTER((size_t)seen->at.stack << 32 | seen->related_at.stack);
    const size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(tries, places));
    if (count >= MOST_TRIES)
        return;
    g_hash_table_insert(tries, places, GSIZE_TO_POINTER(count + 1));
    Clash clash = {
        .root = later->buffer->root,
        .calls = {earlier->command->object.made_by->number, later->command->object.made_by->number},
        .uses = g_malloc0(later->buffer->root->size),
        .evidence = evidence_copy(seen)};
    clashes = g_slist_prepend(clashes, g_memdup2(&clash, sizeof clash));
}

static bool takes_part(const Clash *clash, const Command *command)
{
    const size_t call = command->object.made_by->number;
    return clash->calls[0] == call || clash->calls[1] == call;
}

bool clashes_involve(const Command *command, const Buffer *buffer)
{
    for (const GSList *node = clashes; node; node = node->next) {
        const Clash *clash = node->data;
        if (takes_part(clash, command) && (!buffer || clash->root == buffer->root))
            return true;
    }
    return false;
}

static void note_use(const Buffer *buffer, size_t offset, size_t size, Use use)
{
    for (const GSList *node = clashes; node; node = node->next) {
        Clash *clash = node->data;
        if (clash->root != buffer->root || !takes_part(clash, current_command))
            continue;
        uint8_t *uses = clash->uses + buffer->origin + offset;
        if (clash->calls[0] && clash->calls[1])
            memset(uses, use, size);
        else
            for (size_t i = 0; i < size; i++)
                clash->is_proved |= uses[i] && (uses[i] != use || use == USE_WRITE);
    }
}

void clashes_note_use(size_t parameter, size_t offset, size_t size, Use use)
{
    const Buffer *buffer = ((const NDRange *)current_command->details)->arguments[parameter].buffer;
    if (buffer && !buffer->image.type)
        note_use(buffer, offset, size, use);
}

static void settle(Clash *clash)
{
    clash->evidence.certainty = CERTAIN;
    if (clash->is_proved)
        record((Entry){.evidence = clash->evidence});
    clashes = g_slist_remove(clashes, clash);
    schema_clear(&evidence_schema, &clash->evidence);
    g_free(clash->uses);
    g_free(clash);
}

void clashes_note_command(const Command *command)
{
    LIST_EACH (access, command->accesses)
        if (access->is_exact)
            note_use(access->buffer, access->offset, access->size,
                     access->writes ? USE_WRITE : USE_READ);
    for (GSList *node = clashes, *next; node; node = next) {
        next = node->next;
        Clash *clash = node->data;
        if (!takes_part(clash, command))
            continue;
        clash->calls[clash->calls[1] == command->object.made_by->number] = 0;
        if (!clash->calls[0] && !clash->calls[1])
            settle(clash);
    }
}
