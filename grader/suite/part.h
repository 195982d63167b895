/* The files that an answer may have: kernel.cl and host.c. */
#pragma once

typedef enum { PART_KERNEL, PART_HOST, PART_COUNT } Part;
