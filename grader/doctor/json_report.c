/* The doctor's report as JSON, with what kind of machine this is. */
#include "grader/doctor/internal.h"

#include <sys/utsname.h>
#include <unistd.h>

const char *const step_status_names[] = {"ok", "note", "fail", "fixed", NULL};

SCHEMA(doctor_step_schema, Step, FIELD(link, .key = "step"),
       FIELD(status, .names = step_status_names), FIELD(cause, .is_optional = true), FIELD(text),
       LIST_FIELD(repair, text_schema));
SCHEMA(doctor_report_schema, DoctorReport, FIELD(kernel_ran), LIST_FIELD(steps, doctor_step_schema),
       LIST_FIELD(devices, device_schema), FIELD(chosen, .is_optional = true));

static json_t *describe_machine(void)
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

char *doctor_report_json(const DoctorReport *report)
{
    g_autoptr(json_t) json = json_pack("{si sn}", "format", 1, "chosen");
    json_object_update_new(json, schema_encode(&doctor_report_schema, report));
    json_object_set_new(json, "machine", describe_machine());
    return json_dumps(json, JSON_INDENT(2));
}

void doctor_report_clear(DoctorReport *report)
{
    schema_clear(&doctor_report_schema, report);
}
