#include "runtime/small_device.h"

#include "ir/words.h"

typedef struct {
    sg_compiled compiled;
    sg_program *program; // NULL if there is none
} form;

static const char OWNER; // Its address stands for a back end in the list of forms.

static void destroy_form(sg_compiled *compiled) {
    sg_release(((form *)compiled)->program);
}

static sg_program *rewritten(const sg_program *program) {
    const sg_ir *ir = program->narrowable ? &program->narrowable->ir : &program->ir;
    bool is_wide = program->narrowable || sg_ir_has_type(ir, SG_I64) || sg_ir_has_type(ir, SG_U64);
    sg_ir words;
    if (!is_wide || !sg_ir_in_words(ir, program->narrowable, &words))
        return NULL;
    sg_program *result = sg_program_new(&words);
    result->is_repeatable &= !program->narrowable;
    return sg_retain(result);
}

static sg_program *program_in_words(sg_program *program) {
    form *known = sg_find_compiled(program, &OWNER, 0);
    if (!known) {
        known = SG_NEW(&program->arena, form, 1);
        *known = (form){.compiled.destroy = destroy_form, .program = rewritten(program)};
        sg_keep_compiled(program, &known->compiled, &OWNER, 0);
    }
    return known->program;
}

const sg_launch *sg_launch_in_words(const sg_launch *launch, const char **remark) {
    for (uint32_t i = 0; i < sg_span_count(launch); i++)
        if (launch->buffers[i].size >= INT32_MAX) // an index may need both its words
            return NULL;
    sg_program *program = program_in_words(launch->program);
    if (!program)
        return NULL;
    sg_launch *result = sg_copy(sg_scratch(), launch, sizeof *launch);
    result->program = program;
    result->arguments = sg_arguments_in_words(&launch->program->ir, launch->arguments);
    *remark = launch->program->narrowable ? "float64 is narrowed to float32"
                                          : "64-bit integers are emulated in 32-bit words";
    return result;
}
