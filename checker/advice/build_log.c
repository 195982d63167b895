#include "checker/advice/build_log.h"

#include <string.h>

bool diagnostic_read(const char *line, Diagnostic *diagnostic)
{
    static GRegex *compiler, *linker;
    if (!compiler) {
        /* PoCL puts the severity first; the others put it after the place. */
        compiler =
            g_regex_new("^(?:(?<severity>error|warning): )?(?<file>[^ :]+):(?<line>\\d+):"
                        "\\d+(?: <[^>]*>)?: (?:(?:fatal )?(?<severity>error|warning|note): )?"
                        "(?<message>.*)",
                        G_REGEX_DUPNAMES, 0, NULL);
        linker = g_regex_new("(?:(?<file>[^ :]+):(?<line>\\d+).*)?undefined reference to "
                             "`(?<message>[^']+)'",
                             0, 0, NULL);
    }
    g_autoptr(GMatchInfo) match = NULL;
    const bool from_linker = strstr(line, "undefined reference to") != NULL;
    if (!g_regex_match(from_linker ? linker : compiler, line, 0, &match))
        return false;
    g_autofree char *number = g_match_info_fetch_named(match, "line");
    *diagnostic = (Diagnostic){.file = g_match_info_fetch_named(match, "file"),
                               .line = (int)g_ascii_strtoll(number, NULL, 10),
                               .severity = g_match_info_fetch_named(match, "severity"),
                               .message = g_match_info_fetch_named(match, "message"),
                               .is_missing_symbol = from_linker};
    return true;
}

void diagnostic_clear(Diagnostic *diagnostic)
{
    g_free(diagnostic->file);
    g_free(diagnostic->severity);
    g_free(diagnostic->message);
}
