// Arrays. One is either stored, or a lazy expression that becomes stored when it is needed.
//
// An expression sees its inputs as they were when it was written, so whatever writes to a storage
// calls sg_settle_readers() first.
#pragma once

#include "graph/shape.h"
#include "runtime/storage.h"

// Past this many nodes an expression is evaluated, which bounds kernels, memory and recursion.
enum { SG_LARGEST_EXPRESSION = 96, SG_MOST_OPERANDS = 40 };

typedef enum {
    SG_STORED,
    SG_FILLED,   // every element is `bits`
    SG_COUNTING, // each int64 element is its own index, by the strides
    SG_COMPUTED, // `operation`, or `formula`, on the operands
    SG_FILTERED, // those of operand 0 for which operand 1 holds. Its shape is not yet known.
} sg_array_form;

// A pure function of scalars, in the library's kernel language, for use in expressions.
typedef struct {
    sg_object object;
    sg_uint128 digest;
    uint32_t weight; // how many more nodes it counts as, if it is long
    char remark[96]; // for the report of each launch that calls it, or empty
    const char *name;
    char source[]; // defines `name`, unless that is a built-in; and nothing that another could
} sg_formula;

sg_formula *sg_formula_new(const char *name, const char *source);

typedef struct sg_array sg_array;

// That an expression reads one of its operands. It is in the list of the operand's storage, or of
// the operand itself while that is lazy.
typedef struct sg_use {
    struct sg_use *next, **link;
    sg_array *user, *operand;
} sg_use;

struct sg_array {
    sg_object object;
    const sg_type *element; // a scalar or a struct
    void *element_owner;    // the module of a struct
    sg_shape shape;
    int64_t size;
    sg_array_form form;

    sg_storage *storage;
    int64_t offset, strides[SG_MAX_AXES]; // in bytes

    sg_bits bits;
    sg_formula *formula;
    uint8_t operation;
    uint8_t operand_type;         // that an operation's operands are converted to
    bool is_fast, narrows_floats; // the settings under which it was written
    bool was_fused;               // a launch has already computed it once, for its own use
    bool reads_shared;            // so it is evaluated before the host gets it (flow.h)
    bool awaits_use;              // the function of a graph has it, and has not used it
    uint64_t made_in;             // the number of the recording that made it, or 0
    uint32_t nodes;               // in the expression, at most
    sg_use *users;

    uint64_t visited_in; // for walks over an expression
    uint32_t step;

    int operand_count;
    sg_use uses[];
};

extern const sg_class sg_array_class;

static inline sg_dtype sg_dtype_of_array(const sg_array *array) {
    return array->element->dtype;
}

const char *sg_element_name(const sg_type *element); // "float32", or a struct's name

sg_array *sg_array_new(const sg_type *element, void *element_owner,
                       const sg_shape *shape); // packed; contents undefined
sg_array *sg_array_of(sg_dtype dtype, int64_t length);
sg_array *sg_array_view(sg_array *stored); // the same again, for the caller to adjust
sg_array *sg_array_filled(sg_dtype dtype, const sg_shape *shape, sg_bits bits);
sg_array *sg_array_counting(const sg_shape *shape);
// Counts by `steps` along each axis, from 0 at its least element.
sg_array *sg_array_stepping(const sg_shape *shape, const int64_t *steps);
sg_array *sg_array_computed(int operation, sg_dtype operand_type, sg_dtype dtype,
                            const sg_shape *shape, sg_array *const operands[3]);
// The formula is given each operand in its own type, and its result is converted to `dtype`.
sg_array *sg_array_applied(sg_formula *formula, sg_dtype dtype, const sg_shape *shape,
                           sg_array *const *operands, int count);
// Only chains and sg_reduce() take such an array; all else goes through sg_shaped().
sg_array *sg_array_filtered(sg_array *values, sg_array *keep);

uint64_t sg_new_visit(void);
bool sg_array_is_packed(const sg_array *stored);
// As sg_evaluate(), but an expression from outside the graph that is being recorded runs at once.
void sg_evaluate_in_its_turn(sg_array *array);
// A node that only one expression holds is evaluated as part of that one.
sg_array *sg_outermost_reader(const sg_use *use);
void sg_settle_readers(sg_storage *storage);
void sg_settle_readers_but(sg_storage *storage, const sg_array *spared);
void sg_become_copy(sg_array *computed, sg_array *stored); // a lazy one, of one type and shape
void sg_become(sg_array *lazy, const sg_array *stored);

// evaluate.c

sg_array *sg_evaluate(sg_array *array); // makes it stored, and returns it
sg_array *sg_shaped(sg_array *array);   // the same, but only if it is a filter
sg_array *sg_packed(sg_array *array);   // itself if it is packed, else a copy
sg_array *sg_array_copy(sg_array *array);
// Itself if it does not read `storage`, else a copy.
sg_array *sg_apart_from(sg_array *array, const sg_storage *storage);
void sg_check_fit(const sg_array *values, const sg_shape *shape); // that they broadcast to it
void sg_assign(sg_array *target, sg_array *source); // of one element type; the source is broadcast
// The same for a `result` that nothing else will read, whose memory may be taken over.
void sg_update(sg_array *target, sg_array *result);

void sg_read_packed(sg_array *array, void *out); // in C order
