// What the hosts' grad, vjp, checkpoint and custom_vjp are made of. A host flattens its nested
// values into lists of arrays, and calls the user's functions.
#include "api/functions.h"
#include "api/upload.h"
#include "gradients/pass.h"
#include "ops/compose.h"

// A plain number is a float64, even if it is whole. False or nil stands for no array.
static sg_array *array_or_none(const sg_value *value, const char *what) {
    if (value->kind == SG_NIL || (value->kind == SG_BOOLEAN && !value->integer))
        return NULL;
    if (value->kind == SG_CLOSED)
        return sg_host_array(value);
    sg_array *array = sg_expect_array(value, what);
    return value->kind == SG_INTEGER && !value->dtype ? sg_astype(array, SG_F64) : array;
}

static sg_arrays arrays_in(const sg_value *list, const char *what, bool may_lack_some) {
    sg_arrays arrays = sg_new_arrays(list->kind == SG_SEQUENCE ? list->count : 0);
    for (size_t i = 0; i < arrays.count; i++) {
        arrays.items[i] = array_or_none(&list->items[i], what);
        if (!arrays.items[i] && !may_lack_some)
            sg_raise_expected(what, "an array or a number", &list->items[i]);
    }
    return arrays;
}

// Each is of its model's class, or an ndarray if there are no models.
static sg_value list_of(sg_arrays arrays, const sg_value *models) {
    sg_value list = sg_sequence(arrays.count);
    for (size_t i = 0; i < arrays.count; i++) {
        const sg_value *model = models && models[i].kind == SG_OBJECT ? &models[i] : NULL;
        list.items[i] = sg_object_value(arrays.items[i]);
        list.items[i].is_shaped = true;
        list.items[i].is_ndarray = !model || model->is_ndarray;
        list.items[i].is_scalar = model ? model->is_scalar : !arrays.items[i]->shape.ndim;
    }
    return list;
}

static sg_value pair_of(sg_value first, sg_value second) {
    sg_value pair = sg_sequence(2);
    pair.items[0] = first;
    pair.items[1] = second;
    return pair;
}

static sg_tape *tape_in(const sg_value *value, bool is_pass) {
    sg_tape *tape = sg_expect_object(value, &sg_tape_class, "the tape");
    if ((tape->kind == SG_BACKWARD_PASS) != is_pass)
        sg_raise(SG_TYPE_ERROR, "this is the wrong kind of tape");
    return tape;
}

// (a kind of tape, arguments) -> the tape, and the arguments for its function
sg_value sg_host_tape_begin(const sg_value *arguments) {
    sg_tape_kind kind =
        sg_expect_choice(&arguments[0], "gradient, checkpoint, custom_vjp", "the kind");
    sg_arrays given = arrays_in(&arguments[1], "a differentiated argument", false);
    sg_value tape = sg_object_value(sg_begin_call(kind, given));
    bool keeps_classes = kind != SG_GRADIENT_TAPE && !sg_open_gradients();
    return pair_of(tape, list_of(given, keeps_classes ? arguments[1].items : NULL));
}

// (tape, its function's results) -> the call's ticket or 0, and the results for the caller
sg_value sg_host_tape_end(const sg_value *arguments) {
    sg_tape *tape = tape_in(&arguments[0], false);
    sg_arrays results = arrays_in(&arguments[1], "a differentiated function's result", false);
    uint64_t ticket = sg_end_call(tape, results);
    bool keeps_classes = tape->kind != SG_GRADIENT_TAPE;
    return pair_of(sg_integer((int64_t)ticket),
                   list_of(results, keeps_classes ? arguments[1].items : NULL));
}

// (a tape or a pass). It does nothing to one that has ended.
sg_value sg_host_tape_abandon(const sg_value *arguments) {
    sg_tape *tape = sg_expect_object(&arguments[0], &sg_tape_class, "the tape");
    (tape->kind == SG_BACKWARD_PASS ? sg_abandon_pass : sg_close_tape)(tape);
    return sg_nil();
}

static sg_arrays seed_of_gradient(const sg_tape *tape) {
    if (tape->outputs.count != 1)
        sg_raise(SG_TYPE_ERROR,
                 "grad: the function must give one number, not %u values; vjp takes any",
                 tape->outputs.count);
    const sg_array_form *form = sg_form_of_result(tape, 0);
    sg_dtype dtype = form->element->kind == SG_TYPE_STRUCT ? SG_VOID : form->element->dtype;
    if (form->shape.ndim || !sg_is_inexact(dtype) || sg_is_complex(dtype))
        sg_raise(SG_TYPE_ERROR,
                 "grad: the function must give one real float, not %s of shape %s; vjp takes any",
                 sg_element_name(form->element), sg_shape_text(&form->shape));
    sg_arrays seed = sg_new_arrays(1);
    seed.items[0] = sg_constant(dtype, 1);
    return seed;
}

// (tape, a cotangent for each result). With nil instead, it is the tape's only pass, for grad.
sg_value sg_host_pass_begin(const sg_value *arguments) {
    sg_tape *tape = tape_in(&arguments[0], false);
    bool is_for_grad = arguments[1].kind == SG_NIL;
    sg_arrays cotangents =
        is_for_grad ? seed_of_gradient(tape) : arrays_in(&arguments[1], "a cotangent", true);
    return sg_object_value(sg_begin_pass(tape, cotangents, is_for_grad));
}

// (pass, the answer to its last request) -> a ticket, arguments, results and cotangents, as
// gradients/pass.h says
sg_value sg_host_pass_continue(const sg_value *arguments) {
    sg_current_frame()->is_numpy = true;
    sg_pass_state state =
        sg_continue_pass(tape_in(&arguments[0], true), arrays_in(&arguments[1], "an answer", true));
    sg_value request = sg_sequence(4);
    request.items[0] = sg_integer((int64_t)state.ticket);
    request.items[1] = list_of(state.arguments, NULL);
    request.items[2] = list_of(state.results, NULL);
    request.items[3] = list_of(state.cotangents, NULL);
    return request;
}

// (array) -> a copy
sg_value sg_host_stop_gradient(const sg_value *arguments) {
    sg_array *array = sg_host_array(&arguments[0]);
    sg_value copy =
        sg_object_value(sg_is_traced(array) ? sg_stop_gradient(array) : sg_lazy_copy(array));
    copy.is_scalar = arguments[0].is_scalar;
    return copy;
}

sg_value sg_host_is_traced(const sg_value *arguments) {
    return sg_boolean(sg_is_traced(sg_host_chain(&arguments[0])));
}
