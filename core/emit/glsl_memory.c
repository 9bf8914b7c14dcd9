// Buffers, which are reached by device address, and shared, local and constant arrays.
#include "emit/glsl_writer.h"

#include <string.h>

static bool is_access(const sg_instruction *i) {
    return i->op == SG_OP_LOAD || i->op == SG_OP_STORE || i->op == SG_OP_ATOMIC;
}

static sg_dtype accessed_type(const sg_ir *ir, const sg_instruction *i) {
    return i->op == SG_OP_STORE ? sg_type_of(ir, i->operands[2]) : i->type;
}

static sg_dtype as_bits(sg_dtype dtype) {
    return sg_dtype_of('u', sg_size_of(dtype));
}

// Float atomics swap bits.
static sg_dtype preferred_storage(const sg_ir *ir, const sg_instruction *i) {
    sg_dtype dtype = accessed_type(ir, i);
    return i->op == SG_OP_ATOMIC && sg_is_float(dtype) ? as_bits(dtype) : dtype;
}

static void declare_constant(sg_glsl_writer *w, sg_text *globals, uint32_t number) {
    const sg_memory *memory = &w->ir->memories.items[number];
    sg_dtype dtype = w->stored_as[number] = sg_dtype_of('u', memory->element_size);
    sg_text_add(globals, "const %s m%u[%u] = {", sg_glsl_type(w, dtype), number, memory->length);
    for (size_t i = 0; i < memory->length; i++) {
        sg_bits bits = 0;
        memcpy(&bits, (const char *)memory->data + i * memory->element_size, memory->element_size);
        sg_text_add(globals, "%s%s", i ? ", " : "", sg_glsl_constant(w, dtype, bits));
    }
    sg_text_add(globals, "};\n");
}

void sg_glsl_declare_memories(sg_glsl_writer *w, sg_text *globals) {
    const sg_ir *ir = w->ir;
    w->stored_as = SG_SCRATCH(sg_dtype, ir->memories.count);
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++) {
        w->is_coherent |=
            i->op == SG_OP_BARRIER || i->op == SG_OP_SUBGROUP_BARRIER || i->op == SG_OP_FENCE;
        if (!is_access(i))
            continue;
        sg_dtype *stored = &w->stored_as[i->target], wanted = preferred_storage(ir, i);
        *stored = !*stored || *stored == wanted ? wanted : as_bits(wanted);
    }
    for (uint32_t number = ir->buffer_count; number < ir->memories.count; number++) {
        const sg_memory *memory = &ir->memories.items[number];
        if (!w->stored_as[number])
            continue;
        if (memory->space == SG_IN_CONSTANT) {
            declare_constant(w, globals, number);
            continue;
        }
        bool is_shared = memory->space == SG_IN_SHARED;
        sg_text_add(globals, "%s%s m%u[%u];\n", is_shared ? "shared " : "",
                    sg_glsl_type(w, w->stored_as[number]), number, memory->length);
        w->result.shared_bytes +=
            is_shared ? (uint32_t)sg_round_up(
                            (uint64_t)memory->length * SG_MAX_OF(memory->element_size, 4), 8)
                      : 0;
    }
}

static void clear(sg_glsl_writer *w, uint32_t number, const char *first, uint32_t step) {
    if (w->stored_as[number])
        sg_glsl_line(w, "for (uint i = %s; i < %uu; i += %uu) m%u[i] = %s;", first,
                     w->ir->memories.items[number].length, step, number,
                     sg_glsl_constant(w, w->stored_as[number], 0));
}

void sg_glsl_clear_shared(sg_glsl_writer *w) {
    bool has_any = false;
    for (uint32_t number = 0; number < w->ir->memories.count; number++) {
        if (w->ir->memories.items[number].space == SG_IN_SHARED) {
            clear(w, number, "local_index", sg_workgroup_size(w->ir));
            has_any = true;
        }
    }
    if (has_any)
        sg_glsl_line(w, "barrier();");
}

// The name of a reference type for `dtype`, which is declared on first use.
static const char *reference_type(sg_glsl_writer *w, const sg_memory *memory, sg_dtype dtype) {
    uint32_t size = sg_size_of(dtype);
    const char *access = !memory->is_written                 ? "readonly"
                         : w->is_coherent && memory->is_read ? "coherent"
                                                             : "";
    const char *name = sg_format("Ref_%s%s", sg_dtypes[dtype].name, access);
    if (sg_is_first_need(&w->helpers, name)) {
        w->result.features |= size == 1 ? SG_HAS_INT8 : size == 2 ? SG_HAS_INT16 : 0;
        sg_text_add(&w->helpers.text,
                    "layout(buffer_reference, std430, buffer_reference_align = %u) %s buffer %s { "
                    "%s at[]; };\n",
                    size, access, name,
                    size < 4 ? sg_format("%s_t", sg_dtypes[dtype].name) : sg_glsl_type(w, dtype));
    }
    return name;
}

typedef struct {
    const char *text;
    sg_dtype stored_as;
    bool is_narrow; // its GLSL type is narrower than 32 bits
} element;

