/* Buffers. */
#pragma once

#include "checker/api/entry/entry.h"

/* Fail the call unless the bytes lie within the buffer, and the host may read or write them. */
void buffer_require(Call *call, const Buffer *buffer, size_t offset, size_t size);
void buffer_require_host_access(Call *call, const Buffer *buffer, bool reads, bool writes);
