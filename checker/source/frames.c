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
    frames_here(NULL);
}

Frames frames_here(const void *exact)
{
    void *stack[DEEPEST];
    const int depth = backtrace(stack, DEEPEST);
    Frames frames = {0};
    for (int i = 0, kept = 0; i < depth && kept < MOST_FRAMES; i++) {
        const uintptr_t address = (uintptr_t)stack[i];
        /* A return address may already belong to the next line. */
        if (library_start < address && address < library_end)
            frames.offsets[kept++] = address - library_start - (stack[i] != exact);
    }
    return frames;
}

json_t *frames_place(const Frames *frames)
{
    json_t *offsets = json_array();
    for (size_t i = 0; i < MOST_FRAMES && frames->offsets[i]; i++)
        json_array_append_new(offsets, json_integer(frames->offsets[i]));
    return json_pack("{so}", "frames", offsets);
}

json_t *place_here(void)
{
    const Frames frames = frames_here(NULL);
    return frames_place(&frames);
}
