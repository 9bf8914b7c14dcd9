// Questions about element types.
#include "api/numpy_rows.h"
#include "api/upload.h"
#include "ir/fold.h"

#include <math.h>
#include <string.h>

static sg_dtype type_of(const sg_value *value) {
    if (value->kind == SG_BUFFER)
        return value->buffer->dtype;
    if (sg_is_any_number(value))
        return sg_own_type(sg_expect_any_number(value, ""));
    sg_array *array = sg_array_in(value);
    return array ? sg_dtype_of_array(sg_expect_numbers(array, "a question about types"))
                 : sg_expect_dtype(value);
}

sg_dtype sg_type_of_all(const sg_value *items) {
    sg_value list = sg_as_list(items);
    if (!list.count)
        sg_raise(SG_VALUE_ERROR, "result_type needs at least one array or type");
    sg_operand *operands = SG_SCRATCH(sg_operand, list.count);
    for (size_t i = 0; i < list.count; i++) {
        const sg_value *item = &list.items[i];
        operands[i].number = sg_is_any_number(item) ? sg_expect_any_number(item, "")
                                                    : (sg_number){.dtype = type_of(item)};
    }
    return sg_result_type(operands, (int)list.count);
}

bool sg_can_cast(const sg_value *from, sg_dtype to) {
    return sg_promote(type_of(from), to) == to;
}

bool sg_is_of_kind(sg_dtype dtype, const sg_value *kinds) {
    static const struct {
        const char *name, *letters;
    } groups[] = {{"signed integer", "i"}, {"unsigned integer", "u"}, {"integral", "iu"},
                  {"real floating", "fh"}, {"complex floating", "c"}, {"numeric", "iufhc"}};
    if (kinds->kind == SG_SEQUENCE) {
        bool is_any = false;
        for (size_t i = 0; i < kinds->count; i++)
            is_any |= sg_is_of_kind(dtype, &kinds->items[i]);
        return is_any;
    }
    for (size_t i = 0; kinds->kind == SG_STRING && i < SG_COUNT(groups); i++)
        if (strcmp(kinds->string, groups[i].name) == 0)
            return dtype && strchr(groups[i].letters, sg_dtypes[dtype].kind);
    return sg_expect_dtype(kinds) == dtype;
}

static sg_value facts_of(sg_dtype dtype, sg_value least, sg_value greatest) {
    enum { MOST_FACTS = 16 };
    sg_value facts = sg_record(MOST_FACTS);
    sg_record_add(&facts, "dtype", sg_string(sg_dtypes[dtype].name));
    sg_record_add(&facts, "bits", sg_integer(8 * (int64_t)sg_size_of(dtype)));
    sg_record_add(&facts, "min", least);
    sg_record_add(&facts, "max", greatest);
    return facts;
}

sg_value sg_float_facts(const sg_value *type) {
    sg_dtype dtype = sg_part_type(type_of(type));
    if (!sg_is_inexact(dtype))
        sg_raise(SG_VALUE_ERROR, "finfo is for floats, not %s", sg_dtypes[dtype].name);
    int digits = sg_floats[dtype].fraction_bits, bias = sg_exponent_bias(dtype);
    int decimals = digits * 301 / 1000; // times log10(2)
    double largest = sg_largest_float(dtype), power = 1;
    for (int i = 0; i < decimals; i++)
        power *= 10;
    sg_value facts = facts_of(dtype, sg_real(-largest), sg_real(largest));
    sg_record_add(&facts, "eps", sg_real(ldexp(1, -digits)));
    sg_record_add(&facts, "epsneg", sg_real(ldexp(1, -digits - 1)));
    sg_record_add(&facts, "smallest_normal", sg_real(ldexp(1, 1 - bias)));
    sg_record_add(&facts, "tiny", sg_real(ldexp(1, 1 - bias)));
    sg_record_add(&facts, "smallest_subnormal", sg_real(ldexp(1, 1 - bias - digits)));
    sg_record_add(&facts, "resolution",
                  sg_number_from_bits(dtype, sg_bits_from_real(dtype, 1 / power)));
    sg_record_add(&facts, "precision", sg_integer(decimals));
    sg_record_add(&facts, "nmant", sg_integer(digits));
    sg_record_add(&facts, "nexp", sg_integer(sg_floats[dtype].exponent_bits));
    sg_record_add(&facts, "minexp", sg_integer(1 - bias));
    sg_record_add(&facts, "maxexp", sg_integer(1 + bias));
    return facts;
}

static sg_value integer_of(sg_dtype dtype, sg_int128 integer) {
    return sg_number_from_bits(dtype, sg_bits_from_integer(dtype, integer));
}

sg_value sg_integer_facts(const sg_value *type) {
    sg_dtype dtype = type_of(type);
    if (!sg_is_integer(dtype))
        sg_raise(SG_VALUE_ERROR, "iinfo is for integers, not %s", sg_dtypes[dtype].name);
    return facts_of(dtype, integer_of(dtype, sg_lowest_integer(dtype)),
                    integer_of(dtype, sg_highest_integer(dtype)));
}
