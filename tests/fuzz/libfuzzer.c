/* What libFuzzer calls. run.sh sets FUZZ_TARGET and FUZZ_FOLDER. */
#include "tests/fuzz/fuzz.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const Target *chosen_target(void)
{
    fuzz_prepare(g_getenv("FUZZ_FOLDER") ? g_getenv("FUZZ_FOLDER") : g_get_tmp_dir());
    for (size_t i = 0; i < fuzz_targets()->len; i++) {
        const Target *target = fuzz_targets()->pdata[i];
        if (g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) == 0)
            return target;
    }
    g_error("FUZZ_TARGET names no target of this build.");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const Target *target;
    if (!target)
        target = chosen_target();
    fuzz_try(target, bytes, size);
    return 0;
}

/* Changing the bytes of JSON seldom gets past Jansson, so most changes are to its values. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    g_autoptr(GString) input = g_string_new_len((char *)bytes, (gssize)size);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    if (seed % 8 == 0 || !mutate_json(input, random) || input->len > room)
        return LLVMFuzzerMutate(bytes, size, room);
    memcpy(bytes, input->str, input->len);
    return input->len;
}
