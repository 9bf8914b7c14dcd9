#include "graph/fusion.h"

#include "cpu/cpu.h"
#include "ir/words.h"
#include "lang/module.h"
#include "runtime/report.h"
#include "support/embedded.h"
#include "support/text.h"

#include <string.h>

enum { MOST_ROOTS = 3, MOST_STEPS = MOST_ROOTS * SG_LARGEST_EXPRESSION, MOST_PROGRAMS = 1024 };

// Kernels add to an index before they compare it, so 32 bits need some room.
static const int64_t LONGEST_NARROW = INT32_MAX - (1 << 20);

// How a leaf's index follows from the position.
typedef enum { AT_POSITION, AT_START, STRIDED } layout;

// A formula's call follows a step for each of its arguments, and has their count as operand 0.
enum { ARGUMENT = SG_FILTERED + 1, CALL };

// One node, as far as the kernel's text depends on it.
typedef struct {
    uint8_t form, layout, dtype, operation, operand_type, unused;
    uint16_t operands[3];
} step;

// What the program depends on. Compared as bytes, up to the last step.
typedef struct {
    sg_uint128 formulas; // the digest of those that are called, in order
    sg_template template;
    const char *functions[MOST_ROOTS];
    uint16_t roots[MOST_ROOTS], step_count;
    uint8_t axes; // that strided leaves are indexed by
    bool is_wide, is_exact, keeps_doubles, is_checked;
    step steps[MOST_STEPS];
} structure;

struct sg_fusion {
    sg_shape shape;
    uint64_t visit;
    int root_count;
    SG_LIST(sg_array *) nodes; // for each step
    int64_t lengths[SG_MAX_AXES];
    int last_axis[SG_MAX_AXES]; // of `shape`, for each of the structure's axes
    bool computes;
    structure *structure;
};

// Fusions do not nest, and a fresh one would cost more to clear than a small launch takes.
static _Thread_local structure only_structure;

sg_dtype sg_int_type_for(int64_t size) {
    return size > LONGEST_NARROW ? SG_I64 : SG_I32;
}

sg_fusion *sg_fusion_new(const sg_shape *shape) {
    sg_fusion *fusion = SG_SCRATCH(sg_fusion, 1);
    fusion->shape = *shape;
    fusion->visit = sg_new_visit();
    fusion->structure = memset(&only_structure, 0, offsetof(structure, steps));
    fusion->structure->is_wide = sg_shape_size(shape) > LONGEST_NARROW;
    return fusion;
}

void sg_fusion_must_reach(sg_fusion *fusion, int64_t index) {
    fusion->structure->is_wide |= index > LONGEST_NARROW;
}

// In elements, along an axis of the whole shape.
static int64_t stride_along(const sg_fusion *fusion, const sg_array *leaf, int axis) {
    axis -= fusion->shape.ndim - leaf->shape.ndim;
    return axis < 0 || leaf->shape.axes[axis] == 1 ? 0 : leaf->strides[axis] / leaf->element->size;
}

static sg_reach reach_of(const sg_array *leaf) {
    return sg_reach_of(&leaf->shape, leaf->element->size, leaf->strides);
}

static layout layout_of(sg_fusion *fusion, const sg_array *leaf) {
    if (leaf->size == sg_shape_size(&fusion->shape) && sg_array_is_packed(leaf))
        return AT_POSITION;
    sg_reach reach = reach_of(leaf);
    sg_fusion_must_reach(fusion, (reach.high - reach.low) / leaf->element->size);
    return leaf->size == 1 ? AT_START : STRIDED;
}

static uint16_t add_step(sg_fusion *fusion, sg_array *node, step s) {
    SG_PUSH(sg_scratch(), fusion->nodes, node);
    fusion->structure->steps[fusion->structure->step_count] = s;
    return fusion->structure->step_count++;
}

static void add_arguments(sg_fusion *fusion, sg_array *call) {
    for (int i = 0; i < call->operand_count; i++)
        add_step(fusion, call,
                 (step){.form = ARGUMENT, .operands = {(uint16_t)call->uses[i].operand->step}});
    structure *s = fusion->structure;
    s->formulas = sg_digest(s->formulas, &call->formula->digest, sizeof call->formula->digest);
}

static uint16_t add_node(sg_fusion *fusion, sg_array *node) {
    if (node->visited_in == fusion->visit)
        return (uint16_t)node->step;
    step s = {.form = node->form, .dtype = sg_dtype_of_array(node)};
    if (node->form == SG_COMPUTED) {
        s.operation = node->operation;
        s.operand_type = node->operand_type;
        for (int i = 0; i < node->operand_count; i++)
            s.operands[i % 3] = add_node(fusion, node->uses[i].operand);
        if (node->formula) {
            add_arguments(fusion, node);
            s = (step){.form = CALL, .dtype = s.dtype, .operands = {(uint16_t)node->operand_count}};
        }
        fusion->structure->is_exact |= !node->is_fast;
        fusion->structure->keeps_doubles |= !node->narrows_floats;
        fusion->computes = node->was_fused = true;
    } else if (node->form != SG_FILLED) {
        s.layout = layout_of(fusion, node);
    }
    node->visited_in = fusion->visit;
    return (uint16_t)(node->step = add_step(fusion, node, s));
}

