#include "api/structs.h"

static void destroy_struct(sg_object *object) {
    sg_release(((sg_struct *)object)->module);
}

const sg_class sg_struct_class = {"struct", destroy_struct};

sg_struct *sg_struct_new(void *module, const sg_type *type) {
    sg_struct *record = sg_object_new(&sg_struct_class, sizeof *record);
    record->module = sg_retain(module);
    record->type = type;
    return record;
}
