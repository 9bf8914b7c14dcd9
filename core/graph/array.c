#include "graph/array.h"

#include "graph/operations.h"
#include "runtime/graph.h"
#include "support/settings.h"

#include <string.h>

static void link_use(sg_use *use, sg_use **list) {
    use->next = *list;
    use->link = list;
    if (use->next)
        use->next->link = &use->next;
    *list = use;
}

static void unlink_use(const sg_use *use) {
    *use->link = use->next;
    if (use->next)
        use->next->link = use->link;
}

static void drop_operands(sg_array *array) {
    for (; array->operand_count; array->operand_count--) {
        unlink_use(&array->uses[array->operand_count - 1]);
        sg_release(array->uses[array->operand_count - 1].operand);
    }
    sg_release(array->formula);
    array->formula = NULL;
}

static void destroy_array(sg_object *object) {
    sg_array *array = (sg_array *)object;
    drop_operands(array);
    sg_release(array->storage);
    sg_release(array->element_owner);
}

const sg_class sg_array_class = {"array", destroy_array};

sg_formula *sg_formula_new(const char *name, const char *source) {
    static const sg_class class = {"formula", NULL};
    size_t source_size = strlen(source) + 1, name_size = strlen(name) + 1;
    sg_formula *formula = sg_object_new(&class, sizeof *formula + source_size + name_size);
    memcpy(formula->source, source, source_size);
    formula->name = memcpy(formula->source + source_size, name, name_size);
    formula->digest = sg_digest(0, formula->source, source_size + name_size);
    return formula;
}

const char *sg_element_name(const sg_type *element) {
    return element->kind == SG_TYPE_STRUCT ? element->name : sg_dtypes[element->dtype].name;
}

static sg_array *new_node(sg_array_form form, const sg_type *element, const sg_shape *shape,
                          int operands) {
    sg_check_size(shape, element->size);
    sg_array *array =
        sg_object_new(&sg_array_class, sizeof *array + (size_t)operands * sizeof(sg_use));
    array->form = form;
    array->element = element;
    array->shape = *shape;
    array->size = sg_shape_size(shape);
    array->nodes = 1;
    array->made_in = sg_recording_number();
    sg_packed_strides(shape, element->size, array->strides);
    return array;
}

sg_array *sg_array_new(const sg_type *element, void *element_owner, const sg_shape *shape) {
    sg_array *array = new_node(SG_STORED, element, shape, 0);
    array->element_owner = element_owner ? sg_retain(element_owner) : NULL;
    array->storage = sg_retain(sg_storage_new((uint64_t)array->size * element->size));
    return array;
}

sg_array *sg_array_of(sg_dtype dtype, int64_t length) {
    return sg_array_new(sg_scalar_type(dtype), NULL, &(sg_shape){1, {length}});
}

static void share_storage(sg_array *array, const sg_array *stored) {
    array->storage = sg_retain(stored->storage);
    array->offset = stored->offset;
    memcpy(array->strides, stored->strides, sizeof array->strides);
}

sg_array *sg_array_view(sg_array *stored) {
    sg_array *view = new_node(SG_STORED, stored->element, &stored->shape, 0);
    view->element_owner = stored->element_owner ? sg_retain(stored->element_owner) : NULL;
    share_storage(view, stored);
    return view;
}

sg_array *sg_array_filled(sg_dtype dtype, const sg_shape *shape, sg_bits bits) {
    sg_array *array = new_node(SG_FILLED, sg_scalar_type(dtype), shape, 0);
    array->bits = bits;
    return array;
}

sg_array *sg_array_counting(const sg_shape *shape) {
    return new_node(SG_COUNTING, sg_scalar_type(SG_I64), shape, 0);
}

sg_array *sg_array_stepping(const sg_shape *shape, const int64_t *steps) {
    sg_array *array = sg_array_counting(shape);
    for (int axis = 0; axis < shape->ndim; axis++)
        array->strides[axis] = steps[axis] * array->element->size;
    return array;
}

uint64_t sg_new_visit(void) {
    static uint64_t visits;
    return ++visits;
}

// A formula's arguments take a step each in a fusion.
static uint32_t own_nodes(const sg_array *array, int operand_count) {
    return 1 + (array->formula ? (uint32_t)operand_count + array->formula->weight : 0);
}

static uint32_t count_nodes(sg_array *array, uint64_t visit) {
    if (array->visited_in == visit)
        return 0;
    array->visited_in = visit;
    uint32_t nodes = own_nodes(array, array->operand_count);
    for (int i = 0; i < array->operand_count; i++)
        nodes += count_nodes(array->uses[i].operand, visit);
    return nodes;
}

