#include "graph/body.h"

#include <string.h>

// Kernels add to an index before they compare it, so 32 bits need some room.
static const int64_t LONGEST_NARROW = INT32_MAX - (1 << 20);

// A stride up to this is worth knowing at compile time: the CPU loads it with no gather.
enum { LONGEST_LITERAL = 16 };

// Numbers that happen to be equal would give a short expression several programs. A long one is a
// loop that repeats its numbers, and has to share them to keep its arguments few.
enum { MOST_UNSHARED_NUMBERS = 8 };

sg_dtype sg_int_type_for(int64_t size) {
    return size > LONGEST_NARROW ? SG_I64 : SG_I32;
}

void sg_must_reach(sg_body *body, int64_t index) {
    body->needs_wide |= index > LONGEST_NARROW || index < -LONGEST_NARROW;
}

static sg_let_id append(sg_body *body, sg_let let) {
    SG_PUSH(sg_scratch(), body->lets, let);
    SG_PUSH(sg_scratch(), body->facts, {.axis = -1});
    return body->lets.count - 1;
}

void sg_start_body(sg_body *body, bool is_wide, bool is_large) {
    enum { FIRST_CAPACITY = 32 };
    *body = (sg_body){.is_wide = is_wide, .is_large = is_large};
    body->lets.items = SG_SCRATCH(sg_let, body->lets.capacity = FIRST_CAPACITY);
    body->facts.items = SG_SCRATCH(sg_let_facts, body->facts.capacity = FIRST_CAPACITY);
    body->known = SG_SCRATCH(sg_let_id, body->known_capacity = 2 * FIRST_CAPACITY);
    append(body, (sg_let){.kind = SG_LET_NONE});
}

static sg_let_id *find_let(const sg_body *body, const sg_let *let) {
    for (uint64_t at = sg_hash(let, sizeof *let);; at++) {
        sg_let_id *entry = &body->known[at & (body->known_capacity - 1)];
        if (!*entry || memcmp(sg_let_at(body, *entry), let, sizeof *let) == 0)
            return entry;
    }
}

sg_let_id sg_add_let(sg_body *body, sg_let let) {
    if (2 * body->lets.count > body->known_capacity) {
        body->known = SG_SCRATCH(sg_let_id, body->known_capacity *= 4);
        for (sg_let_id id = 1; id < body->lets.count; id++)
            *find_let(body, sg_let_at(body, id)) = id;
    }
    sg_let_id *entry = find_let(body, &let);
    if (!*entry)
        *entry = append(body, let);
    return *entry;
}

sg_let_id sg_add_typed_helper(sg_body *body, sg_dtype dtype, sg_helper helper, sg_let_id a,
                              sg_let_id b, sg_let_id c) {
    return sg_add_let(body, (sg_let){.kind = SG_LET_HELPER,
                                     .dtype = (uint8_t)dtype,
                                     .operation = (uint8_t)helper,
                                     .operands = {a, b, c}});
}

sg_let_id sg_add_helper(sg_body *body, sg_helper helper, sg_let_id a, sg_let_id b, sg_let_id c) {
    return sg_add_typed_helper(body, SG_VOID, helper, a, b, c);
}

sg_let_id sg_add_source(sg_body *body, sg_let_source source) {
    return sg_add_let(body, (sg_let){.kind = SG_LET_SOURCE, .number = (int32_t)source});
}

sg_let_id sg_add_literal(sg_body *body, int64_t value) {
    return sg_add_let(body, (sg_let){.kind = SG_LET_LITERAL, .number = (int32_t)value});
}

static sg_let_id add_argument(sg_body *body, sg_body_argument argument, bool may_share) {
    for (uint32_t i = 0; may_share && i < body->arguments.count; i++) {
        const sg_body_argument *known = &body->arguments.items[i];
        if (known->bits == argument.bits && known->dtype == argument.dtype &&
            known->buffer == argument.buffer)
            return body->argument_lets.items[i];
    }
    sg_let_id id = sg_add_let(body, (sg_let){.kind = SG_LET_ARGUMENT,
                                             .dtype = (uint8_t)argument.dtype,
                                             .number = (int32_t)body->arguments.count});
    SG_PUSH(sg_scratch(), body->arguments, argument);
    SG_PUSH(sg_scratch(), body->argument_lets, id);
    return id;
}

sg_let_id sg_add_parameter(sg_body *body, int64_t value) {
    return add_argument(body, (sg_body_argument){(sg_bits)value, SG_VOID, SG_NO_BUFFER}, true);
}

sg_let_id sg_add_length(sg_body *body, int64_t value) {
    int64_t longest = body->is_exact_fit ? LONGEST_NARROW : body->is_large ? LONGEST_LITERAL : 1;
    if (value >= -longest && value <= longest)
        return sg_add_literal(body, value);
    sg_must_reach(body, value);
    return sg_add_parameter(body, value);
}

sg_let_id sg_add_number(sg_body *body, sg_dtype dtype, sg_bits bits) {
    bool may_share = ++body->number_count > MOST_UNSHARED_NUMBERS;
    return add_argument(body, (sg_body_argument){bits, dtype, SG_NO_BUFFER}, may_share);
}

sg_let_id sg_add_offset(sg_body *body, int buffer, int64_t elements) {
    return add_argument(body, (sg_body_argument){(sg_bits)elements, SG_VOID, buffer}, true);
}

// The views of one storage share a buffer. One that is written has its own.
int sg_add_buffer(sg_body *body, const sg_array *stored, bool is_written) {
    sg_dtype dtype = sg_part_type(sg_dtype_of_array(stored));
    int64_t item = sg_size_of(dtype);
    sg_reach reach = sg_array_reach(stored);
    sg_body_buffer wanted = {stored->storage, dtype, is_written,
                             (stored->offset + reach.low) / item,
                             (stored->offset + reach.high) / item};
    uint32_t at = 0;
    for (; at < body->buffers.count; at++) {
        const sg_body_buffer *known = &body->buffers.items[at];
        if (known->storage == wanted.storage && known->dtype == wanted.dtype &&
            known->is_written == is_written)
            break;
    }
    if (at == body->buffers.count)
        SG_PUSH(sg_scratch(), body->buffers, wanted);
    sg_body_buffer *buffer = &body->buffers.items[at];
    buffer->low = SG_MIN_OF(buffer->low, wanted.low);
    buffer->high = SG_MAX_OF(buffer->high, wanted.high);
    sg_must_reach(body, buffer->high - buffer->low);
    return (int)at;
}

sg_let_id sg_add_call(sg_body *body, sg_formula *formula, sg_dtype dtype, sg_let_id list) {
    uint32_t at = 0;
    while (at < body->formulas.count && body->formulas.items[at]->digest != formula->digest)
        at++;
    if (at == body->formulas.count)
        SG_PUSH(sg_scratch(), body->formulas, formula);
    return sg_add_let(body, (sg_let){.kind = SG_LET_CALL,
                                     .dtype = (uint8_t)dtype,
                                     .number = (int32_t)at,
                                     .operands = {list}});
}
