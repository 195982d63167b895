/* A separate user can read whatever is open to everyone. So the program also gets a group of its
 * own, and for as long as it runs, access control lists give that group, and it alone, other
 * rights than everyone's. */
#include "grader/sandbox/launcher/launcher.h"

#include <endian.h>
#include <errno.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MOST_ENTRIES = 500, BASE_ENTRIES_AND_MASK = 4, NO_ENTRY = -1 };
static const char ATTRIBUTE[] = "system.posix_acl_access";

typedef struct posix_acl_xattr_entry Entry;

typedef struct {
    int count;
    struct {
        struct posix_acl_xattr_header header;
        Entry entries[MOST_ENTRIES + 2];
    } stored;
} Acl;

static int registry = -1;
static gid_t own_group;

static Entry *find(Acl *acl, int tag, uint32_t id)
{
    for (Entry *entry = acl->stored.entries; entry < acl->stored.entries + acl->count; entry++)
        if (le16toh(entry->e_tag) == tag && (tag != ACL_GROUP || le32toh(entry->e_id) == id))
            return entry;
    return NULL;
}

/* The kernel wants entries in the order of their tags. */
static void insert(Acl *acl, int tag, uint32_t id, unsigned rights)
{
    Entry *place = acl->stored.entries + acl->count++;
    for (; place > acl->stored.entries && le16toh(place[-1].e_tag) > tag; place--)
        place[0] = place[-1];
    *place = (Entry){htole16(tag), htole16(rights & 7), htole32(id)};
}

static void drop(Acl *acl, Entry *entry)
{
    acl->count--;
    memmove(entry, entry + 1, (acl->stored.entries + acl->count - entry) * sizeof *entry);
}

static bool load(Acl *acl, const char *path)
{
    const ssize_t size = lgetxattr(path, ATTRIBUTE, &acl->stored, MOST_ENTRIES * sizeof(Entry));
    acl->count = size > 0 ? (int)(size / sizeof(Entry)) : 0;
    struct stat file;
    if (size > 0 || errno != ENODATA || lstat(path, &file) != 0)
        return size > 0;
    acl->stored.header.a_version = htole32(POSIX_ACL_XATTR_VERSION);
    insert(acl, ACL_USER_OBJ, ACL_UNDEFINED_ID, file.st_mode >> 6);
    insert(acl, ACL_GROUP_OBJ, ACL_UNDEFINED_ID, file.st_mode >> 3);
    insert(acl, ACL_OTHER, ACL_UNDEFINED_ID, file.st_mode);
    return true;
}

/* As setfacl does, makes the mask just wide enough for the entries that it governs. */
static bool store(Acl *acl, const char *path)
{
    Entry *old_mask = find(acl, ACL_MASK, 0);
    if (old_mask)
        drop(acl, old_mask);
    unsigned mask = 0;
    for (int i = 1; i < acl->count - 1; i++)
        mask |= le16toh(acl->stored.entries[i].e_perm);
    /* The kernel skips a list whose mask is empty. */
    if (acl->count >= BASE_ENTRIES_AND_MASK)
        insert(acl, ACL_MASK, ACL_UNDEFINED_ID, mask ? mask : ACL_READ);
    const size_t size = sizeof acl->stored.header + acl->count * sizeof(Entry);
    return lsetxattr(path, ATTRIBUTE, &acl->stored, size, 0) == 0;
}

/* Widening a mask that holds back someone else's entry would give that someone more rights. */
static bool mask_holds_back(Acl *acl)
{
    const Entry *mask = find(acl, ACL_MASK, 0);
    for (int i = 1; mask && i < acl->count - 1; i++)
        if (acl->stored.entries[i].e_perm & ~mask->e_perm)
            return true;
    return false;
}

static bool set_rights(const char *path, int rights)
{
    Acl acl;
    if (!load(&acl, path))
        return errno == ENOENT;
    Entry *old = find(&acl, ACL_GROUP, own_group);
    if (!old && rights == NO_ENTRY)
        return true;
    if (old)
        drop(&acl, old);
    if (rights != NO_ENTRY && mask_holds_back(&acl)) {
        errno = EPERM;
        return false;
    }
    if (rights != NO_ENTRY)
        insert(&acl, ACL_GROUP, own_group, rights);
    return store(&acl, path);
}

bool acl_add_entries(char **settings)
{
    registry = identity_registry_open();
    own_group = identity_claim(registry);
    bool added = own_group && setgid(own_group) == 0 && flock(registry, LOCK_EX) == 0;
    for (; added && *settings; settings++) {
        const char *path = *settings + 2;
        added = set_rights(path, (*settings)[1] - '0') || **settings == SETTING_ACL_IF_POSSIBLE;
        if (!added)
            fprintf(stderr, "The sandbox could not set the access list of %s: %m\n", path);
    }
    flock(registry, LOCK_UN);
    return added;
}

void acl_remove_entries(char **settings)
{
    flock(registry, LOCK_EX);
    for (; own_group && *settings; settings++)
        set_rights(*settings + 2, NO_ENTRY);
    close(registry);
}
