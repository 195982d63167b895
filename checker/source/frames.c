#include "checker/source/frames.h"

#include <execinfo.h>
#include <link.h>

enum { DEEPEST = 48 };

static uintptr_t library_start, library_end;

static int find_library(struct dl_phdr_info *library, size_t size G_GNUC_UNUSED, void *address)
{
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const uintptr_t start = library->dlpi_addr + library->dlpi_phdr[i].p_vaddr;
        const uintptr_t end = start + library->dlpi_phdr[i].p_memsz;
        if (start <= (uintptr_t)address && (uintptr_t)address < end) {
            library_start = library->dlpi_addr;
            library_end = end;
            return 1;
        }
    }
    return 0;
}

void frames_belong_to(const void *address)
{
    dl_iterate_phdr(find_library, (void *)address);
    /* The first backtrace loads a library, which a signal handler must not do. */
    place_here();
}

Place place_of_fault(const void *exact)
{
    void *stack[DEEPEST];
    const int depth = backtrace(stack, DEEPEST);
    Place place = NO_PLACE;
    for (int i = 0, kept = 0; i < depth && kept < PLACE_FRAMES; i++) {
        const uintptr_t address = (uintptr_t)stack[i];
        /* A return address may already belong to the next line. */
        if (library_start < address && address < library_end)
            place.frames[kept++] = address - library_start - (stack[i] != exact);
    }
    return place;
}
