// The IR: one kernel as a flat list of scalar instructions with structured control flow. Functions
// are inlined and vectors and structs are split into scalars before they reach it.
//
// An instruction's index names its value, which is visible to the end of the arm that it stands in
// (constants everywhere). Values leave an arm through variables. A variable carries nothing into
// the innermost arm that holds all its uses, its home, so it needs no declaration.
#pragma once

#include "ir/types.h"
#include "support/origins.h"

// The limits of one kernel.
enum {
    SG_MAX_INSTRUCTIONS = 200000,
    SG_MAX_NESTING = 200,
    SG_MAX_PARAMETERS = 64,
    SG_MAX_WORKGROUP = 1024,
    SG_MAX_SHARED_BYTES = 64 << 10,
    SG_MAX_LOCAL_BYTES = 64 << 10,
};

enum {
    SG_PURE = 1,   // depends on its operands alone and has no effect
    SG_EFFECT = 2, // stays even if its value is not used
    SG_GROUP = 4,  // ties an invocation to the others of its workgroup
};

// X(id, properties). a, b, c and d are the operands, in order. scalar.h defines the arithmetic.
#define SG_OPS(X)                                                                                  \
    X(NOP, 0)                                                                                      \
    X(CONST, SG_PURE)     /* bits */                                                               \
    X(ARGUMENT, SG_PURE)  /* scalar argument number `target` */                                    \
    X(GLOBAL_ID, SG_PURE) /* along axis `target`; after optimisation, only in free kernels */      \
    X(LOCAL_ID, SG_PURE)  /* along axis `target`; optimisation replaces it */                      \
    X(GROUP_ID, SG_PURE)  /* this and the next two: only in cooperative kernels after it */        \
    X(LOCAL_INDEX, SG_PURE)                                                                        \
    X(SUBGROUP_ID, SG_PURE)                                                                        \
    X(GROUP_COUNT, SG_PURE)                                                                        \
    X(ADD, SG_PURE)                                                                                \
    X(SUB, SG_PURE)                                                                                \
    X(MUL, SG_PURE)                                                                                \
    X(MUL_HIGH, SG_PURE) /* the upper half of a uint32 product */                                  \
    X(DIV, SG_PURE)                                                                                \
    X(REM, SG_PURE)                                                                                \
    X(NEG, SG_PURE)                                                                                \
    X(ABS, SG_PURE)                                                                                \
    X(MIN, SG_PURE)                                                                                \
    X(MAX, SG_PURE)                                                                                \
    X(SQRT, SG_PURE)                                                                               \
    X(FMA, SG_PURE)                                                                                \
    X(FLOOR, SG_PURE)                                                                              \
    X(CEIL, SG_PURE)                                                                               \
    X(TRUNC, SG_PURE)                                                                              \
    X(ROUND_EVEN, SG_PURE)                                                                         \
    X(AND, SG_PURE)                                                                                \
    X(OR, SG_PURE)                                                                                 \
    X(XOR, SG_PURE)                                                                                \
    X(NOT, SG_PURE)                                                                                \
    X(SHL, SG_PURE)                                                                                \
    X(SHR, SG_PURE)                                                                                \
    X(COUNT_BITS, SG_PURE)                                                                         \
    X(LEADING_ZEROS, SG_PURE)                                                                      \
    X(EQ, SG_PURE)                                                                                 \
    X(NE, SG_PURE)                                                                                 \
    X(LT, SG_PURE)                                                                                 \
    X(LE, SG_PURE)                                                                                 \
    X(SELECT, SG_PURE) /* a ? b : c */                                                             \
    X(CAST, SG_PURE)                                                                               \
    X(BITCAST, SG_PURE)                                                                            \
    X(APPROXIMATE, SG_PURE) /* b, or the device's own function `mode` of a */                      \
    X(GET, 0)               /* variable `target` */                                                \
    X(SET, 0)               /* variable `target` = a */                                            \
    X(CHECK, SG_EFFECT)     /* whether 0 <= a < b; a miss is reported. `target` names the array */ \
    X(LOAD, 0)              /* element a of memory `target` if b, else 0 */                        \
    X(STORE, SG_EFFECT)     /* element a = c if b */                                               \
    X(ATOMIC, SG_EFFECT) /* operation `mode` on element a with c, if b; d is what CAS expects */   \
    X(CLEAR, SG_EFFECT)  /* zeroes local memory `target` */                                        \
    X(BARRIER, SG_EFFECT | SG_GROUP)                                                               \
    X(SUBGROUP_BARRIER, SG_EFFECT | SG_GROUP)                                                      \
    X(FENCE, SG_EFFECT)                                                                            \
    /* In the next five, string `target` is the name of the call. */                               \
    X(REDUCE, SG_GROUP)      /* operation `mode` over a of the subgroup's active lanes */          \
    X(SCAN, SG_GROUP)        /* ... over those up to this one */                                   \
    X(SCAN_BEFORE, SG_GROUP) /* ... over those before this one */                                  \
    X(SHUFFLE, SG_GROUP)     /* a of lane b (a uint32); 0 if that is inactive or past the end */   \
    X(BALLOT, SG_GROUP)                                                                            \
    X(PRINT, SG_EFFECT)  /* string `target`, then a if given */                                    \
    X(ASSERT, SG_EFFECT) /* a; string `target` is the message */                                   \
    X(IF, 0)             /* on a */                                                                \
    X(ELSE, 0)                                                                                     \
    X(LOOP, SG_EFFECT) /* repeats until an exit */                                                 \
    X(BLOCK, 0)                                                                                    \
    X(END, 0)          /* closes IF, LOOP or BLOCK */                                              \
    X(EXIT, SG_EFFECT) /* to just past the loop or block opened at `target`; only if a, if given   \
                        */

