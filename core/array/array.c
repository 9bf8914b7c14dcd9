#include "array/array.h"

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
    for (int i = 0; i < 3 && array->operands[i]; i++) {
        unlink_use(&array->uses[i]);
        sg_release(array->operands[i]);
        array->operands[i] = NULL;
    }
}

static void destroy_array(sg_object *object) {
    sg_array *array = (sg_array *)object;
    drop_operands(array);
    sg_release(array->storage);
    sg_release(array->element_owner);
}

const sg_class sg_array_class = {"array", destroy_array};

const char *sg_element_name(const sg_type *element) {
    return element->kind == SG_TYPE_STRUCT ? element->name : sg_dtypes[element->dtype].name;
}

static sg_array *new_node(sg_array_form form, const sg_type *element, const sg_shape *shape) {
    sg_check_size(shape, element->size);
    sg_array *array = sg_object_new(&sg_array_class, sizeof *array);
    array->form = form;
    array->element = element;
    array->shape = *shape;
    array->size = sg_shape_size(shape);
    array->nodes = 1;
    sg_packed_strides(shape, element->size, array->strides);
    return array;
}

sg_array *sg_array_new(const sg_type *element, void *element_owner, const sg_shape *shape) {
    sg_array *array = new_node(SG_STORED, element, shape);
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
    sg_array *view = new_node(SG_STORED, stored->element, &stored->shape);
    view->element_owner = stored->element_owner ? sg_retain(stored->element_owner) : NULL;
    share_storage(view, stored);
    return view;
}

sg_array *sg_array_filled(sg_dtype dtype, const sg_shape *shape, sg_bits bits) {
    sg_array *array = new_node(SG_FILLED, sg_scalar_type(dtype), shape);
    array->bits = bits;
    return array;
}

sg_array *sg_array_counting(const sg_shape *shape) {
    return new_node(SG_COUNTING, sg_scalar_type(SG_I64), shape);
}

uint64_t sg_new_visit(void) {
    static uint64_t visits;
    return ++visits;
}

static uint32_t count_nodes(sg_array *array, uint64_t visit) {
    if (!array || array->visited_in == visit)
        return 0;
    array->visited_in = visit;
    return 1 + count_nodes(array->operands[0], visit) + count_nodes(array->operands[1], visit) +
           count_nodes(array->operands[2], visit);
}

// Evaluates operands, the largest first, until one more node fits. Gives the nodes then.
static uint32_t make_room(sg_array *const operands[3]) {
    for (;;) {
        sg_array *largest = operands[0];
        uint32_t nodes = 1;
        for (int i = 0; i < 3 && operands[i]; i++) {
            nodes += operands[i]->nodes;
            largest = operands[i]->nodes > largest->nodes ? operands[i] : largest;
        }
        if (nodes > SG_LARGEST_EXPRESSION) { // but shared nodes were counted more than once
            uint64_t visit = sg_new_visit();
            nodes = 1 + count_nodes(operands[0], visit) + count_nodes(operands[1], visit) +
                    count_nodes(operands[2], visit);
        }
        if (nodes <= SG_LARGEST_EXPRESSION)
            return nodes;
        sg_evaluate(largest);
    }
}

sg_array *sg_array_computed(int operation, sg_dtype operand_type, sg_dtype dtype,
                            const sg_shape *shape, sg_array *const operands[3]) {
    sg_array *array = new_node(SG_COMPUTED, sg_scalar_type(dtype), shape);
    // In `loop { y = f(y); y.sum() }`, each sum would otherwise compile a longer chain than the
    // last.
    for (int i = 0; i < 3 && operands[i]; i++)
        if (operands[i]->was_fused && operands[i]->nodes > SG_LARGEST_EXPRESSION / 8)
            sg_evaluate(operands[i]);
    array->nodes = make_room(operands);
    array->operation = (uint8_t)operation;
    array->operand_type = (uint8_t)operand_type;
    array->is_fast = sg_setting(SG_SETTING_MATH);
    for (int i = 0; i < 3 && operands[i]; i++) {
        array->operands[i] = sg_retain(operands[i]);
        array->uses[i].user = array;
        link_use(&array->uses[i],
                 operands[i]->storage ? &operands[i]->storage->readers : &operands[i]->users);
    }
    return array;
}

bool sg_array_is_packed(const sg_array *stored) {
    return sg_is_packed(&stored->shape, stored->element->size, stored->strides);
}

void sg_become(sg_array *lazy, const sg_array *stored) {
    share_storage(lazy, stored);
    lazy->form = SG_STORED;
    lazy->nodes = 1;
    drop_operands(lazy);
    while (lazy->users) {
        sg_use *use = lazy->users;
        unlink_use(use);
        link_use(use, &lazy->storage->readers);
    }
}

void sg_settle_readers(sg_storage *storage) {
    while (storage->readers) {
        // A node that only one expression holds is evaluated as part of that one.
        sg_array *reader = storage->readers->user;
        while (reader->users && reader->object.references == 1)
            reader = reader->users->user;
        sg_evaluate(reader);
    }
}