static void add_root(sg_fusion *fusion, const char *function, uint16_t root) {
    fusion->structure->functions[fusion->root_count] = function;
    fusion->structure->roots[fusion->root_count++] = root;
}

void sg_fuse(sg_fusion *fusion, const char *function, sg_array *expression) {
    add_root(fusion, function, add_node(fusion, expression));
}

void sg_fuse_positions(sg_fusion *fusion, const char *function, sg_array *stored) {
    add_root(
        fusion, function,
        add_step(fusion, stored, (step){.form = SG_COUNTING, .layout = layout_of(fusion, stored)}));
}

// Neighbouring axes that every strided leaf crosses evenly are one, which saves a division each.
static void merge_axes(sg_fusion *fusion) {
    structure *s = fusion->structure;
    for (int axis = 0; axis < fusion->shape.ndim; axis++) {
        int64_t length = fusion->shape.axes[axis];
        bool has_strided = false, merges = s->axes > 0;
        for (uint32_t k = 0; k < s->step_count && length != 1; k++) {
            const sg_array *leaf = fusion->nodes.items[k];
            if (s->steps[k].layout != STRIDED)
                continue;
            has_strided = true;
            merges = merges && stride_along(fusion, leaf, fusion->last_axis[s->axes - 1]) ==
                                   stride_along(fusion, leaf, axis) * length;
        }
        if (!has_strided)
            continue;
        s->axes += !merges;
        fusion->lengths[s->axes - 1] = (merges ? fusion->lengths[s->axes - 1] : 1) * length;
        fusion->last_axis[s->axes - 1] = axis;
    }
}

// The source

static void write_inputs(sg_text *text, const structure *s) {
    for (int axis = 1; axis < s->axes; axis++)
        sg_text_add(text, "@input length%d: Int\n", axis);
    for (int k = 0; k < s->step_count; k++) {
        const step *at = &s->steps[k];
        if (at->form == SG_STORED || at->form == SG_FILLED)
            sg_text_add(text,
                        at->form == SG_STORED ? "@input in%d: Buffer<%s>\n" : "@input in%d: %s\n",
                        k, sg_dtypes[at->dtype].source_name);
        if (at->layout == STRIDED)
            sg_text_add(text, "@input start%d: Int\n", k);
        for (int axis = 0; at->layout == STRIDED && axis < s->axes; axis++)
            sg_text_add(text, "@input stride%d_%d: Int\n", k, axis);
    }
}

static const char *index_text(const structure *s, int k) {
    if (s->steps[k].layout != STRIDED)
        return s->steps[k].layout == AT_POSITION ? "i" : "Int(0)";
    sg_text text = {0};
    sg_text_add(&text, "start%d", k);
    for (int axis = 0; axis < s->axes; axis++)
        sg_text_add(&text, " + along%d * stride%d_%d", axis, k, axis);
    return text.data;
}

static void write_formulas(sg_text *text, const sg_fusion *fusion) {
    sg_table written = {0};
    for (uint32_t k = 0; k < fusion->nodes.count; k++) {
        sg_formula *formula = fusion->nodes.items[k]->formula;
        if (!formula || sg_table_get(&written, &formula->digest, sizeof formula->digest))
            continue;
        sg_table_set(&written, sg_scratch(), &formula->digest, sizeof formula->digest, formula);
        sg_text_add(text, "%s\n", formula->source);
    }
}

static void write_call(sg_text *text, const step *call, const char *name) {
    sg_text_add(text, "%s(", name);
    for (const step *argument = call - call->operands[0]; argument < call; argument++)
        sg_text_add(text, "v%d%s", argument->operands[0], argument + 1 < call ? ", " : "");
    sg_text_add(text, ") as %s\n", sg_dtypes[call->dtype].source_name);
}

static void write_step(sg_text *text, const sg_fusion *fusion, int k) {
    const structure *s = fusion->structure;
    const step *at = &s->steps[k];
    const sg_operation_info *info = &sg_operations[at->operation];
    if (at->form == ARGUMENT)
        return;
    sg_text_add(text, "    let v%d = ", k);
    if (at->form == SG_STORED) {
        sg_text_add(text, "in%d[%s]\n", k, index_text(s, k));
    } else if (at->form == SG_FILLED) {
        sg_text_add(text, "in%d\n", k);
    } else if (at->form == SG_COUNTING) {
        sg_text_add(text, "%s\n", index_text(s, k));
    } else if (at->form == CALL) {
        write_call(text, at, fusion->nodes.items[k]->formula->name);
    } else {
        sg_text_add(text, "%s(", info->function);
        for (int i = 0; i < info->operand_count; i++)
            sg_text_add(text, "%sv%d as %s", i ? ", " : "", at->operands[i],
                        sg_dtypes[!i && info->rule == SG_RULE_CHOICE ? SG_BOOL : at->operand_type]
                            .source_name);
        sg_text_add(text, ")\n");
    }
}