// Evaluates operands, the largest first, until `own` more nodes fit. Gives the nodes then.
static uint32_t make_room(uint32_t own, sg_array *const *operands, int count) {
    for (;;) {
        sg_array *largest = operands[0];
        uint32_t nodes = own;
        for (int i = 0; i < count; i++) {
            nodes += operands[i]->nodes;
            largest = operands[i]->nodes > largest->nodes ? operands[i] : largest;
        }
        if (nodes > SG_LARGEST_EXPRESSION) { // but shared nodes were counted more than once
            uint64_t visit = sg_new_visit();
            nodes = own;
            for (int i = 0; i < count; i++)
                nodes += count_nodes(operands[i], visit);
        }
        if (nodes <= SG_LARGEST_EXPRESSION)
            return nodes;
        sg_evaluate(largest);
    }
}

static sg_array *with_operands(sg_array *array, sg_array *const *operands, int count) {
    for (int i = 0; i < count; i++)
        if (operands[i]->storage)
            sg_storage_expect_made(operands[i]->storage);
    // In `loop { y = f(y); y.sum() }`, each sum would otherwise compile a longer chain than the
    // last.
    for (int i = 0; i < count; i++)
        if (operands[i]->was_fused && operands[i]->nodes > SG_LARGEST_EXPRESSION / 8)
            sg_evaluate(operands[i]);
    array->nodes = make_room(own_nodes(array, count), operands, count);
    array->is_fast = sg_setting(SG_SETTING_MATH);
    array->narrows_floats = sg_setting(SG_SETTING_NARROW_FLOATS);
    for (; array->operand_count < count; array->operand_count++) {
        sg_array *operand = sg_retain(operands[array->operand_count]);
        sg_use *use = &array->uses[array->operand_count];
        array->reads_shared |=
            operand->storage ? sg_storage_is_shared(operand->storage) : operand->reads_shared;
        *use = (sg_use){.user = array, .operand = operand};
        link_use(use, operand->storage ? &operand->storage->readers : &operand->users);
    }
    return array;
}

sg_array *sg_array_computed(int operation, sg_dtype operand_type, sg_dtype dtype,
                            const sg_shape *shape, sg_array *const operands[3]) {
    int count = operands[2] ? 3 : operands[1] ? 2 : 1;
    sg_array *array = new_node(SG_COMPUTED, sg_scalar_type(dtype), shape, count);
    array->operation = (uint8_t)operation;
    array->operand_type = (uint8_t)operand_type;
    return with_operands(array, operands, count);
}

sg_array *sg_array_applied(sg_formula *formula, sg_dtype dtype, const sg_shape *shape,
                           sg_array *const *operands, int count) {
    sg_array *array = new_node(SG_COMPUTED, sg_scalar_type(dtype), shape, count);
    array->formula = sg_retain(formula);
    return with_operands(array, operands, count);
}

sg_array *sg_array_filtered(sg_array *values, sg_array *keep) {
    return with_operands(new_node(SG_FILTERED, values->element, &(sg_shape){.ndim = 1}, 2),
                         (sg_array *[]){values, keep}, 2);
}

bool sg_array_is_packed(const sg_array *stored) {
    return sg_is_packed(&stored->shape, stored->element->size, stored->strides);
}

void sg_become(sg_array *lazy, const sg_array *stored) {
    share_storage(lazy, stored);
    lazy->shape = stored->shape;
    lazy->size = stored->size;
    lazy->form = SG_STORED;
    lazy->nodes = 1;
    drop_operands(lazy);
    while (lazy->users) {
        sg_use *use = lazy->users;
        unlink_use(use);
        link_use(use, &lazy->storage->readers);
    }
}

void sg_become_copy(sg_array *computed, sg_array *stored) {
    drop_operands(computed);
    computed->operation = SG_DO_CONVERT;
    computed->operand_type = (uint8_t)sg_dtype_of_array(stored);
    computed->narrows_floats = false;
    computed->nodes = 2;
    computed->operand_count = 1;
    computed->uses[0] = (sg_use){.user = computed, .operand = sg_retain(stored)};
    link_use(&computed->uses[0], &stored->storage->readers);
}

static void evaluate(void *array) {
    sg_evaluate(array);
}

void sg_evaluate_in_its_turn(sg_array *array) {
    if (array->made_in == sg_recording_number())
        sg_evaluate(array);
    else
        sg_without_recording(evaluate, array);
}

sg_array *sg_outermost_reader(const sg_use *use) {
    sg_array *reader = use->user;
    while (reader->users && reader->object.references == 1)
        reader = reader->users->user;
    return reader;
}

void sg_settle_readers_but(sg_storage *storage, const sg_array *spared) {
    for (const sg_use *use = storage->readers; use;) {
        sg_array *reader = sg_outermost_reader(use);
        if (reader != spared)
            sg_evaluate_in_its_turn(reader);
        use = reader == spared ? use->next : storage->readers;
    }
}

void sg_settle_readers(sg_storage *storage) {
    sg_settle_readers_but(storage, NULL);
}
