/* The part of the report that says what kind of machine this is. */
#include "grader/doctor/exam.h"

#include <sys/utsname.h>
#include <unistd.h>

json_t *describe_machine(void)
{
    struct utsname system = {0};
    uname(&system);
    json_t *variables = json_object();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (vendors_steered_by(*name))
            json_object_set_new(variables, *name, json_string(g_getenv(*name)));
    g_autofree char *distribution = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    return json_pack("{ss? ss ss sb sb sb so}", "distribution", distribution, "kernel",
                     system.release, "processor", system.machine, "root", getuid() == 0,
                     "container", machine_is_container(), "wsl", machine_is_wsl(), "variables",
                     variables);
}
