#include "checker/oclgrind/races.h"

#include "checker/oclgrind/launch.h"

/* An earlier access. Two within a group are ordered if a fence for their space lies between. */
typedef struct {
    uint32_t group;
    uint32_t fences; /* passed before it; 0 marks an empty slot */
    uint32_t barriers;
    uint16_t lane;
    uint16_t line;
} Visit;

/* Two visits of each kind are enough: whoever comes next differs from one of the two. */
typedef struct {
    Visit visits[ACCESS_COMPARE_SWAP + 1][2];
} History;

typedef struct {
    GHashTable *histories; /* buffer number -> a History for each of its bytes */
    uint32_t fences;
} Shadow;

static Shadow global_shadow, local_shadow;
static uint32_t barriers;
static bool reported;

/* When the running group first came to each line, since it last came together. */
static struct {
    uint64_t now, meeting, by_line[G_MAXUINT16 + 1];
} arrivals;

static void forget(Shadow *shadow)
{
    g_clear_pointer(&shadow->histories, g_hash_table_unref);
    shadow->histories = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    shadow->fences = 1;
}

void races_begin_launch(void)
{
    forget(&global_shadow);
    reported = false;
}

void races_begin_group(void)
{
    forget(&local_shadow);
    arrivals.meeting = arrivals.now;
}

void races_barrier(bool local_fence, bool global_fence)
{
    barriers++;
    arrivals.meeting = arrivals.now;
    local_shadow.fences += local_fence;
    global_shadow.fences += global_fence;
}

static bool is_unordered(const Visit *earlier, const Visit *now)
{
    return earlier->fences && (earlier->group != now->group ||
                               (earlier->fences == now->fences && earlier->lane != now->lane));
}

static bool kinds_clash(AccessKind earlier, const Access *now, size_t byte)
{
    /* Writing what is already there is harmless: many work-items may raise one flag. */
    if (earlier == ACCESS_WRITE && now->kind == ACCESS_WRITE)
        return now->contents[byte] != now->stored[byte];
    if (earlier == ACCESS_WRITE || now->kind == ACCESS_WRITE)
        return true;
    /* A compare-and-swap loop starts from a plain read, and tries again if that was stale. */
    return (earlier == ACCESS_READ && now->kind == ACCESS_ATOMIC) ||
           (earlier == ACCESS_ATOMIC && now->kind == ACCESS_READ);
}

/* Whether the code reads first and writes afterwards, so that the reader wants the old value. */
static bool overwrites_too_soon(AccessKind earlier_kind, const Visit *earlier, AccessKind kind,
                                const Visit *now)
{
    const Visit *reader = kind == ACCESS_READ ? now : earlier;
    const Visit *writer = kind == ACCESS_READ ? earlier : now;
    return (kind == ACCESS_READ || earlier_kind == ACCESS_READ) && earlier->group == now->group &&
           earlier->barriers == now->barriers &&
           arrivals.by_line[reader->line] < arrivals.by_line[writer->line];
}

static const char *advise(const Access *access, AccessKind earlier_kind, const Visit *earlier,
                          const Visit *now)
{
    if (earlier->group != now->group)
        return "They are in different work-groups, which run in any order and cannot wait for each "
               "other, even at a barrier. Give each element to one work-item, use an atomic "
               "function, or split the work into two launches.";
    if (earlier->barriers != now->barriers)
        return access->space == SPACE_LOCAL
                   ? "A barrier lies between them, but it lacks CLK_LOCAL_MEM_FENCE, so it does "
                     "not order accesses to local memory."
                   : "A barrier lies between them, but it lacks CLK_GLOBAL_MEM_FENCE, so it does "
                     "not order accesses to global memory.";
    if (earlier->line == now->line || earlier_kind == access->kind)
        return "Work-items run in any order, or all at once, so the result is a matter of luck. "
               "Check that each has an element of its own. Where they must share one, they need "
               "an atomic function, or a barrier between their turns.";
    if (overwrites_too_soon(earlier_kind, earlier, access->kind, now))
        return "Nothing stops a fast work-item from storing the next value while a slow one still "
               "needs the old one. Your device may get it right, but only by luck. A barrier "
               "after the reading makes the whole group finish with the old values first.";
    return "Work-items run in any order, or all at once, so either access can come first, even if "
           "your device happens to get it right. A barrier between the two makes the whole group "
           "finish one before it starts the other.";
}

static void report(const Access *access, AccessKind earlier_kind, const Visit *earlier,
                   const Visit *now)
{
    static const char *const does[] = {"reads", "writes", "atomically updates", "swaps"};
    static const char *const doing[] = {"reading", "writing", "updating", "swapping"};
    g_autofree char *element = name_element(access);
    g_autofree char *this_item = name_work_item(now->group, now->lane);
    g_autofree char *other_item = name_work_item(earlier->group, earlier->lane);
    const bool too_soon = overwrites_too_soon(earlier_kind, earlier, access->kind, now);
    /* The write that comes too soon is the fault, whichever of the two was simulated first. */
    const bool swapped = too_soon && access->kind == ACCESS_READ;
    Evidence *entry =
        report_access(access, CERTAIN, KIND_DATA_RACE, "%s %s %s\n%s",
                      swapped ? other_item : this_item, does[swapped ? earlier_kind : access->kind],
                      element, advise(access, earlier_kind, earlier, now));
    if (swapped)
        entry->at.line = earlier->line;
    evidence_relate(entry, (Place){.line = swapped ? now->line : earlier->line},
                    "while %s may %sbe %s it", swapped ? this_item : other_item,
                    too_soon ? "still " : "", doing[swapped ? access->kind : earlier_kind]);
    reported = true;
}

static void remember(Visit slots[2], const Visit *now)
{
    /* An unordered first visit must stay: it may clash with what this work-item does next. */
    if (is_unordered(&slots[0], now))
        slots[1] = *now;
    else
        slots[0] = *now;
}

static History *histories_of(Shadow *shadow, const Access *access)
{
    History *histories = g_hash_table_lookup(shadow->histories, GSIZE_TO_POINTER(access->buffer));
    if (!histories) {
        histories = g_new0(History, access->buffer_size);
        g_hash_table_insert(shadow->histories, GSIZE_TO_POINTER(access->buffer), histories);
    }
    return histories;
}

void races_access(const Access *access)
{
    if (reported)
        return;
    Shadow *shadow = access->space == SPACE_LOCAL ? &local_shadow : &global_shadow;
    const Visit now = {launch.group, shadow->fences, barriers, access->lane,
                       line_of(access->instruction)};
    if (arrivals.by_line[now.line] <= arrivals.meeting)
        arrivals.by_line[now.line] = ++arrivals.now;
    History *history = histories_of(shadow, access) + access->offset;
    for (size_t byte = 0; byte < access->size; byte++, history++) {
        for (AccessKind kind = 0; kind <= ACCESS_COMPARE_SWAP; kind++) {
            for (size_t slot = 0; slot < 2; slot++) {
                const Visit *earlier = &history->visits[kind][slot];
                if (is_unordered(earlier, &now) && kinds_clash(kind, access, byte)) {
                    report(access, kind, earlier, &now);
                    return;
                }
            }
        }
        remember(history->visits[access->kind], &now);
    }
}
