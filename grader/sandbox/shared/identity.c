#include "grader/sandbox/shared/protocol.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

/* Below 65536, which is all that some containers have. */
enum { FIRST_ID = 40000, ID_COUNT = 20000 };

int identity_registry_open(void)
{
    return open("/run/clbook.lock", O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
}

id_t identity_claim(int registry)
{
    static unsigned tried;
    for (int left = ID_COUNT; registry >= 0 && left > 0; left--) {
        const id_t id = FIRST_ID + (getpid() * 101U + tried++) % ID_COUNT;
        struct flock byte = {.l_type = F_WRLCK, .l_start = id, .l_len = 1};
        if (!getpwuid(id) && !getgrgid(id) && fcntl(registry, F_OFD_SETLK, &byte) == 0)
            return id;
    }
    return 0;
}
