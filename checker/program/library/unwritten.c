/* Right code may read unwritten memory and discard the value. So such a launch is run again with
 * other rubbish there, and the words that then come out differently are in doubt. Later launches
 * pass the doubt on in the same way. It becomes a finding when those words reach the host. */
#include "checker/program/library/library.h"

/* A launch takes three times as long, so only the first few are tried. */
enum { MOST_TRIES = 8 };

typedef struct {
    size_t index;
    uint32_t value, other_value;
} Word;

typedef struct {
    size_t made; /* the number of the buffer's call, since an address may be used again */
    LIST_OF(Word) words;
    const Entry *cause;
} Doubt;

typedef struct {
    const Buffer *root;
    bool is_written;
    uint32_t *before, *other;
} Subject;

static GHashTable *doubts; /* by buffer */
static GData *tries;       /* by kernel */
static LIST_OF(Subject) subjects;

static Doubt *doubt_about(const Buffer *root)
{
    Doubt *doubt = doubts ? g_hash_table_lookup(doubts, root) : NULL;
    return doubt && doubt->made == root->object.made_by->number && doubt->words.count ? doubt
                                                                                      : NULL;
}

static void doubt_free(void *doubt)
{
    g_free(((Doubt *)doubt)->words.items);
    g_free(doubt);
}

static size_t tries_of(const Command *command)
{
    const char *kernel = ((const NDRange *)command->details)->kernel->name;
    return GPOINTER_TO_SIZE(g_datalist_get_data(&tries, kernel));
}

void unwritten_before(const Command *command)
{
    LIST_EACH (access, command->accesses) {
        const Buffer *root = access->buffer->root;
        Subject *subject = NULL;
        LIST_EACH (known, subjects)
            subject = known->root == root ? known : subject;
        if (root->image.type || tries_of(command) >= MOST_TRIES)
            continue;
        if (!subject)
            subject = list_add(subjects, {.root = root});
        if (access->writes && !subject->before)
            subject->before = buffer_read(root);
        subject->is_written |= access->writes;
    }
}

/* Each buffer has its own, so that a word that was copied differs from one that was left alone. */
static uint32_t other_rubbish(const Subject *subject)
{
    return 1 + (uint32_t)(subject - subjects.items);
}

static void write_other_contents(const Subject *subject)
{
    g_autofree uint32_t *words = g_memdup2(subject->before, subject->root->size);
    for (size_t i = 0; i < subject->root->size / sizeof *words; i++)
        words[i] = words[i] == POISON ? other_rubbish(subject) : words[i];
    const Doubt *doubt = doubt_about(subject->root);
    for (size_t i = 0; doubt && i < doubt->words.count; i++) {
        const Word *word = &doubt->words.items[i];
        if (subject->before[word->index] == word->value)
            words[word->index] = word->other_value;
    }
    buffer_write(subject->root, words);
}

static void compare(const Subject *subject, const Entry *cause)
{
    g_autofree uint32_t *words = buffer_read(subject->root);
    Doubt doubt = {.made = subject->root->object.made_by->number, .cause = cause};
    for (size_t i = 0; i < subject->root->size / sizeof *words; i++) {
        const bool is_untouched = words[i] == POISON && subject->other[i] == other_rubbish(subject);
        if (words[i] != subject->other[i] && !is_untouched)
            list_add(doubt.words, {i, words[i], subject->other[i]});
    }
    if (!doubts)
        doubts = g_hash_table_new_full(NULL, NULL, NULL, doubt_free);
    g_hash_table_insert(doubts, (void *)subject->root, g_memdup2(&doubt, sizeof doubt));
}

/* The second rehearsal leaves the true results. */
static void try_other_rubbish(const NDRange *launch, const Entry *cause)
{
    LIST_EACH (subject, subjects) {
        subject->before = subject->before ?: buffer_read(subject->root);
        write_other_contents(subject);
    }
    launch_rehearse(launch, 0);
    LIST_EACH (subject, subjects) {
        subject->other = subject->is_written ? buffer_read(subject->root) : NULL;
        buffer_write(subject->root, subject->before);
    }
    launch_rehearse(launch, POISON);
    LIST_EACH (subject, subjects)
        if (subject->is_written)
            compare(subject, cause);
}

/* There are few, and they last as long as the process. */
static const Entry *keep(Entry entry)
{
    static GSList *kept;
    Entry *copy = g_new(Entry, 1);
    schema_copy(&entry_schema, &entry, copy);
    copy->evidence.at = entry.evidence.at;
    kept = g_slist_prepend(kept, copy);
    return copy;
}

void unwritten_after(const Command *command, const Evidence *read)
{
    const NDRange *launch = command->details;
    const Entry *cause = NULL;
    LIST_EACH (subject, subjects)
        if (doubt_about(subject->root))
            cause = doubt_about(subject->root)->cause;
    if (!cause && read && subjects.count)
        cause = keep(launch_entry(command, read));
    if (cause) {
        g_datalist_set_data(&tries, launch->kernel->name, GSIZE_TO_POINTER(tries_of(command) + 1));
        try_other_rubbish(launch, cause);
    }
    LIST_EACH (subject, subjects) {
        g_free(subject->before);
        g_free(subject->other);
    }
    g_clear_pointer(&subjects.items, g_free);
    subjects.count = 0;
}

/* Whether the bytes in doubt are the rubbish itself, and not something computed from it. */
static bool is_copied_rubbish(const Word *word)
{
    for (uint32_t byte = 0xff; byte; byte <<= 8)
        if ((word->value ^ word->other_value) & byte && (word->value ^ POISON) & byte)
            return false;
    return true;
}

/* How many of the words that a download fetches are spoilt; 0 if they may all be padding. */
static size_t count_spoilt(const BufferAccess *access, const Doubt *doubt)
{
    const Buffer *root = access->buffer->root;
    g_autofree uint32_t *words = buffer_read(root);
    const size_t first = (access->buffer->origin + access->offset) / sizeof *words;
    const size_t count = access->size / sizeof *words;
    size_t spoilt = 0, copied = 0, written = 0;
    LIST_EACH (word, doubt->words) {
        const bool is_fetched = word->index - first < count && words[word->index] == word->value;
        spoilt += is_fetched;
        copied += is_fetched && is_copied_rubbish(word);
    }
    for (size_t i = first; i < first + count; i++)
        written += words[i] != POISON;
    /* A struct or a vector is stored whole, with the members that nobody needs. */
    const bool has_members = !root->scalar_size || root->element_size > root->scalar_size;
    if (has_members && copied == spoilt && spoilt < count)
        return 0;
    /* A buffer's padding may be worked on, read back and then ignored. */
    return doubt->cause->evidence.argument && 2 * spoilt <= written ? 0 : spoilt;
}

void unwritten_check_download(const Command *command)
{
    const Call *call = command->object.made_by;
    const BufferAccess *access = list_at(command->accesses, 0);
    const Doubt *doubt = access ? doubt_about(access->buffer->root) : NULL;
    if (!doubt || !(call->down || call->mapped_down) || !access->is_exact)
        return;
    const size_t spoilt = count_spoilt(access, doubt);
    if (!spoilt)
        return;
    g_autofree char *effect =
        g_strdup_printf("and %zu of the %zu bytes that this %s fetches depend on it",
                        spoilt * sizeof(uint32_t), access->size, call->name);
    Entry entry = *doubt->cause;
    entry.evidence.certainty = CERTAIN;
    entry.evidence.related = effect;
    entry.evidence.related_at = call->at;
    record(entry);
}
