#include "grader/runner/job/job.h"

typedef struct {
    const Value *value;
    void *memory;
} LoadedArray;

static LIST_OF(LoadedArray) loaded;

void *arrays_get(const char *name)
{
    const Value *value = job_value(name);
    LIST_EACH (array, loaded)
        if (array->value == value)
            return array->memory;
    void *memory = g_malloc(value->bytes);
    job_load(value, memory);
    list_add(loaded, {value, memory});
    return memory;
}

const char *arrays_input_at(const void *memory)
{
    LIST_EACH (array, loaded)
        if (array->memory == memory && array->value->is_input)
            return array->value->name;
    return NULL;
}

void arrays_return(void)
{
    LIST_EACH (array, loaded) {
        job_store(array->value, array->memory);
        g_free(array->memory);
    }
    loaded.count = 0;
}
