#include "checker/api/script.h"

#include "checker/api/clock.h"

double script_next_seconds(size_t group_items)
{
    size_t i;
    json_t *script;
    json_array_foreach (clock_setting("scripts"), i, script) {
        if ((size_t)json_whole(script, "group_items") != group_items)
            continue;
        const json_t *times = json_object_get(script, "seconds");
        const size_t turn = json_whole(script, "turn");
        json_object_set_new(script, "turn",
                            json_integer(turn + 1 < json_array_size(times) ? turn + 1 : 1));
        return json_number_value(json_array_get(times, turn));
    }
    return 0;
}
