/* The simulator's images and samplers, against values that are known by hand. */
#include "common/kinds.h"
#include "tests/builtins/simulated.h"

static const cl_image_format GREY = {CL_R, CL_FLOAT};
static const float RAMP[] = {1, 2, 3, 4, 5, 6, 7, 8};
static const cl_image_desc FOUR_BY_TWO = {CL_MEM_OBJECT_IMAGE2D, .image_width = 4,
                                          .image_height = 2};

/* The first work-item runs `body`, on line 2. */
static cl_kernel kernel_on(const char *parameters, cl_mem image, const char *body)
{
    g_autofree char *source = g_strdup_printf(
        "TEST(k, %s) { if (get_global_id(0) + get_global_id(1)) return;\n%s; }", parameters, body);
    cl_kernel kernel = simulated_kernel(source, "-w", "k");
    simulated_argument(kernel, 0, sizeof(cl_mem), &image);
    return kernel;
}

START_TEST(samplers)
{
    static const struct {
        bool is_normalised;
        cl_addressing_mode addressing;
        cl_filter_mode filter;
        cl_float2 at;
        float value;
    } reads[] = {
        {false, CL_ADDRESS_NONE, CL_FILTER_NEAREST, {{3.9f, 1}}, 8},
        {false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, {{-5, 1e30f}}, 5},
        {false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, {{-0.1f, 0}}, 0},
        {false, CL_ADDRESS_NONE, CL_FILTER_LINEAR, {{3.5f, 1.5f}}, 8},
        {false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR, {{1, 0.75f}}, 2.5f},
        {false, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, {{4, 2}}, 2},
        {true, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, {{0.5f, 0.5f}}, 7},
        {true, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, {{-0.25f, 2}}, 4},
        {true, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, {{0, 0.25f}}, 2.5f},
        {true, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST, {{1.3f, 1}}, 7},
        {true, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_LINEAR, {{-0.25f, 0}}, 1.5f},
    };
    cl_kernel kernel =
        kernel_on("image2d_t image, sampler_t sampler, float2 at, float value",
                  simulated_image(GREY, FOUR_BY_TWO, RAMP),
                  "CHECK(all(read_imagef(image, sampler, at) == (float4)(value, 0, 0, 1)))");
    cl_sampler sampler;
    for (size_t i = 0; i < G_N_ELEMENTS(reads); i++) {
        sampler = simulated_sampler(reads[i].is_normalised, reads[i].addressing, reads[i].filter);
        simulated_argument(kernel, 1, sizeof(cl_sampler), &sampler);
        simulated_argument(kernel, 2, sizeof reads[i].at, &reads[i].at);
        simulated_argument(kernel, 3, sizeof reads[i].value, &reads[i].value);
        expect_clean(kernel);
    }
}
END_TEST

static const struct {
    cl_image_desc shape;
    const char *parameter, *condition;
} SHAPES[] = {
    {{CL_MEM_OBJECT_IMAGE1D, .image_width = 8},
     "image1d_t image",
     "read_imagef(image, 6).x == 7 && read_imagef(image, blend, 1.0f).x == 1.5f"},
    {{CL_MEM_OBJECT_IMAGE1D_ARRAY, .image_width = 4, .image_array_size = 2},
     "image1d_array_t image",
     "read_imagef(image, blend, (float2)(1, 0.6f)).x == 5.5f && get_image_array_size(image) == 2"},
    {{CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 2},
     "image2d_t image",
     "all(get_image_dim(image) == (int2)(4, 2)) && get_image_width(image) == 4 && "
     "get_image_channel_order(image) == CLK_R && get_image_channel_data_type(image) == CLK_FLOAT"},
    {{CL_MEM_OBJECT_IMAGE2D_ARRAY, .image_width = 2, .image_height = 2, .image_array_size = 2},
     "image2d_array_t image",
     "read_imagef(image, blend, (float4)(1, 1, 9, 0)).x == 6.5f"},
    {{CL_MEM_OBJECT_IMAGE3D, .image_width = 2, .image_height = 2, .image_depth = 2},
     "image3d_t image",
     "read_imagef(image, blend, (float4)1).x == 4.5f && "
     "all(get_image_dim(image) == (int4)(2, 2, 2, 0))"},
};

