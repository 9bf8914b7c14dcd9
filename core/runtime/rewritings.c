#include "runtime/rewritings.h"

#include "ir/convergence.h"
#include "ir/words.h"

typedef enum { IN_WORDS, BY_SUBGROUPS, BY_WORKGROUPS } rewriting;

typedef struct {
    sg_compiled compiled;
    sg_program *program; // NULL if there is none
} form;

static const char OWNER; // Its address stands for a back end in the list of forms.

static void destroy_form(sg_compiled *compiled) {
    sg_release(((form *)compiled)->program);
}

static sg_program *in_words(const sg_program *program) {
    const sg_ir *ir = program->narrowable ? &program->narrowable->ir : &program->ir;
    bool is_wide = program->narrowable || sg_ir_has_type(ir, SG_I64) || sg_ir_has_type(ir, SG_U64);
    sg_ir words;
    if (!is_wide || !sg_ir_in_words(ir, program->narrowable, &words))
        return NULL;
    sg_program *result = sg_program_new(&words);
    result->is_repeatable &= !program->narrowable;
    return sg_retain(result);
}

static sg_program *converged(const sg_program *program, sg_extent extent) {
    if (!sg_first_partial_call(&program->ir, SG_ACROSS_WORKGROUP))
        return NULL;
    sg_ir ir = sg_ir_converged(&program->ir, extent);
    sg_program *result = sg_program_new(&ir);
    result->has_user_loops = program->has_user_loops;
    result->narrowable = program->narrowable ? converged(program->narrowable, extent) : NULL;
    return sg_retain(result);
}

static sg_program *rewritten(sg_program *program, rewriting way) {
    form *known = sg_find_compiled(program, &OWNER, way);
    if (!known) {
        known = SG_NEW(&program->arena, form, 1);
        known->compiled.destroy = destroy_form;
        known->program = way == IN_WORDS
                             ? in_words(program)
                             : converged(program, way == BY_SUBGROUPS ? SG_ACROSS_SUBGROUP
                                                                      : SG_ACROSS_WORKGROUP);
        sg_keep_compiled(program, &known->compiled, &OWNER, way);
    }
    return known->program;
}

static sg_launch *launch_of(const sg_launch *launch, rewriting way) {
    sg_program *program = rewritten(launch->program, way);
    if (!program)
        return NULL;
    sg_launch *result = sg_copy(sg_scratch(), launch, sizeof *launch);
    result->program = program;
    return result;
}

static const sg_launch *taken_in_words(const sg_backend *device, const sg_launch *launch,
                                       const char **remark) {
    for (uint32_t i = 0; i < sg_span_count(launch); i++)
        if (launch->buffers[i].size >= INT32_MAX) // an index may need both its words
            return NULL;
    sg_launch *result = launch_of(launch, IN_WORDS);
    if (!result)
        return NULL;
    result->arguments = sg_arguments_in_words(&launch->program->ir, launch->arguments);
    *remark = launch->program->narrowable ? "float64 is narrowed to float32"
                                          : "64-bit integers are emulated in 32-bit words";
    return device->refusal(result) ? NULL : result;
}

const sg_launch *sg_rewritten_for(const sg_backend *device, const sg_launch *launch,
                                  const char **remark) {
    const sg_launch *result = taken_in_words(device, launch, remark);
    for (rewriting way = BY_SUBGROUPS; !result && way <= BY_WORKGROUPS; way++) {
        const sg_launch *together = launch_of(launch, way);
        *remark = "lanes that miss a subgroup call are masked";
        result = together && device->refusal(together) ? taken_in_words(device, together, remark)
                                                       : together;
    }
    return result;
}
