#include "checker/simulator/run/debugging.h"

#include "checker/debugging.h"
#include "checker/simulator/hooks.h"
#include "checker/simulator/run/launch.h"

#include <stdio.h>
#include <string.h>

News sim_news;

static struct {
    bool is_wanted, has_arrived;
    size_t ids[3];
    size_t faults_told;
} watch;

__attribute__((noinline)) void sim_tell(void)
{
    __asm__ volatile("" ::: "memory");
}

static void tell(NewsKind kind, const char *text)
{
    sim_news.kind = kind;
    sim_news.text = text;
    sim_tell();
}

static void tell_fault(NewsKind kind, const Evidence *fault)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s%s at line %d: %s", fault->certainty == CERTAIN ? "" : "perhaps ",
                    fault->kind, fault->at.line, fault->message);
    if (fault->related)
        g_string_append_printf(text, "\n  and at line %d: %s", fault->related_at.line,
                               fault->related);
    tell(kind, text->str);
}

static const Evidence *untold_fault(void)
{
    return list_at(launch.attempt.evidence, watch.faults_told);
}

void debugging_begin_launch(void)
{
    if (!launch.code->is_for_debugger)
        return;
    sim_news.launch++;
    size_t first_launch, *ids = watch.ids;
    /* NOLINTNEXTLINE(cert-err34-c): a number that is out of range matches no work-item. */
    watch.is_wanted = sscanf(g_getenv(DEBUG_ITEM_VARIABLE) ?: "", "%zu %zu %zu %zu", ids, ids + 1,
                             ids + 2, &first_launch) == 4 &&
                      sim_news.launch >= first_launch;
}

void debugging_begin_attempt(void)
{
    watch.has_arrived = false;
    watch.faults_told = 0;
}

void debugging_end_attempt(void)
{
    for (; launch.code->is_for_debugger && untold_fault(); watch.faults_told++)
        tell_fault(NEWS_LAST_FAULT, untold_fault());
}

bool debugging_follows_item(void)
{
    return launch.code->is_for_debugger && watch.is_wanted;
}

void sim_pause(unsigned line)
{
    size_t ids[3];
    sim_identify(ids);
    /* A fault at a barrier comes to light while some other work-item runs. */
    const Evidence *fault = untold_fault();
    if (fault && (fault->at.line == (int)line || fault->related_at.line == (int)line)) {
        watch.faults_told++;
        tell_fault(NEWS_FAULT, fault);
    }
    if (watch.is_wanted && !watch.has_arrived && !memcmp(ids, watch.ids, sizeof ids)) {
        watch.has_arrived = true;
        tell(NEWS_ARRIVAL, "");
    }
}
