/* OpenCL C's printf: C's own, with vectors as in "%.2v4hlf", and with no %n. */
#include "checker/simulator/builtins/builtins.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* Of a width or a precision. The C library formats on the stack, and a work-item has little. */
enum { MOST_DIGITS = 3 };

typedef struct {
    char flags[24];  /* with the width and the precision */
    unsigned width;  /* of a vector; 0 for a scalar */
    size_t size;     /* of one element; 0 if no length is given */
    char conversion; /* 0 if the whole is not valid */
} Specifier;

static bool skip(const char **text, const char *prefix)
{
    const bool is_there = g_str_has_prefix(*text, prefix);
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

static void skip_digits(const char **text)
{
    const size_t count = strspn(*text, G_CSET_DIGITS);
    *text += MIN(count, MOST_DIGITS);
}

/* `text` starts after the percent sign, and is left after the conversion. */
static Specifier read_specifier(const char **text)
{
    Specifier specifier = {0};
    const char *start = *text;
    *text += MIN(strspn(*text, "-+ #0"), 5);
    skip_digits(text);
    if (skip(text, "."))
        skip_digits(text);
    memcpy(specifier.flags, start, *text - start);
    const bool is_vector = skip(text, "v");
    if (is_vector)
        specifier.width = strtoul(*text, (char **)text, 10);
    specifier.size = skip(text, "hh")                                         ? 1
                     : skip(text, "hl")                                       ? 4
                     : skip(text, "h")                                        ? 2
                     : skip(text, "ll") || skip(text, "l") || skip(text, "z") ? 8
                                                                              : 0;
    const unsigned width = specifier.width;
    const bool is_width = (width >= 2 && width <= 4) || width == 8 || width == 16;
    if (**text && (!is_vector || is_width) &&
        strchr(is_vector ? "diouxXaAeEfFgG" : "diouxXaAeEfFgGcsp%", **text))
        specifier.conversion = *(*text)++;
    return specifier;
}

static bool is_real(const Specifier *specifier)
{
    return strchr("aAeEfFgG", specifier->conversion);
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void print_real(GString *out, const Specifier *specifier, double value)
{
    g_autofree char *format = g_strdup_printf("%%%s%c", specifier->flags, specifier->conversion);
    g_string_append_printf(out, format, value);
}

static void print_integer(GString *out, const Specifier *specifier, uint64_t bits)
{
    g_autofree char *format = g_strdup_printf("%%%sl%c", specifier->flags, specifier->conversion);
    const size_t unused = 64 - 8 * (specifier->size ?: sizeof(int));
    if (strchr("di", specifier->conversion))
        g_string_append_printf(out, format, (int64_t)(bits << unused) >> unused);
    else
        g_string_append_printf(out, format, bits << unused >> unused);
}

#define BYTES(size)                      \
    struct {                             \
        _Alignas(size) char bytes[size]; \
    }

/* On x86-64 and arm64, a vector is passed as the one of these types that has its size. */
typedef union {
    char bytes[128];
    float floats[16];
    double doubles[16];
    uint32_t of_4;
    double of_8;
    char of_16 __attribute__((vector_size(16)));
    BYTES(32) of_32;
    BYTES(64) of_64;
    BYTES(128) of_128;
} Vector;

#define FETCH(member) (vector->member = va_arg(*arguments, __typeof__(vector->member)))

static void next_vector(va_list *arguments, Vector *vector, size_t size)
{
    if (size <= 4)
        FETCH(of_4);
    else if (size == 8)
        FETCH(of_8);
    else if (size == 16)
        FETCH(of_16);
    else if (size == 32)
        FETCH(of_32);
    else if (size == 64)
        FETCH(of_64);
    else
        FETCH(of_128);
}

static void print_vector(GString *out, const Specifier *specifier, va_list *arguments)
{
    Vector vector = {0};
    const size_t size = specifier->size ?: 4;
    next_vector(arguments, &vector, size * (specifier->width == 3 ? 4 : specifier->width));
    for (size_t i = 0; i < specifier->width; i++) {
        g_string_append(out, i ? "," : "");
        uint64_t bits = 0;
        memcpy(&bits, vector.bytes + i * size, size);
        if (is_real(specifier))
            print_real(out, specifier, size == 8 ? vector.doubles[i] : vector.floats[i]);
        else
            print_integer(out, specifier, bits);
    }
}

static void print_argument(GString *out, const Specifier *specifier, va_list *arguments)
{
    const char conversion = specifier->conversion;
    g_autofree char *format = g_strdup_printf("%%%s%c", specifier->flags, conversion);
    if (conversion == '%') {
        g_string_append_c(out, '%');
    } else if (specifier->width) {
        print_vector(out, specifier, arguments);
    } else if (is_real(specifier)) {
        print_real(out, specifier, va_arg(*arguments, double));
    } else if (conversion == 's') {
        g_autofree char *text = sim_string(va_arg(*arguments, uint64_t));
        g_string_append_printf(out, format, text);
    } else if (conversion == 'c') {
        g_string_append_printf(out, format, (int)va_arg(*arguments, uint64_t));
    } else if (conversion == 'p') {
        g_string_append_printf(out, format, GSIZE_TO_POINTER(va_arg(*arguments, uint64_t)));
    } else {
        print_integer(out, specifier, va_arg(*arguments, uint64_t));
    }
}

static int print_formatted(Address format, va_list *arguments)
{
    g_autofree char *whole = sim_string(format);
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *text = whole; *text;) {
        if (!skip(&text, "%")) {
            g_string_append_c(out, *text++);
            continue;
        }
        const Specifier specifier = read_specifier(&text);
        if (!specifier.conversion)
            return -1;
        print_argument(out, &specifier, arguments);
    }
    sim_print(out->str, out->len);
    return 0;
}

BUILTIN(int builtin_printf(Address format, ...))
{
    va_list arguments;
    va_start(arguments, format);
    const int result = print_formatted(format, &arguments);
    va_end(arguments);
    return result;
}
