#include "checker/simulator/run/copies.h"

#include "checker/simulator/hooks.h"
#include "checker/simulator/run/meetings.h"
#include "checker/simulator/run/report.h"

#include <string.h>

enum { WIDEST_ELEMENT = 128 };

uint64_t sim_copy_later(const GroupCopy *copy, uint64_t event)
{
    Worker *self = worker;
    const size_t index = self->item->copy_count++;
    if (index == self->copies.count)
        list_add(self->copies, {*copy, event ?: index + 1, sim_site, COPY_ASKED});
    const struct PendingCopy *first = &self->copies.items[index];
    if ((first->site != sim_site || memcmp(&first->copy, copy, sizeof *copy) != 0) &&
        report_is_due(FAULT_COPY))
        report_work_item(KIND_BARRIER_DIVERGENCE, sim_site,
                         "asks for another copy than the rest of its group\nThe group makes an "
                         "asynchronous copy together, so every work-item must make the same call, "
                         "with the same arguments.");
    return first->event;
}

static void make_copy(const GroupCopy *copy)
{
    const size_t size = copy->element_size;
    uint8_t element[WIDEST_ELEMENT];
    for (size_t i = 0; i < copy->count; i++) {
        sim_read(element, copy->from + i * copy->from_stride * size, size, size);
        sim_write(copy->to + i * copy->to_stride * size, element, size, size);
    }
}

static void make_awaited(void *const *shares G_GNUC_UNUSED, size_t count G_GNUC_UNUSED)
{
    Worker *self = worker;
    WorkItem *last = self->item, group = {.lane = WHOLE_GROUP, .knows = last->knows};
    worker_stamp(self, &group);
    for (size_t i = self->copies_done; i < self->copies.count; i++) {
        struct PendingCopy *pending = &self->copies.items[i];
        if (pending->state == COPY_AWAITED) {
            make_copy(&pending->copy);
            pending->state = COPY_MADE;
        }
        self->copies_done += i == self->copies_done && pending->state == COPY_MADE;
    }
    worker_stamp(self, last);
}

void sim_wait_for_copies(Address events, size_t count)
{
    Worker *self = worker;
    for (size_t i = 0; i < count; i++) {
        uint64_t event;
        sim_read(&event, events + i * sizeof event, sizeof event, sizeof event);
        for (size_t j = self->copies_done; j < self->copies.count; j++) {
            struct PendingCopy *pending = &self->copies.items[j];
            if (pending->event == event && pending->state == COPY_ASKED)
                pending->state = COPY_AWAITED;
        }
    }
    meet(SCOPE_GROUP, FENCE_LOCAL, make_awaited, NULL);
}

void copies_end_group(Worker *self)
{
    if (self->copies_done < self->copies.count && report_is_due(FAULT_COPY))
        report(KIND_UNDEFINED_BEHAVIOUR, self->copies.items[self->copies_done].site,
               "the group ends without waiting for this copy\nUntil wait_group_events has been "
               "given its event, the copy may not even have begun.");
    self->copies.count = self->copies_done = 0;
}
