// The native tier's code, with a function around it that another program can call.
#include "emit/c.h"
#include "emit/export.h"

static const char preamble[] =
    "#include <stdint.h>\n#include <stdlib.h>\n\n"
    "struct call;\n"
    "static void " SG_C_KERNEL "(struct call *call, uint64_t first, uint64_t end);\n"
    "static size_t " SG_C_SCRATCH_SIZE "(void);\n";

static void read_arguments(const sg_export *e, sg_text *text) {
    sg_text_add(text, "    uint64_t values[%u] = {0};\n", e->supplies.count + 1);
    for (uint32_t i = 0; i < e->supplies.count; i++) {
        const sg_supply *supply = &e->supplies.items[i];
        if (supply->kind == SG_FROM_LENGTH)
            sg_text_add(text, "    values[%u] = sizes[%u] / %u;\n", i, supply->buffer,
                        e->ir.memories.items[supply->buffer].stride);
        else
            sg_text_add(text,
                        "    __builtin_memcpy(&values[%u], (const char *)arguments + %u, %u);\n", i,
                        supply->offset, sg_size_of(e->ir.arguments.items[i]));
    }
}

// A tile is a workgroup, or a whole row of a free kernel.
static void cut_tiles(const sg_ir *ir, sg_text *text) {
    sg_text_add(text, "    uint32_t along[3];\n");
    for (int axis = 0; axis < 3; axis++) {
        uint32_t size = ir->is_cooperative ? ir->workgroup[axis] : axis ? 1 : 1U << 31;
        sg_text_add(text, "    along[%d] = (call.threads[%d] + %uull) / %uu;\n", axis, axis,
                    size - 1, size);
    }
    sg_text_add(text, "    call.tiles_along[0] = along[0];\n    call.tiles_along[1] = along[1];\n"
                      "    call.tile_width = 1u << 31;\n");
}

const char *sg_export_c(const sg_export *e) {
    if (e->signature->stage != SG_COMPUTE)
        sg_raise(SG_TYPE_ERROR, "%s is a @%s function, which has no form in C", e->signature->name,
                 sg_stage_names[e->signature->stage]);
    sg_text text = {0};
    sg_text_add(&text,
                "%s// Build with GCC or Clang, and -std=gnu11 -O2 -Wno-psabi -fwrapv "
                "-fno-strict-aliasing%s "
                "-lm\n%s\n%s\n",
                sg_export_comment(e), e->ir.is_fast ? "" : " -ffp-contract=off", preamble,
                sg_emit_c(&e->ir, (sg_c_target){128, false}));
    sg_text_add(&text,
                "// Gives 0; or 1 if an index was out of range; or -1 if memory ran out.\n"
                "int seengpu_run_%s(void *const *buffers, const size_t *sizes, "
                "const void *arguments) {\n    static const int never = 0;\n",
                sg_ascii_name(e->signature->name));
    read_arguments(e, &text);
    sg_text_add(&text, "    struct call call = {.buffers = (char *const *)buffers, "
                       ".arguments = values, .stop = &never};\n"
                       "    __builtin_memcpy(call.threads, arguments, sizeof call.threads);\n");
    cut_tiles(&e->ir, &text);
    sg_text_add(&text, "    char *memory = malloc(" SG_C_SCRATCH_SIZE "() + 64);\n"
                       "    if (!memory) return -1;\n"
                       "    call.scratch = memory + (-(uintptr_t)memory & 63);\n"
                       "    " SG_C_KERNEL "(&call, 0, (uint64_t)along[0] * along[1] * along[2]);\n"
                       "    free(memory);\n"
                       "    return call.range_site != 0;\n}\n");
    return text.data;
}
