// Arithmetic over lanes, as loops that the C compiler vectorises.
#include "cpu/machine.h"
#include "ir/scalar.h"

#define LOOP(name, In, Out, count, expression)                                                     \
    static inline void name##_chunk(sg_c_##Out *restrict out, const sg_c_##In *restrict as,        \
                                    const sg_c_##In *restrict bs, const sg_c_##In *restrict cs) {  \
        for (int lane = 0; lane < SG_CHUNK; lane++) {                                              \
            sg_c_##In a = as[lane], b = (count) > 1 ? bs[lane] : a,                                \
                      c = (count) > 2 ? cs[lane] : b;                                              \
            (void)c;                                                                               \
            out[lane] = (sg_c_##Out)(expression);                                                  \
        }                                                                                          \
    }                                                                                              \
    static const sg_step *name(const sg_step *s, sg_machine *m) {                                  \
        uint32_t first = s->out.stride ? m->first : 0, end = s->out.stride ? m->end : 1;           \
        sg_c_##Out *out = sg_chunk(m, s->out, first);                                              \
        const char *a = sg_chunk(m, s->in[0], first), *b = sg_chunk(m, s->in[1], first),           \
                   *c = sg_chunk(m, s->in[2], first);                                              \
        size_t a_stride = s->in[0].stride, b_stride = s->in[1].stride, c_stride = s->in[2].stride; \
        for (; first < end; first++, out += SG_CHUNK, a += a_stride, b += b_stride, c += c_stride) \
            name##_chunk(out, (const void *)a, (const void *)b, (const void *)c);                  \
        return s + 1;                                                                              \
    }

#define X(op, In, Out, count, expression) LOOP(run_##op##_##In, In, Out, count, expression)
SG_ARITHMETIC(X)
#undef X
#define X(From, To, expression) LOOP(cast_##From##_##To, From, To, 1, expression)
SG_CASTS(X)
#undef X

#define OPERATION(op, In, Out, count, expression) [SG_OP_##op][SG_##In] = run_##op##_##In,
#define CAST(From, To, expression) [SG_##From][SG_##To] = cast_##From##_##To,
const sg_arithmetic_steps SG_FOR_THIS_SET(sg_arithmetic) = {{SG_ARITHMETIC(OPERATION)},
                                                            {SG_CASTS(CAST)}};
