// Writing out short loops over constant ranges. Their indices then follow from the invocation's id
// alone, and their local arrays can become variables.
#include "adjoint/prepare.h"
#include "adjoint/rewriting.h"

enum { MOST_ROUNDS = 32, LONGEST_UNROLLED = 4096, LONGEST_KERNEL = 16384 };

// Gives whether it unrolled any. It leaves the loops inside those for the next time.
static bool unroll_outermost(sg_rewriter *r) {
    bool has_unrolled = false;
    uint64_t length = r->from->code.count;
    for (sg_ref at = 1; at < r->from->code.count; at++) {
        uint64_t rounds = sg_old(r, at)->op == SG_OP_LOOP
                              ? sg_find_counter(r->from, &r->structure, at).rounds
                              : 0;
        sg_ref end = r->structure.close[at];
        if (!rounds || rounds > MOST_ROUNDS || rounds * (end - at) > LONGEST_UNROLLED ||
            length + rounds * (end - at) > LONGEST_KERNEL) {
            sg_copy_instruction(r, at);
            continue;
        }
        r->splice.values[at] = sg_build_control(&r->out, SG_OP_BLOCK, 0);
        for (uint64_t round = 0; round < rounds; round++)
            for (sg_ref inner = at + 1; inner < end; inner++)
                sg_copy_instruction(r, inner);
        sg_build_control(&r->out, SG_OP_END, 0);
        length += rounds * (end - at);
        has_unrolled = true;
        at = end;
    }
    return has_unrolled;
}

sg_ir sg_unroll_short_loops(const sg_ir *ir) {
    sg_ir code = sg_ir_optimize(ir);
    for (;;) {
        sg_rewriter r;
        sg_start_rewriting(&r, &code);
        if (!unroll_outermost(&r))
            return code;
        code = sg_ir_optimize(&r.out.ir);
    }
}
