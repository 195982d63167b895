#include "checker/source/lines.h"

#include "common/text.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>

const char *lines_text(const char *path)
{
    static GHashTable *texts;
    if (!texts)
        texts = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(texts, path)) {
        g_autofree char *bytes = NULL;
        size_t size;
        const bool is_read = g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                             g_file_get_contents(path, &bytes, &size, NULL);
        g_hash_table_insert(texts, g_strdup(path), is_read ? text_from_file(bytes, size) : NULL);
    }
    return g_hash_table_lookup(texts, path);
}

static char *shown_path(const char *path)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(here, "/", NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_strdup(whole + (g_str_has_prefix(whole, prefix) ? strlen(prefix) : 0));
}

void lines_point(Remark *remark, const char *path, int line)
{
    const char *text = lines_text(path);
    remark->file = shown_path(path);
    remark->line = line;
    remark->code = text ? text_line(text, line) : NULL;
}

static bool is_someone_elses(const char *path)
{
    return g_regex_match_simple(
        "^/(usr/(local/)?)?(lib(32|64|exec)?|include)/|^/usr/bin/|^/rustc/"
        "|^linux-vdso|^<(frozen|pyopencl|__)|"
        "/(site|dist)-packages/|/lib/python3|/\\.cargo/|/pkg/mod/|/include/c\\+\\+/|/CL/[^/]*$|"
        "/(opencl|cl2?)\\.hpp$|/workbook\\.h$|/lib(OpenCL|[a-z]*san|stdc\\+\\+)\\.so[^/]*$|"
        "/(libsanitizer|compiler-rt)/|/boost/compute/",
        path, G_REGEX_RAW, 0);
}

/* NULL if it cannot be read. Addresses in it are those of the file. */
static Dwfl_Module *module_of(const char *path)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    static GHashTable *modules;
    if (!modules) {
        modules = g_hash_table_new(g_str_hash, g_str_equal);
        /* Otherwise libdw asks a server for what is missing. */
        g_unsetenv("DEBUGINFOD_URLS");
    }
    if (!g_hash_table_contains(modules, path)) {
        Dwfl *session = dwfl_begin(&callbacks);
        g_hash_table_insert(modules, g_strdup(path),
                            dwfl_report_elf(session, path, path, -1, 0, true));
        dwfl_report_end(session, NULL, NULL);
    }
    return g_hash_table_lookup(modules, path);
}

/* clang writes no index of addresses, which libdw's own search needs. */
static Dwarf_Die *unit_at(Dwfl_Module *module, Dwarf_Addr address, Dwarf_Addr *bias)
{
    Dwarf_Die *unit = NULL;
    while (module && (unit = dwfl_module_nextcu(module, unit, bias)))
        if (dwarf_haspc(unit, address - *bias) > 0)
            break;
    return unit;
}

static Dwarf_Word number_in(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, attribute, &(Dwarf_Attribute){0}), &number);
    return number;
}

static void add_line(Stack *lines, Dwarf_Die *unit, const char *file, int line)
{
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &(Dwarf_Attribute){0}));
    if (!file || !line)
        return;
    g_autofree char *path =
        g_canonicalize_filename(file, folder && g_path_is_absolute(folder) ? folder : NULL);
    if (!is_someone_elses(path))
        list_add(*lines, {(char *)g_intern_string(path), .line = line});
}

static void add_inlined_calls(Stack *lines, Dwarf_Die *unit, Dwarf_Addr address)
{
    g_autofree Dwarf_Die *innermost = NULL, *scopes = NULL;
    Dwarf_Files *files;
    if (dwarf_getscopes(unit, address, &innermost) <= 0 || dwarf_getsrcfiles(unit, &files, NULL))
        return;
    const int count = dwarf_getscopes_die(innermost, &scopes);
    for (int i = 0; i < count; i++)
        if (dwarf_tag(&scopes[i]) == DW_TAG_inlined_subroutine)
            add_line(lines, unit,
                     dwarf_filesrc(files, number_in(&scopes[i], DW_AT_call_file), NULL, NULL),
                     (int)number_in(&scopes[i], DW_AT_call_line));
}

static void add_lines(Stack *lines, const Frame *frame)
{
    Dwarf_Addr bias;
    Dwarf_Die *unit = unit_at(module_of(frame->file), frame->address, &bias);
    Dwarf_Line *row = unit ? dwarf_getsrc_die(unit, frame->address - bias) : NULL;
    int line;
    if (!row || dwarf_lineno(row, &line))
        return;
    add_line(lines, unit, dwarf_linesrc(row, NULL, NULL), line);
    add_inlined_calls(lines, unit, frame->address - bias);
}

/* The address tells two calls in one function apart. */
static void name_function(Stack stack, Remark *remark)
{
    const Frame *chosen = NULL;
    LIST_EACH (frame, stack)
        if (!chosen && !is_someone_elses(frame->file))
            chosen = frame;
    LIST_EACH (frame, stack)
        if (!chosen && !g_regex_match_simple("/lib(OpenCL|c)\\.so", frame->file, G_REGEX_RAW, 0))
            chosen = frame;
    if (!chosen)
        return;
    Dwfl_Module *module = module_of(chosen->file);
    GElf_Off offset = chosen->address;
    const char *function = module ? dwfl_module_addrinfo(module, chosen->address, &offset,
                                                         &(GElf_Sym){0}, NULL, NULL, NULL)
                                  : NULL;
    g_autofree char *file = shown_path(chosen->file);
    remark->file = g_strdup_printf("%s(%s+%#zx)", file, function ? function : "",
                                   function ? (size_t)offset : chosen->address);
}

void lines_locate(Stack stack, Remark *remark, Remark *caller)
{
    Stack lines = {0};
    LIST_EACH (frame, stack) {
        if (lines.count >= 2 || is_someone_elses(frame->file))
            continue;
        if (frame->line)
            list_add(lines, *frame);
        else
            add_lines(&lines, frame);
    }
    if (lines.count)
        lines_point(remark, lines.items[0].file, lines.items[0].line);
    else
        name_function(stack, remark);
    if (caller && lines.count > 1)
        lines_point(caller, lines.items[1].file, lines.items[1].line);
    g_free(lines.items);
}
