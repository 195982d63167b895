#include "checker/view/view.h"

#include "common/schema.h"

SCHEMA(view_remark_schema, Remark, FIELD(line), FIELD(message));
SCHEMA(wrong_element_schema, WrongElement, FIELD(index), FIELD(found), FIELD(expected));
SCHEMA(view_buffer_schema, ViewBuffer, FIELD(parameter), FIELD(row_bytes), FIELD(item_bytes),
       LIST_FIELD(wrong, wrong_element_schema));
SCHEMA(view_launch_schema, ViewLaunch, STRUCT_FIELD(trace, trace_schema), FIELD(label), FIELD(file),
       FIELD(source), LIST_FIELD(remarks, view_remark_schema),
       LIST_FIELD(buffers, view_buffer_schema), FIELD(has_race));
SCHEMA(kernel_view_schema, KernelView, FIELD(title), FIELD(summary),
       LIST_FIELD(findings, finding_schema), LIST_FIELD(notes, text_schema),
       LIST_FIELD(launches, view_launch_schema));

void kernel_view_clear(KernelView *view)
{
    schema_clear(&kernel_view_schema, view);
}
