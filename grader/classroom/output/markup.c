/* Writes HTML and XML in which whatever students wrote stays text. */
#include "grader/classroom/output/output.h"

static const char STYLE[] =
    ":root{color-scheme:light dark;--ink:#1d2430;--faint:#5d6877;--paper:#fff;--panel:#f4f6f9;"
    "--rule:#d8dde5;--good:#17703c;--bad:#b3261e;--wash:#fdeceb;--bar:#3b6fb6}"
    "@media(prefers-color-scheme:dark){:root{--ink:#e3e7ee;--faint:#9aa5b5;--paper:#14181f;"
    "--panel:#1d232d;--rule:#343d4b;--good:#6fd597;--bad:#ff9a91;--wash:#3a2020;--bar:#7aa7e6}}"
    "body{font:16px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:62rem;margin:2rem auto;padding:0 1rem}"
    "h1{margin-bottom:0}h2{margin-top:2.2rem}a{color:var(--bar)}small,.faint{color:var(--faint)}"
    "table{border-collapse:collapse;width:100%}td,th{padding:.3rem .6rem;text-align:left;"
    "border-bottom:1px solid var(--rule);vertical-align:top;overflow-wrap:anywhere}"
    "th,.number{overflow-wrap:normal;white-space:nowrap}.number{text-align:right}"
    ".pass{color:var(--good)}.fail,.error,.held,.ambiguous,.refused{color:var(--bad)}"
    ".check{display:inline-block;width:4.5rem}.blocked,.todo,.unavailable{color:var(--faint)}"
    ".total{font-size:1.5rem;font-weight:600}summary{cursor:pointer;margin-top:.6rem}"
    "pre,.code{font:13px/1.45 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere;"
    "margin:0;tab-size:4}.code{background:var(--panel);padding:.5rem 0;counter-reset:line}"
    ".line{padding-left:3.6rem;min-height:1.45em}.line:before{counter-increment:line;"
    "content:counter(line);float:left;margin-left:-3.6rem;width:2.8rem;text-align:right;"
    "color:var(--faint)}.marked{background:var(--wash)}"
    ".finding{border-left:3px solid var(--bad);background:var(--paper);padding:.5rem .8rem;"
    "margin:.5rem 0}.code .finding{margin:.3rem .8rem .5rem 3.6rem}"
    ".finding b{font-family:system-ui,sans-serif}.warning{border-color:var(--faint)}"
    ".spread{display:flex;gap:4px;align-items:end;text-align:center;font-size:13px}"
    ".spread>div{flex:1}.bar{background:var(--bar)}.spread small{display:block;"
    "border-top:1px solid var(--rule)}";

void markup(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    /* GLib writes control characters as references, which XML 1.0 does not allow either. */
    static GRegex *controls;
    if (g_once_init_enter(&controls))
        g_once_init_leave(&controls, g_regex_new("&#x[0-9a-f]+;", G_REGEX_RAW, 0, NULL));
    g_autofree char *legal = g_regex_replace_literal(controls, escaped, -1, 0, " ", 0, NULL);
    g_autofree char *plain = plain_text(legal);
    g_string_append(page, plain);
}

GString *page_begin(const char *title)
{
    GString *page = g_string_new("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n");
    markup(page,
           "<meta name=\"viewport\" content=\"width=device-width\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" "
           "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>%s</title>\n",
           title);
    g_string_append_printf(page, "<style>%s</style>\n", STYLE);
    return page;
}

void page_end(GString *page)
{
    g_string_append(page, "</html>\n");
}
