#include "checker/program/library/library.h"

#include "common/text.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static Status unshared;
Status *status = &unshared;

static char *folder, *path;
static pid_t owner;
static GHashTable *numbers;

bool record_is_ours(void)
{
    return owner == getpid();
}

bool record_begin(void)
{
    if (record_is_ours())
        return true;
    if (!folder)
        folder = g_strdup(g_getenv(FOLDER_VARIABLE));
    g_autofree char *own = g_strdup_printf("%s/" JOURNAL_PREFIX "%020" G_GINT64_FORMAT "-XXXXXX",
                                           folder, g_get_monotonic_time());
    const int file = g_mkstemp_full(own, O_RDWR | O_CLOEXEC, 0600);
    void *mapped = MAP_FAILED;
    if (file >= 0 && write(file, &(Status){0}, sizeof(Status)) == sizeof(Status))
        mapped = mmap(NULL, sizeof(Status), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (file >= 0)
        close(file);
    if (mapped == MAP_FAILED)
        return false;
    status = mapped;
    owner = getpid();
    g_free(path);
    path = g_steal_pointer(&own);
    g_clear_pointer(&numbers, g_hash_table_unref);
    numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return true;
}

/* It is opened each time, since a program may close descriptors that are not its own. */
static void append(const Entry *entry)
{
    g_autofree char *line = schema_print(&entry_schema, entry, false);
    const int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    status->has_lost_entries |= write(file, line, strlen(line)) != (ssize_t)strlen(line);
    close(file);
}

/* Messages differ with sizes and indices, so they are no part of it. */
static char *key_of(const Entry *entry)
{
    const Evidence *seen = &entry->evidence;
    return g_strdup_printf("%d %d %s %d %u %d %u %d %s %x", entry->role, seen->certainty,
                           seen->kind ?: "", seen->error, seen->at.stack, seen->at.line,
                           seen->related_at.stack, seen->related_at.line, entry->kernel ?: "",
                           entry->source ? g_str_hash(entry->source) : 0);
}

unsigned record(Entry entry)
{
    g_autofree char *key = key_of(&entry);
    const unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
    if (known)
        return known;
    entry.number = g_hash_table_size(numbers) + 1;
    entry.stack = stack_of(entry.evidence.at);
    entry.related_stack = stack_of(entry.evidence.related_at);
    entry.file = entry.file ?: (char *)entry.evidence.at.file;
    entry.related_file = (char *)entry.evidence.related_at.file;
    append(&entry);
    g_hash_table_insert(numbers, g_steal_pointer(&key), GUINT_TO_POINTER(entry.number));
    return entry.number;
}

void record_trouble(const char *format, ...)
{
    g_autofree char *message = FORMATTED(format);
    record((Entry){.role = ROLE_TROUBLE, .evidence = {.message = message}});
}
