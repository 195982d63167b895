#include "checker/simulator/compile/fusing.h"

#include "checker/simulator/ir/types.h"

#include <string.h>

#ifdef __x86_64__
enum { SSE_BYTES = 16 };

/* The instruction comes with AVX, under which such a result is expected in another register than
 * the built-in functions use. Wide arguments are passed in memory. */
static bool imports_wide_result(IrModule *module)
{
    IR_EACH (const IrFunction, function, module->functions) {
        const char *text = function->header.text;
        const char *vector = memchr(text, '<', strcspn(text, "@"));
        if (function->body || !vector || g_str_has_prefix(function->header.callee, "llvm."))
            continue;
        const char *type = ir_printf(module, "%.*s", (int)strcspn(vector, ">") + 1, vector);
        if (ir_type_size(module, type) > SSE_BYTES)
            return true;
    }
    return false;
}
#endif

void fuse_multiply_adds(G_GNUC_UNUSED IrModule *module, GString *ir)
{
    /* LLVM mends the suffixes. */
    static const char *const renamed[][2] = {
        {"@llvm.fmuladd.", "@llvm.fma.add."},
        {"@_Z3madfff(", "@llvm.fma.mad.f32("},
        {"@_Z3fmafff(", "@llvm.fma.fma.f32("},
        {"@_Z3madDv4_fS_S_(", "@llvm.fma.mad.v4f32("},
        {"@_Z3fmaDv4_fS_S_(", "@llvm.fma.fma.v4f32("},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++)
        g_string_replace(ir, renamed[i][0], renamed[i][1], 0);
#ifdef __x86_64__
    if (__builtin_cpu_supports("fma") && !imports_wide_result(module))
        g_string_replace(ir, "\"target-features\"=\"", "\"target-features\"=\"+fma,", 0);
#endif
}