typedef enum {
#define X(id, properties) SG_OP_##id,
    SG_OPS(X)
#undef X
        SG_OP_COUNT,
    // Modes of ATOMIC, besides ADD, MIN, MAX, AND, OR, XOR, LOAD and STORE.
    SG_OP_EXCHANGE,
    SG_OP_COMPARE_EXCHANGE,
} sg_op;

extern const uint8_t sg_op_properties[SG_OP_COUNT];

// Modes of APPROXIMATE.
#define SG_APPROXIMATIONS(X) X(exp) X(exp2) X(log) X(log2) X(sin) X(cos) X(inversesqrt)
extern const char *const sg_approximation_names[]; // ends in NULL

enum {
    SG_LOAD_UNIFORM = 1,  // mode of LOAD: it stands between two barriers
    SG_SHUFFLE_SHIFT = 1, // mode of SHUFFLE: a lane past either end is no mistake
};

typedef uint32_t sg_ref; // 0 is none

typedef struct {
    uint8_t op, type, mode;
    uint8_t in_library; // it comes from a built-in, and its position is that of the call
    uint32_t target;
    sg_ref operands[4];
    sg_bits bits;
    uint32_t line, position; // in the source; the position counts bytes
} sg_instruction;

typedef enum { SG_IN_BUFFER, SG_IN_SHARED, SG_IN_LOCAL, SG_IN_CONSTANT } sg_space;

// Indexed in units of each access's own type. Only a buffer is accessed at more than one size.
// Shared memory starts as zero.
typedef struct {
    const char *name;
    sg_space space;
    uint32_t element_size, length; // not for buffers
    uint32_t stride;               // bytes of one element as the source sees it, for messages
    const void *data;              // of a constant
    bool is_read, is_written, is_atomic;
} sg_memory;

typedef struct {
    const char *name;
    SG_LIST(sg_instruction) code; // starts with a NOP
    SG_LIST(uint8_t) variables;   // their types
    SG_LIST(uint8_t) arguments;   // their types
    SG_LIST(sg_memory) memories;  // the buffers first, in the order of the launch's
    SG_LIST(const char *) strings;
    sg_origins origins; // of the instructions' positions
    uint32_t buffer_count;
    uint32_t workgroup[3], subgroup_size;
    bool is_fast;        // the user gave up exact arithmetic
    bool is_cooperative; // uses shared memory, barriers or subgroups; if not, it is free
    bool prints, asserts;
} sg_ir;

static inline uint32_t sg_workgroup_size(const sg_ir *ir) {
    return ir->workgroup[0] * ir->workgroup[1] * ir->workgroup[2];
}

static inline sg_dtype sg_type_of(const sg_ir *ir, sg_ref value) {
    return ir->code.items[value].type;
}

static inline bool sg_opens(sg_op op) {
    return op == SG_OP_IF || op == SG_OP_LOOP || op == SG_OP_BLOCK;
}

// Copies `ir` and all that it points to into `arena`.
sg_ir sg_ir_copy(sg_arena *arena, const sg_ir *ir);

// Forwards variables, folds, shares repeated work, turns small branches into selects, and drops
// what is dead and the checks that cannot fail. The result is in scratch memory.
sg_ir sg_ir_optimize(const sg_ir *ir);
sg_ir sg_ir_drop_dead_code(const sg_ir *ir);
