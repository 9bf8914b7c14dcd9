// The generated file as a whole: its declarations, and the loops over tiles and gangs.
#include "emit/c_writer.h"

static void open_block(sg_c_writer *w, const char *header) {
    sg_c_line(w, "%s {", header);
    w->indent++;
}

static void write_arguments(sg_c_writer *w) {
    for (uint32_t i = 0; i < w->ir->arguments.count; i++) {
        const char *type = sg_c_scalar_type(w->ir->arguments.items[i]);
        sg_c_line(w, "const %s argument%u = PUN(uint64_t, %s, call->arguments[%u]);", type, i, type,
                  i);
    }
}

// A tile may be so short that dividing its number would be much of its work.
static void open_tiles(sg_c_writer *w) {
    sg_c_line(w, "if (first >= end) return;");
    sg_c_line(w, "const uint32_t along0 = call->tiles_along[0], along1 = call->tiles_along[1];");
    sg_c_line(w, "uint32_t tile0 = first %% along0, tile1 = first / along0 %% along1, "
                 "tile2 = first / along0 / along1;");
    open_block(w, "for (uint64_t tile = first; tile < end; tile++, NEXT_TILE())");
}

static void open_row_of_gangs(sg_c_writer *w) {
    sg_c_line(w, "struct gang *const kept = scratch->gangs;");
    sg_c_line(w, "uint32_t stop = (tile0 + 1) * call->tile_width;");
    sg_c_line(w, "if (stop > call->threads[0]) stop = call->threads[0];");
    open_block(w, "for (uint32_t first_lane = tile0 * call->tile_width; first_lane < stop; "
                  "first_lane += GANG)");
    sg_c_line(w, "const int32_t live = stop - first_lane, is_whole = live >= GANG;");
}

static void open_workgroup(sg_c_writer *w) {
    if (!w->ir->has_plain_sharing)
        sg_c_line(w, "__builtin_memset(&scratch->shared, 0, sizeof scratch->shared);");
    if (w->has_pauses) {
        sg_c_line(w, "for (int gang = 0; gang < GANGS; gang++) scratch->gangs[gang].pause = 0;");
        open_block(w, "for (int is_paused = 1; is_paused;)");
        sg_c_line(w, "is_paused = 0;");
    }
    sg_c_open_gangs(w);
}

static void write_function(sg_c_writer *w) {
    open_block(w, "void " SG_C_KERNEL "(struct call *call, uint64_t first, uint64_t end)");
    sg_c_line(w, "struct scratch *const scratch = call->scratch;");
    sg_c_line(w, "const volatile int *const is_stopped = call->stop;");
    write_arguments(w);
    sg_c_point_to_memories(w);
    open_tiles(w);
    if (w->ir->is_cooperative)
        open_workgroup(w);
    else
        open_row_of_gangs(w);
    sg_c_start_masks(w, "mask ");
    sg_c_write_code(w);
    while (--w->indent)
        sg_c_line(w, "}");
    sg_c_line(w, "stopped:\n    if (bypasses_cache) FINISH_STREAMS();\n}");
}

static void write_constants(const sg_c_writer *w, sg_text *text) {
    const sg_ir *ir = w->ir;
    sg_text_add(text,
                "#define AVX_BITS %u\n#define MASK_BITS %u\n#define LANES %u\n#define COPIES %u\n"
                "#define GANGS %u\n#define SUBGROUP %u\n#define FOR_LANES(f)",
                w->target.has_avx ? w->target.vector_bits : 0, w->mask_bits, w->lanes, w->copies,
                ir->is_cooperative ? (uint32_t)sg_divide_up(sg_workgroup_size(ir), sg_c_gang(w))
                                   : 1,
                ir->subgroup_size);
    for (uint32_t lane = 0; lane < w->lanes; lane++)
        sg_text_add(text, "%s f(%u)", lane ? "," : "", lane);
    sg_text_add(text, "\n");
}

const char *sg_emit_c(const sg_ir *ir, sg_c_target target) {
    sg_c_writer w = {.ir = ir,
                     .target = target,
                     .helpers = {{"core/emit/c_helpers.txt"}, sg_c_placeholder, .context = NULL}};
    sg_c_plan(&w);
    sg_need_section(&w.helpers, "basics", SG_VOID);
    sg_text text = {0}, constants = {0};
    sg_text_put(&constants, "", 0);
    sg_text_add(&w.state, "    _Alignas(64) uint32_t pause;\n");
    const char *shared = sg_c_declare_memories(&w, &constants);
    write_function(&w);
    write_constants(&w, &text);
    sg_text_add(&text,
                "%s\n%s\nstruct gang {\n%s};\n\nstruct scratch {\n    struct {\n%s    } shared;\n"
                "    struct gang gangs[%s];\n};\n\n"
                "size_t " SG_C_SCRATCH_SIZE "(void) { return sizeof(struct scratch); }\n\n%s",
                w.helpers.text.data, constants.data, w.state.data, shared,
                w.has_pauses ? "GANGS" : "1", w.body.data);
    return text.data;
}