static element element_of(sg_glsl_writer *w, const sg_instruction *i) {
    const char *index = sg_glsl_value(w, i->operands[0]);
    if (i->target >= w->ir->buffer_count)
        return (element){sg_format("m%u[uint(%s)]", i->target, index), w->stored_as[i->target],
                         false};
    sg_dtype dtype = preferred_storage(w->ir, i);
    const char *type = reference_type(w, &w->ir->memories.items[i->target], dtype);
    const char *text =
        !w->shape.has_large_buffer
            ? sg_format("%s(arguments.b%u).at[uint(%s)]", type, i->target, index)
            : sg_format("%s(packUint2x32(arguments.b%u) + %s(%s) * %uul).at[0]", type, i->target,
                        sg_glsl_type(w, SG_U64), index, sg_size_of(dtype));
    return (element){text, dtype, sg_size_of(dtype) < 4};
}

const char *sg_glsl_if_live(sg_glsl_writer *w, sg_ref at, const char *condition) {
    if (!w->is_copied[at])
        return condition;
    return sg_format("is_live%u%s%s", w->copy, *condition ? " && " : "", condition);
}

// Debian's lavapipe aborts on an atomic whose operand it knows to be the bits of a double.
static const char *atomic_operand(sg_glsl_writer *w, sg_dtype dtype, element e, const char *value) {
    const char *bits = sg_glsl_bitcast(w, dtype, e.stored_as, value);
    return dtype == SG_F64 ? sg_glsl_hidden(w, e.stored_as, bits) : bits;
}

static void atomic_by_swapping(sg_glsl_writer *w, const sg_instruction *i, element e,
                               const char *result) {
    const char *type = sg_glsl_type(w, e.stored_as);
    sg_glsl_line(w, "for (%s old = %s, seen;; old = seen) {", type, e.text);
    w->indent++;
    sg_glsl_line(w, "%s = %s;", result, sg_glsl_bitcast(w, e.stored_as, i->type, "old"));
    sg_glsl_declare(
        w, i->type, "wanted",
        sg_glsl_arithmetic(w, i->mode, i->type, result, sg_glsl_value(w, i->operands[2]), NULL));
    sg_glsl_line(w, "seen = atomicCompSwap(%s, old, %s);", e.text,
                 atomic_operand(w, i->type, e, "wanted"));
    sg_glsl_line(w, "if (seen == old) break;");
    w->indent--;
    sg_glsl_line(w, "}");
}

static void atomic(sg_glsl_writer *w, const sg_instruction *i, element e, const char *result) {
    static const char *const names[] = {[SG_OP_ADD] = "Add",
                                        [SG_OP_MIN] = "Min",
                                        [SG_OP_MAX] = "Max",
                                        [SG_OP_AND] = "And",
                                        [SG_OP_OR] = "Or",
                                        [SG_OP_XOR] = "Xor",
                                        [SG_OP_LOAD] = "Or",
                                        [SG_OP_STORE] = "Exchange",
                                        [SG_OP_EXCHANGE] = "Exchange",
                                        [SG_OP_COMPARE_EXCHANGE] = "CompSwap"};
    w->result.features |= sg_size_of(i->type) == 8 ? SG_HAS_ATOMICS64 : 0;
    bool depends_on_type = i->mode == SG_OP_MIN || i->mode == SG_OP_MAX ||
                           (i->mode == SG_OP_ADD && sg_is_float(i->type));
    if (depends_on_type && e.stored_as != i->type) {
        atomic_by_swapping(w, i, e, result);
        return;
    }
    const char *data = i->operands[2]
                           ? atomic_operand(w, i->type, e, sg_glsl_value(w, i->operands[2]))
                           : sg_glsl_constant(w, e.stored_as, 0);
    if (i->operands[3])
        data = sg_format("%s, %s", atomic_operand(w, i->type, e, sg_glsl_value(w, i->operands[3])),
                         data);
    sg_glsl_line(w, "%s = %s;", result,
                 sg_glsl_bitcast(w, e.stored_as, i->type,
                                 sg_format("atomic%s(%s, %s)", names[i->mode], e.text, data)));
}

void sg_glsl_access(sg_glsl_writer *w, sg_ref at) {
    const sg_instruction *i = &w->ir->code.items[at],
                         *validity = &w->ir->code.items[i->operands[1]];
    if (i->op == SG_OP_CLEAR) {
        clear(w, i->target, "0u", 1);
        return;
    }
    const char *condition = sg_glsl_if_live(
        w, at,
        validity->op == SG_OP_CONST && validity->bits ? "" : sg_glsl_value(w, i->operands[1]));
    const char *guard = *condition ? sg_format("if (%s) ", condition) : "",
               *result = sg_glsl_value(w, at);
    sg_dtype dtype = accessed_type(w->ir, i);
    element e = element_of(w, i);
    if (i->op == SG_OP_STORE) {
        const char *value =
            sg_glsl_bitcast(w, dtype, e.stored_as, sg_glsl_value(w, i->operands[2]));
        sg_glsl_line(w, "%s%s = %s;", guard, e.text,
                     e.is_narrow ? sg_format("%s_t(%s)", sg_dtypes[dtype].name, value) : value);
        return;
    }
    sg_glsl_line(w, "%s %s = %s;", sg_glsl_type(w, dtype), result, sg_glsl_constant(w, dtype, 0));
    if (i->op == SG_OP_LOAD) {
        const char *value =
            e.is_narrow ? sg_format("%s(%s)", sg_glsl_type(w, dtype), e.text) : e.text;
        sg_glsl_line(w, "%s%s = %s;", guard, result, sg_glsl_bitcast(w, e.stored_as, dtype, value));
        return;
    }
    sg_glsl_line(w, "%s{", guard);
    w->indent++;
    atomic(w, i, e, result);
    w->indent--;
    sg_glsl_line(w, "}");
}