static void write_function(sg_text *text, const sg_fusion *fusion, int root) {
    const structure *s = fusion->structure;
    int last = s->roots[root];
    sg_text_add(text, "fun %s(i: Int) {\n    let along0 = i\n", s->functions[root]);
    for (int axis = s->axes - 1; axis > 0; axis--)
        sg_text_add(text,
                    "    let outer = Int(to_bits(along0) / to_bits(length%d))\n    let along%d = "
                    "along0 - outer * length%d\n    let along0 = outer\n",
                    axis, axis, axis);
    for (int k = 0; k <= last; k++)
        write_step(text, fusion, k);
    sg_text_add(text, "    v%d as %s\n}\n", last,
                s->steps[last].dtype ? sg_dtypes[s->steps[last].dtype].source_name : "Int");
}

static sg_program *compile(const sg_fusion *fusion) {
    const structure *s = fusion->structure;
    sg_text text = {0};
    sg_text_add(&text, "%s\n%s\n", sg_embedded(s->template.file),
                sg_embedded("shaders/elementwise.seen"));
    sg_text_add(&text, "type Result = %s\n", sg_dtypes[s->template.result].source_name);
    if (s->template.combine)
        sg_text_add(&text, "fun combine(a, b) { %s(a, b) }\n",
                    sg_operations[s->template.combine].function);
    write_formulas(&text, fusion);
    write_inputs(&text, s);
    for (int root = 0; root < MOST_ROOTS && s->functions[root]; root++)
        write_function(&text, fusion, root);
    sg_variant variant = {.widths = {SG_F32, s->is_wide ? SG_I64 : SG_I32},
                          .is_fast = !s->is_exact,
                          .checks_library = s->is_checked};
    sg_ir ir = sg_compile_library(s->template.file, text.data, s->template.kernel, &variant);
    sg_program *program = sg_program_new(&ir);
    if (!s->keeps_doubles && sg_ir_has_type(&ir, SG_F64)) {
        variant.narrows_floats = true;
        ir = sg_compile_library(s->template.file, text.data, s->template.kernel, &variant);
        program->narrowable = sg_retain(sg_program_new(&ir));
    }
    return program;
}

// The programs

static sg_table programs;
static sg_arena program_keys;

// Starting afresh is rare, and the disk cache makes it cheap.
static void forget_programs(void) {
    for (size_t i = 0; i < programs.capacity; i++)
        if (programs.entries[i].key)
            sg_release(programs.entries[i].value);
    sg_arena_free(&program_keys);
    programs = (sg_table){0};
}

static sg_program *program_for(const sg_fusion *fusion) {
    const structure *s = fusion->structure;
    size_t size = offsetof(structure, steps) + s->step_count * sizeof(step);
    sg_program *program = sg_table_get(&programs, s, size);
    if (program)
        return program;
    program = compile(fusion);
    if (programs.count >= MOST_PROGRAMS)
        forget_programs();
    sg_table_set(&programs, &program_keys, sg_copy(&program_keys, s, size), size, program);
    return sg_retain(program);
}

sg_request *sg_fused_request(sg_fusion *fusion, sg_template template, const char *op,
                             sg_setting_id floor) {
    structure *s = fusion->structure;
    s->template = template;
    s->is_exact |= !fusion->computes || (template.combine && !sg_setting(SG_SETTING_MATH));
    // What only moves values keeps them whole.
    s->keeps_doubles |=
        template.combine ? !sg_setting(SG_SETTING_NARROW_FLOATS) : !fusion->computes;
    s->is_checked = sg_checker_is_on();
    merge_axes(fusion);
    for (uint32_t k = 0; k < s->step_count; k++)
        if (s->steps[k].form == CALL)
            sg_report_remark(fusion->nodes.items[k]->formula->remark);
    return sg_request_new(program_for(fusion), op, floor, (uint64_t)sg_shape_size(&fusion->shape));
}

void sg_add_array(sg_request *request, const sg_array *stored) {
    sg_reach reach = reach_of(stored);
    sg_add_span(request, stored->storage, (uint64_t)(stored->offset + reach.low),
                (uint64_t)(reach.high - reach.low));
    sg_add_argument(request, (sg_bits)(reach.high - reach.low) / stored->element->size);
}

void sg_run_fused(const sg_fusion *fusion, sg_request *request, uint64_t threads) {
    const structure *s = fusion->structure;
    for (int axis = 1; axis < s->axes; axis++)
        sg_add_argument(request, (sg_bits)fusion->lengths[axis]);
    for (int k = 0; k < s->step_count; k++) {
        const sg_array *node = fusion->nodes.items[k];
        if (s->steps[k].form == SG_STORED)
            sg_add_array(request, node);
        else if (s->steps[k].form == SG_FILLED)
            sg_add_argument(request, node->bits);
        if (s->steps[k].layout != STRIDED)
            continue;
        sg_add_argument(request, (sg_bits)(-reach_of(node).low / node->element->size));
        for (int axis = 0; axis < s->axes; axis++)
            sg_add_argument(request, (sg_bits)stride_along(fusion, node, fusion->last_axis[axis]));
    }
    sg_run(request, threads, 1, 1);
}
