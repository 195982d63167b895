/* Samplers. */
#include "checker/api/entry/entry.h"

static void sampler_destroy(void *object)
{
    Sampler *sampler = object;
    clReleaseSampler(sampler->real);
    g_free(sampler->properties.items);
}

static Sampler *make_sampler(Call *call, cl_context handle, Sampler model, const void *properties)
{
    static const ObjectMethods methods = {.destroy = sampler_destroy};
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    if (model.is_normalised > CL_TRUE || model.addressing < CL_ADDRESS_NONE ||
        model.addressing > CL_ADDRESS_MIRRORED_REPEAT || model.filter < CL_FILTER_NEAREST ||
        model.filter > CL_FILTER_LINEAR)
        call_refuse(call, CL_INVALID_VALUE,
                    "a mode is unknown\nThe host's names start with CL_ADDRESS_ and CL_FILTER_, "
                    "and come in that order.");
    if (!model.is_normalised && model.addressing >= CL_ADDRESS_REPEAT)
        call_refuse(call, CL_INVALID_VALUE, "only normalised coordinates can repeat");
    if (call->status == CL_SUCCESS)
        model.real = clCreateSampler(backend.context, model.is_normalised, model.addressing,
                                     model.filter, &call->status);
    if (call->status != CL_SUCCESS)
        return NULL;
    Sampler *sampler = object_new(call, OBJECT_SAMPLER, sizeof *sampler, context, &methods);
    model.object = sampler->object;
    model.properties = properties_copy(call, properties);
    *sampler = model;
    return sampler;
}

ENTRY_POINT(cl_sampler, clCreateSampler, cl_context context, cl_bool is_normalised,
            cl_addressing_mode addressing, cl_filter_mode filter, cl_int *error)
{
    BEGIN_CALL(call);
    const Sampler model = {
        .is_normalised = is_normalised, .addressing = addressing, .filter = filter};
    return call_result(call, make_sampler(call, context, model, NULL), error);
}

ENTRY_POINT(cl_sampler, clCreateSamplerWithProperties, cl_context context,
            const cl_sampler_properties *list, cl_int *error)
{
    BEGIN_CALL(call);
    Sampler model = {
        .is_normalised = CL_TRUE, .addressing = CL_ADDRESS_CLAMP, .filter = CL_FILTER_NEAREST};
    /* In the order of their names' values. */
    cl_uint *unset[] = {&model.is_normalised, &model.addressing, &model.filter};
    for (const cl_sampler_properties *pair = list; pair && pair[0] && !call->status; pair += 2) {
        const size_t which = pair[0] - CL_SAMPLER_NORMALIZED_COORDS;
        if (which < G_N_ELEMENTS(unset) && unset[which])
            *(cl_uint *)g_steal_pointer(&unset[which]) = (cl_uint)pair[1];
        else
            call_refuse(call, CL_INVALID_VALUE,
                        "a property is unknown, or comes twice\nThe list holds pairs, and ends "
                        "with 0.");
    }
    return call_result(call, make_sampler(call, context, model, list), error);
}

ENTRY_POINT(cl_int, clGetSamplerInfo, cl_sampler handle, cl_sampler_info name, size_t room,
            void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Sampler *sampler = object_get(call, handle, OBJECT_SAMPLER);
    if (!sampler)
        return call->status;
    const Query query = {room, value, size};
    switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, sampler->object.references);
    case CL_SAMPLER_CONTEXT:
        return call_answer_object(call, query, sampler->object.context);
    case CL_SAMPLER_NORMALIZED_COORDS:
        return ANSWER(call, query, cl_bool, sampler->is_normalised);
    case CL_SAMPLER_ADDRESSING_MODE:
        return ANSWER(call, query, cl_addressing_mode, sampler->addressing);
    case CL_SAMPLER_FILTER_MODE:
        return ANSWER(call, query, cl_filter_mode, sampler->filter);
    case CL_SAMPLER_PROPERTIES:
        return call_answer_properties(call, query, sampler->properties);
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}
