// A formula is differentiated as the kernel that applies it to each element.
#include "gradients/kernels.h"

#include "lang/module.h"
#include "support/embedded.h"

enum { REMEMBERED = 128 };

// A new one takes the place of any other with the same low bits in its key.
static struct {
    sg_uint128 key;
    sg_differentiable *kernel;
} kernels[REMEMBERED];

static const char *kernel_text(const sg_formula *formula, sg_array *const *operands, int count,
                               sg_dtype result) {
    sg_text parameters = {0}, arguments = {0};
    for (int i = 0; i < count; i++) {
        sg_text_add(&parameters, "x%d: Buffer<%s>, ", i,
                    sg_dtypes[sg_dtype_of_array(operands[i])].source_name);
        sg_text_add(&arguments, "%sx%d[%s]", i ? ", " : "", i, operands[i]->size == 1 ? "0" : "i");
    }
    const char *type = sg_dtypes[result].source_name;
    return sg_format(
        "@compute\nfun map(%sresults: Buffer<%s>) {\n    let i = global_invocation_id.x\n"
        "    results[i] = %s(%s) as %s\n}\n",
        parameters.data, type, formula->name, arguments.data, type);
}

static sg_differentiable *kernel_for(const sg_formula *formula, sg_array *const *operands,
                                     int count, sg_dtype result) {
    const char *text = kernel_text(formula, operands, count, result);
    sg_variant variant = {.widths = {SG_F32, SG_I32},
                          .slope_depth = (uint8_t)(sg_open_gradients() + 1)};
    sg_uint128 key =
        sg_digest(sg_digest(formula->digest, text, strlen(text)), &variant.slope_depth, 1);
    size_t slot = (uint64_t)(key >> 64 ^ key) % REMEMBERED;
    if (!kernels[slot].kernel || kernels[slot].key != key) {
        const char *source =
            sg_format("%s\n%s\n%s", sg_embedded("shaders/elementwise.seen"), formula->source, text);
        sg_ir ir = sg_compile_library("formula", source, "map", &variant);
        sg_differentiable *kernel = sg_retain(sg_differentiable_new(&ir));
        sg_release(kernels[slot].kernel);
        kernels[slot].kernel = kernel;
        kernels[slot].key = key;
    }
    return sg_hold(kernels[slot].kernel);
}

void sg_pull_formula(const sg_pull *pull) {
    const sg_tape_step *step = pull->step;
    int count = step->operand_count;
    sg_bits threads[] = {(sg_bits)sg_shape_size(&step->shape), 1, 1};
    if (threads[0] > INT32_MAX)
        sg_refuse_gradient("map", "the gradient of a function takes fewer than 2^31 elements");
    sg_array **operands = SG_SCRATCH(sg_array *, count + 1);
    const sg_tape_step **wanted = SG_SCRATCH(const sg_tape_step *, count + 1);
    for (int i = 0; i < count; i++) {
        sg_array *operand = sg_saved(step, i);
        bool is_spread =
            (pull->is_wanted[i] || operand->size > 1) && operand->size != (int64_t)threads[0];
        operands[i] = is_spread ? sg_broadcast_to(operand, &step->shape) : operand;
        sg_tape_step *form = SG_SCRATCH(sg_tape_step, 1);
        *form = (sg_tape_step){.dtype = sg_dtype_of_array(operand), .shape = step->shape};
        wanted[i] = pull->is_wanted[i] ? form : NULL;
    }
    sg_dtype result = sg_computed_type(step->dtype);
    sg_differentiable *kernel =
        kernel_for((const sg_formula *)step->owner, operands, count, result);
    sg_cotangent *seeds = SG_SCRATCH(sg_cotangent, count + 1),
                 *found = SG_SCRATCH(sg_cotangent, count + 1);
    seeds[count].values = sg_astype(pull->of_step.values, result);
    const sg_bits *lengths = SG_SCRATCH(sg_bits, count + 1); // which the kernel does not read
    sg_pull_launch(&(sg_launch_pull){kernel, threads, lengths, operands, wanted, seeds, found});
    for (int i = 0; i < count; i++)
        pull->of_operands[i] =
            (sg_cotangent){found[i].values, found[i].values ? pull->of_step.mask : NULL, false};
}
