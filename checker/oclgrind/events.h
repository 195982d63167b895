/* Oclgrind's events, as the C++ shim passes them to C. Groups run one after another, and within a
 * group each work-item runs alone until it reaches a barrier. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In Oclgrind's order. It keeps __constant buffers in global memory. */
typedef enum { SPACE_PRIVATE, SPACE_GLOBAL, SPACE_CONSTANT, SPACE_LOCAL } Space;
typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC, ACCESS_COMPARE_SWAP } AccessKind;

/* The lane of an asynchronous copy, which the group makes as a whole. */
enum { WHOLE_GROUP = 0xffff };

typedef struct {
    Space space;
    AccessKind kind;
    size_t buffer; /* numbered within its space */
    size_t buffer_size;
    uint64_t buffer_flags;
    int64_t offset;
    size_t size;
    const uint8_t *contents; /* what is there now; NULL if the access is out of bounds */
    const uint8_t *stored;   /* what a write will put there */
    const void *instruction;
    uint32_t lane; /* the work-item's place in its group, counted along dimension 0 first */
} Access;

typedef struct {
    unsigned dimensions;
    size_t offset[3], groups[3], local[3];
    const char *kernel;
} Grid;

/* A work-item's state, for the questions below. */
typedef struct WorkItemState WorkItemState;
/* Fills `values` with the elements of an integer operand, and returns how many there are. */
unsigned shim_operand(const WorkItemState *item, const void *operand, int64_t values[16]);
/* A scalar or vector in a work-item's registers. */
typedef struct {
    unsigned size, count; /* of its elements */
    uint8_t *data;
} Value;
Value shim_value(const WorkItemState *item, const void *operand);
size_t shim_call_depth(const WorkItemState *item);

void on_launch(const Grid *grid);
void on_group(const size_t id[3]);
/* `value` is the LLVM parameter or variable that names a buffer. */
Space space_of_variable(const void *value);
void on_variable(Space space, size_t buffer, const void *value);
void on_allocation(void *memory, size_t size);
void on_access(const Access *access);
/* May change the result. */
void on_result(const WorkItemState *item, const void *instruction, Value result);
/* Returns false to stop the kernel. */
bool on_instruction(const WorkItemState *item, uint32_t lane, const void *instruction);
void on_barrier(const void *instruction, bool local_fence, bool global_fence);
void on_group_end(void);
/* One of Oclgrind's own complaints. Either instruction may be NULL. */
void on_error(const char *message, const void *instruction, const void *barrier);

#ifdef __cplusplus
}
#endif
