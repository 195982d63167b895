/* Reads the LLVM assembly that clang prints for an unoptimised program: one statement on each line.
 * Every string that is returned belongs to the module. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Newer clangs move a kernel's body into a function of this name, followed by the kernel's. */
#define KERNEL_BODY_PREFIX "__clang_ocl_kern_imp_"

/* As in "ptr noundef %p", where the attribute is left out. */
typedef struct {
    const char *type, *value;
    const char *text; /* the whole */
} IrOperand;

typedef struct {
    const char *text;
    const char *result; /* "%sum", or NULL */
    const char *opcode; /* "" for a label */
    const char *callee; /* without its @; NULL unless this calls a function by name */
    /* Those of a call are its arguments. One that is only a type has the value "". */
    IrOperand *operands;
    unsigned operand_count;
    const char *location; /* "!12", or NULL */
} IrInstruction;

typedef struct {
    IrInstruction header; /* the callee is its name, and the operands are its parameters */
    GArray *body;         /* of IrInstruction; NULL if it is only declared */
} IrFunction;

typedef struct {
    const char *text, *name; /* the name has its @ */
    const char *type;        /* NULL for an alias */
} IrGlobal;

typedef struct {
    const char *file;
    GStringChunk *strings;
    GPtrArray *allocations;
    GPtrArray *other_lines;  /* what is neither a function nor a global */
    GHashTable *definitions; /* "%struct.Point", "!12" and "#3", to the text after the = */
    GArray *globals;         /* of IrGlobal */
    GArray *functions;       /* of IrFunction */
    bool sets_alignment;     /* of some type: by packing a struct, or on a typedef */
} IrModule;

IrModule *ir_read(const char *text, const char *file);
void ir_free(IrModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrModule, ir_free)

#define IR_EACH(type, item, array)                                                                \
    for (type *item = (type *)(array)->data; item && item < (type *)(array)->data + (array)->len; \
         item++)

const char *ir_printf(IrModule *module, const char *format, ...) G_GNUC_PRINTF(2, 3);
const IrFunction *ir_function(const IrModule *module, const char *name);
/* Reads a list up to its closing bracket. */
IrOperand *ir_operands(IrModule *module, const char *list, unsigned *count);

/* The word that follows `key`, with no quotation marks or comma; NULL if there is none. */
const char *ir_word_after(IrModule *module, const char *text, const char *key);
/* A field of a metadata node, such as "line" of "!12"; NULL if there is none. */
const char *ir_field(IrModule *module, const char *node, const char *field);
unsigned ir_line(IrModule *module, const char *node);
/* The file that a node lies in; for NULL, the program's own. */
const char *ir_file(IrModule *module, const char *node);
/* Its whole path, which lasts as long as the process; NULL for the program's own. */
const char *ir_other_file(IrModule *module, const char *node);

bool ir_is(const IrInstruction *instruction, const char *opcode);
/* "sin" for "_Z3sinf". If `parameters` is given it gets "f", or NULL for a name that is plain. */
const char *ir_demangle(IrModule *module, const char *name, const char **parameters);
