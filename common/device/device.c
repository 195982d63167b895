#include "common/device/device.h"

#include "common/device/absent.h"
#include "common/device/memory.h"
#include "common/device/probe.h"
#include "common/device/survey.h"
#include "grader/doctor/doctor.h"

#include <string.h>

#define DEVICE_ERROR g_quark_from_static_string("device")

static bool is_selected(const json_t *device, size_t index, const char *selector)
{
    guint64 wanted;
    if (g_ascii_string_to_unsigned(selector, 10, 0, 99, &wanted, NULL))
        return wanted == index;
    if (g_ascii_strcasecmp(selector, "gpu") == 0 || g_ascii_strcasecmp(selector, "cpu") == 0)
        return listed_device_is(device, selector);
    return listed_device_is(device, selector) ||
           strcasestr(answer_text(device, "name"), selector) ||
           strcasestr(answer_text(device, "platform"), selector) ||
           strcasestr(answer_text(device, "version"), selector);
}

/* Lower is better. Accelerators come last, as most cannot build a kernel from source. */
static int rank(const json_t *device)
{
    if (listed_device_is(device, "gpu"))
        return json_is_true(json_object_get(device, "integrated")) ? 1 : 0;
    if (listed_device_is(device, "cpu"))
        return listed_device_is_pocl(device) ? 2 : 3;
    return 4;
}

static int by_rank(const void *left, const void *right)
{
    return rank(left) - rank(right);
}

/* Why devices were passed over. */
typedef struct {
    GString *note;
    bool may_pass; /* some trouble may be gone by the next run, so the choice is not remembered */
} Reasons;

static bool passes_trial(const json_t *device, Reasons *reasons)
{
    /* PoCL's trial would cost a second, and it is what the others fall back on. */
    if (listed_device_is(device, "cpu") && listed_device_is_pocl(device))
        return true;
    json_auto_t *trial =
        probe_finish(probe_start_kernel(device, json_object_get(device, "environment")));
    const char *name = answer_text(device, "name"), *failure = answer_text(trial, "failure");
    if (failure) {
        g_string_append_printf(reasons->note, "%s failed a test kernel: %s. ", name, failure);
        reasons->may_pass = true;
        return false;
    }
    g_autofree char *shortcoming = probe_shortcoming(trial);
    if (shortcoming)
        g_string_append_printf(reasons->note, "%s %s, so use PoCL. ", name, shortcoming);
    return !shortcoming;
}

static json_t *best_working(const json_t *devices, const char *selector, Reasons *reasons)
{
    g_autoptr(GSList) candidates = NULL;
    size_t i;
    json_t *device;
    json_array_foreach (devices, i, device)
        if (is_selected(device, i, selector))
            candidates = g_slist_append(candidates, device);
    candidates = g_slist_sort(candidates, by_rank);
    for (GSList *node = candidates; node; node = node->next)
        if (passes_trial(node->data, reasons))
            return node->data;
    return NULL;
}

static void refuse(const json_t *devices, const char *selector, const char *note, GError **error)
{
    g_autoptr(GString) message = g_string_new(NULL);
    if (*selector)
        g_string_printf(message, "no working OpenCL device matches \"%s\".", selector);
    else
        g_string_assign(message, "there is no working OpenCL device.");
    if (*note)
        g_string_append_printf(message, " %s", note);
    g_string_append(message, "\nDEVICE takes gpu, cpu, an index or part of a name:");
    size_t i;
    json_t *device;
    json_array_foreach (devices, i, device)
        g_string_append_printf(message, "\n  %zu  %s (%s, %s)", i, answer_text(device, "name"),
                               answer_text(device, "type"), answer_text(device, "platform"));
    g_set_error_literal(error, DEVICE_ERROR, 0, message->str);
}

static json_t *choose_afresh(const char *selector, GError **error)
{
    json_auto_t *survey = survey_devices();
    json_t *devices = json_object_get(survey, "devices");
    g_autoptr(GString) note = g_string_new(NULL);
    Reasons reasons = {note, false};
    json_t *device = best_working(devices, selector, &reasons);
    const bool wants_best = !*selector || g_ascii_strcasecmp(selector, "gpu") == 0;
    if (note->len == 0 && wants_best && (!device || rank(device) > 0))
        reasons.may_pass = absent_gpu_explain(survey, note);
    if (answer_text(survey, "failure") && note->len == 0)
        g_string_printf(note, "The drivers could not be listed together: %s. ",
                        answer_text(survey, "failure"));
    reasons.may_pass |= answer_text(survey, "failure") != NULL;
    if (json_array_size(devices) == 0) {
        g_autofree char *diagnosis = doctor_diagnosis();
        g_set_error(error, DEVICE_ERROR, 0, "there is no working OpenCL device.\n\n%s", diagnosis);
        return NULL;
    }
    if (note->len > 0)
        g_string_append(note, "Run `make doctor` for the repair.");
    if (!device) {
        refuse(devices, selector, note->str, error);
        return NULL;
    }
    if (note->len > 0)
        json_object_set_new(device, "note", json_string(note->str));
    if (!reasons.may_pass)
        memory_store(selector, survey, device);
    return json_incref(device);
}

Device *device_choose(const char *selector, GError **error)
{
    selector = selector ? selector : "";
    json_auto_t *chosen = memory_recall(selector);
    if (!chosen && !(chosen = choose_afresh(selector, error)))
        return NULL;
    const json_t *settings = json_object_get(chosen, "environment");
    Device *device = g_new(Device, 1);
    *device = (Device){
        .name = g_strdup(answer_text(chosen, "name")),
        .platform = g_strdup(answer_text(chosen, "platform")),
        .type = g_strdup(answer_text(chosen, "type")),
        .driver = g_strdup(answer_text(chosen, "driver")),
        .extensions = g_strdup(answer_text(chosen, "extensions")),
        .is_pocl = listed_device_is_pocl(chosen),
        .lacks_images = json_is_false(json_object_get(chosen, "images")),
        .flushes_denormals = json_is_true(json_object_get(chosen, "flushes_denormals")),
        .twin = json_integer_value(json_object_get(chosen, "twin")),
        .note = g_strdup(answer_text(chosen, "note")),
        .environment = g_new0(char *, json_array_size(settings) + 1),
    };
    for (size_t i = 0; i < json_array_size(settings); i++)
        device->environment[i] = g_strdup(json_string_value(json_array_get(settings, i)));
    return device;
}

bool device_has_extension(const Device *device, const char *extension)
{
    g_auto(GStrv) offered = g_strsplit(device->extensions, " ", 0);
    return g_strv_contains((const char **)offered, extension);
}

void device_free(Device *device)
{
    if (!device)
        return;
    g_free(device->name);
    g_free(device->platform);
    g_free(device->type);
    g_free(device->driver);
    g_free(device->extensions);
    g_free(device->note);
    g_strfreev(device->environment);
    g_free(device);
}