START_TEST(shapes)
{
    g_autofree char *body = g_strdup_printf(
        "const sampler_t blend = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR; CHECK(%s)",
        SHAPES[_i].condition);
    expect_clean(
        kernel_on(SHAPES[_i].parameter, simulated_image(GREY, SHAPES[_i].shape, RAMP), body));
}
END_TEST

static const struct {
    cl_image_format format;
    const char *suffix, *written;
    unsigned char bytes[8];
    const char *read;
} FORMATS[] = {
    {{CL_RGBA, CL_UNORM_INT8}, "f", "float4)(-1, 0.2f, 2, NAN", {0, 51, 255, 0}, "0, 0.2f, 1, 0"},
    {{CL_BGRA, CL_UNORM_INT8}, "f", "float4)(1, 0, 0, 0.2f", {0, 0, 255, 51}, "1, 0, 0, 0.2f"},
    {{CL_RG, CL_SNORM_INT16}, "f", "float4)(-2, 1, 1, 0", {0, 0x80, 0xff, 0x7f}, "-1, 1, 0, 1"},
    {{CL_A, CL_HALF_FLOAT}, "f", "float4)(9, 9, 9, -2", {0, 0xc0}, "0, 0, 0, -2"},
    {{CL_LUMINANCE, CL_FLOAT}, "f", "float4)(2, 0, 0, 0", {0, 0, 0, 0x40}, "2, 2, 2, 1"},
    {{CL_INTENSITY, CL_UNORM_INT8}, "f", "float4)(0.2f, 0, 0, 0", {51}, "0.2f"},
    {{CL_RGBA, CL_SIGNED_INT8},
     "i",
     "int4)(-200, -1, 1, 200",
     {128, 255, 1, 127},
     "-128, -1, 1, 127"},
    {{CL_R, CL_UNSIGNED_INT32}, "ui", "uint4)(-1", {255, 255, 255, 255}, "-1, 0, 0, 1"},
};

START_TEST(formats)
{
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE1D, .image_width = 1};
    cl_mem image = simulated_image(FORMATS[_i].format, shape, NULL);
    g_autofree char *write = g_strdup_printf("write_image%s(image, 0, (%s)); CHECK(1)",
                                             FORMATS[_i].suffix, FORMATS[_i].written);
    expect_clean(kernel_on("__write_only image1d_t image", image, write));
    unsigned char bytes[8] = {0};
    simulated_read_image(image, (size_t[]){1, 1, 1}, bytes);
    ck_assert_mem_eq(bytes, FORMATS[_i].bytes, sizeof bytes);
    g_autofree char *read =
        g_strdup_printf("__typeof__(read_image%1$s(image, 0)) wanted = (__typeof__(wanted))(%2$s);"
                        "CHECK(all(read_image%1$s(image, 0) == wanted))",
                        FORMATS[_i].suffix, FORMATS[_i].read);
    expect_clean(kernel_on("image1d_t image", image, read));
}
END_TEST

static const struct {
    const char *parameter, *body, *kind, *says;
} FAULTS[] = {
    {"image2d_t image", "read_imagef(image, (int2)(4, 0))", KIND_OUT_OF_BOUNDS,
     "reads pixel (4,0) of an image of 4 by 2"},
    {"__write_only image2d_t image", "write_imagef(image, (int2)(-1, 1), 0)", KIND_OUT_OF_BOUNDS,
     "writes pixel (-1,1)"},
    {"image2d_t image", "read_imagei(image, (int2)0)", KIND_UNDEFINED_BEHAVIOUR, "holds floats"},
    {"__write_only image2d_t image", "write_imageui(image, (int2)0, 0)", KIND_UNDEFINED_BEHAVIOUR,
     "holds floats"},
};

START_TEST(faults)
{
    expect_fault(
        kernel_on(FAULTS[_i].parameter, simulated_image(GREY, FOUR_BY_TWO, RAMP), FAULTS[_i].body),
        FAULTS[_i].kind, 2, FAULTS[_i].says);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("images and samplers");
    TCase *tests = simulated_case(suite, "all");
    tcase_add_test(tests, samplers);
    tcase_add_loop_test(tests, shapes, 0, G_N_ELEMENTS(SHAPES));
    tcase_add_loop_test(tests, formats, 0, G_N_ELEMENTS(FORMATS));
    tcase_add_loop_test(tests, faults, 0, G_N_ELEMENTS(FAULTS));
    return suite;
}
