#include "checker/source/stack.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <stdlib.h>

enum { DEEPEST = 64 };

/* A stack's key is its bare addresses, which are quick to get. Libraries are looked up only for one
 * that is new. */
static GMutex lock;
static GHashTable *numbers;
static LIST_OF(Stack) stacks;

static const char *path_of(const struct link_map *library)
{
    g_autofree char *path = realpath(*library->l_name ? library->l_name : "/proc/self/exe", NULL);
    return g_intern_string(path ? path : library->l_name);
}

static const struct link_map *library_at(const void *address)
{
    struct link_map *library = NULL;
    return dladdr1(address, &(Dl_info){0}, (void **)&library, RTLD_DL_LINKMAP) ? library : NULL;
}

/* The checker's own frames say nothing, nor do the interpreter's where there is a script. */
static Stack resolve(char *const *addresses, int depth, Stack script)
{
    const struct link_map *own = library_at((void *)resolve);
    const struct link_map *python =
        script.count ? library_at(dlsym(RTLD_DEFAULT, "Py_IsInitialized")) : NULL;
    Stack stack = {0};
    for (int i = 0; i < depth; i++) {
        const struct link_map *library = library_at(addresses[i]);
        if (python && library == python)
            break;
        if (library && library != own)
            list_add(stack, {(char *)path_of(library),
                             .address = (uintptr_t)addresses[i] - library->l_addr});
    }
    LIST_EACH (frame, script)
        list_add(stack, *frame);
    return stack;
}

static GBytes *key_of(char *const *addresses, int depth, Stack script)
{
    GByteArray *key = g_byte_array_new();
    g_byte_array_append(key, (const void *)addresses, depth * sizeof *addresses);
    LIST_EACH (frame, script) {
        const uintptr_t words[] = {(uintptr_t)frame->file, frame->line};
        g_byte_array_append(key, (const void *)words, sizeof words);
    }
    return g_byte_array_free_to_bytes(key);
}

static unsigned number_of(GBytes *key)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!numbers)
        numbers = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
}

static unsigned keep(GBytes *key, Stack stack)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    list_add(stacks, stack);
    g_hash_table_insert(numbers, g_bytes_ref(key), GUINT_TO_POINTER(stacks.count));
    return stacks.count;
}

Place place_of_fault(const void *exact)
{
    const int saved_errno = errno;
    char *addresses[DEEPEST];
    const int depth = backtrace((void **)addresses, DEEPEST);
    /* A return address may already belong to the next line. */
    for (int i = 0; i < depth; i++)
        addresses[i] -= addresses[i] != exact;
    Stack script = {0};
    python_add_frames(&script);
    g_autoptr(GBytes) key = key_of(addresses, depth, script);
    const unsigned number = number_of(key) ?: keep(key, resolve(addresses, depth, script));
    g_free(script.items);
    errno = saved_errno;
    return (Place){.stack = number};
}

Stack stack_of(Place place)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return place.stack ? stacks.items[place.stack - 1] : (Stack){0};
}

bool stack_is_recursing(Place place)
{
    const Stack stack = stack_of(place);
    return stack.count > DEEPEST / 2 && stack.items[stack.count - 1].address &&
           stack.items[stack.count - 1].address == stack.items[stack.count - 3].address;
}
