#include "common/finding.h"

#include "common/schema.h"
#include "common/text.h"

SCHEMA(remark_schema, Remark, FIELD(file), FIELD(line), FIELD(message),
       FIELD(code, .is_optional = true));
SCHEMA(finding_schema, Finding, FIELD(kind), STRUCT_FIELD(at, remark_schema, .key = ""),
       STRUCT_FIELD(related, remark_schema, .is_optional = true),
       STRUCT_FIELD(launch, remark_schema, .is_optional = true), FIELD(detail, .is_optional = true),
       FIELD(advice, .is_optional = true), FIELD(seen_with, .is_optional = true));

Finding *finding_new(const char *kind, const char *format, ...)
{
    Finding *finding = g_new0(Finding, 1);
    finding->kind = g_strdup(kind);
    finding->at.message = FORMATTED(format);
    return finding;
}

Finding *finding_from_text(const char *kind, char *text)
{
    const int length = (int)strcspn(text, "\n");
    Finding *finding = finding_new(kind, "%.*s", length, text);
    finding_advise(finding, "%s", text + length + (text[length] != '\0'));
    g_free(text);
    return finding;
}

void finding_advise(Finding *finding, const char *format, ...)
{
    g_autofree char *paragraph = FORMATTED(format);
    if (!*paragraph)
        return;
    g_autofree char *earlier = finding->advice;
    finding->advice = earlier ? g_strconcat(earlier, "\n", paragraph, NULL) : g_strdup(paragraph);
}

void finding_name_input(Finding *finding, const char *input, const char *remark)
{
    g_free(finding->seen_with);
    finding->seen_with = g_strdup_printf("Seen with %s.%s%s", input, *remark ? " " : "", remark);
    finding_advise(finding, "%s", finding->seen_with);
}

void finding_free(Finding *finding)
{
    schema_clear(&finding_schema, finding);
    g_free(finding);
}

Finding *findings_add(Findings *findings, Finding *finding)
{
    g_autofree Finding *moved = finding;
    return list_add(*findings, *moved);
}

void findings_clear(Findings *findings)
{
    while (findings->count)
        schema_clear(&finding_schema, &findings->items[--findings->count]);
    g_clear_pointer(&findings->items, g_free);
}
