/* Turns the search for leaks off in a program that it is linked to. */
const char *__asan_default_options(void);

const char *__asan_default_options(void)
{
    return "detect_leaks=0";
}
