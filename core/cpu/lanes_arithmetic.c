// Arithmetic over lanes, as loops that the C compiler vectorises.
#include "cpu/wide_division.h"

#define COMPUTE_LANE(In, Out, count, expression)                                            \
    sg_c_##In a = as[lane], b = (count) > 1 ? bs[lane] : a, c = (count) > 2 ? cs[lane] : b; \
    (void)c;                                                                                \
    sg_c_##Out result = (sg_c_##Out)(expression)

// A result that is the same in all lanes is computed once.
#define LOOP(name, op, In, Out, count, expression)                                           \
    static const sg_step *name(const sg_step *s, sg_machine *m) {                            \
        if (sg_run_wide_division(s, m, SG_OP_##op, SG_##In))                                 \
            return s + 1;                                                                    \
        sg_c_##Out *out = sg_chunk(m, s->out, m->first);                                     \
        const sg_c_##In *as = sg_chunk(m, s->in[0], m->first),                               \
                        *bs = sg_chunk(m, s->in[1], m->first),                               \
                        *cs = sg_chunk(m, s->in[2], m->first);                               \
        size_t a_step = s->in[0].stride / sizeof *as, b_step = s->in[1].stride / sizeof *bs, \
               c_step = s->in[2].stride / sizeof *cs;                                        \
        for (uint32_t k = m->first, end = m->end; k < end;                                   \
             k++, out += SG_CHUNK, as += a_step, bs += b_step, cs += c_step) {               \
            SG_LANES_ARE_APART                                                               \
            for (int lane = 0; lane < SG_CHUNK; lane++) {                                    \
                COMPUTE_LANE(In, Out, count, expression);                                    \
                out[lane] = result;                                                          \
            }                                                                                \
        }                                                                                    \
        return s + 1;                                                                        \
    }                                                                                        \
    static const sg_step *uniform_##name(const sg_step *s, sg_machine *m) {                  \
        sg_c_##Out *out = sg_chunk(m, s->out, 0);                                            \
        const sg_c_##In *as = sg_chunk(m, s->in[0], 0), *bs = sg_chunk(m, s->in[1], 0),      \
                        *cs = sg_chunk(m, s->in[2], 0);                                      \
        int lane = 0;                                                                        \
        COMPUTE_LANE(In, Out, count, expression);                                            \
        for (; lane < SG_CHUNK; lane++)                                                      \
            out[lane] = result;                                                              \
        return s + 1;                                                                        \
    }

#define X(op, In, Out, count, expression) LOOP(run_##op##_##In, op, In, Out, count, expression)
SG_ARITHMETIC(X)
#undef X
#define X(From, To, expression) LOOP(cast_##From##_##To, CAST, From, To, 1, expression)
SG_CASTS(X)
#undef X

#define OPERATION(op, In, Out, count, expression) \
    [SG_OP_##op][SG_##In] = {run_##op##_##In, uniform_run_##op##_##In},
#define CAST(From, To, expression) \
    [SG_##From][SG_##To] = {cast_##From##_##To, uniform_cast_##From##_##To},
const sg_arithmetic_steps SG_FOR_THIS_SET(sg_arithmetic) = {{SG_ARITHMETIC(OPERATION)},
                                                            {SG_CASTS(CAST)}};
