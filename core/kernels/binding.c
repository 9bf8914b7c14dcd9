#include "kernels/binding.h"

#include "support/text.h"

#include <string.h>

// A parameter as the source has it, which is one or more of the signature's.
typedef struct {
    const char *name;
    const sg_parameter *first;
    uint32_t count;
    const sg_value *value;
} slot;

typedef SG_LIST(slot) slots;

static slots slots_of(const sg_signature *signature) {
    slots all = {0};
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const sg_parameter *parameter = &signature->parameters[i];
        if (i && parameter->group && parameter->group == parameter[-1].group)
            all.items[all.count - 1].count++;
        else
            SG_PUSH(sg_scratch(), all,
                    {parameter->group ? parameter->group : parameter->name, parameter, 1, NULL});
    }
    return all;
}

static const char *names_of(slots all) {
    sg_text names = {0};
    for (uint32_t i = 0; i < all.count; i++)
        sg_text_add(&names, "%s%s", i ? ", " : " (", all.items[i].name);
    return names.length ? sg_format("%s)", names.data) : "";
}

void sg_refuse_argument_count(const sg_signature *signature, size_t given) {
    slots all = slots_of(signature);
    sg_raise(SG_TYPE_ERROR, "%s takes %u argument%s%s, not %zu", signature->name, all.count,
             all.count == 1 ? "" : "s", names_of(all), given);
}

static slot *slot_named(slots all, const char *name) {
    for (uint32_t i = 0; i < all.count; i++)
        if (strcmp(all.items[i].name, name) == 0)
            return &all.items[i];
    return NULL;
}

// Lua has no keywords, so there a last table stands for them, unless it may be the last argument.
static bool ends_in_names(slots all, const sg_value *given) {
    const sg_value *last = given->count ? &given->items[given->count - 1] : NULL;
    if (sg_current_frame()->host != SG_LUA || !last || last->kind != SG_RECORD || !last->count ||
        given->count > all.count)
        return false;
    const slot *place = &all.items[given->count - 1];
    const sg_type *type = place->first->type;
    bool takes_table = place->first->group || type->kind == SG_TYPE_APPEND ||
                       sg_innermost_type(type)->kind == SG_TYPE_STRUCT;
    return slot_named(all, last->items[0].string) && (given->count < all.count || !takes_table);
}

static void bind_names(const char *kernel, slots all, const sg_value *named) {
    for (size_t i = 0; named->kind == SG_RECORD && i < named->count; i++) {
        const char *name = named->items[2 * i].string;
        slot *place = slot_named(all, name);
        if (!place)
            sg_raise(SG_TYPE_ERROR, "%s%s has no parameter '%.60s'", kernel, names_of(all), name);
        if (place->value)
            sg_raise(SG_TYPE_ERROR, "%s: '%s' is given twice", kernel, name);
        place->value = &named->items[2 * i + 1];
    }
}

static const char *field_name(const sg_parameter *parameter) {
    return parameter->name + strlen(parameter->group) + 1;
}

static void spread_fields(const char *kernel, const slot *group, sg_value *values) {
    const char *what = sg_format("%s: argument '%s'", kernel, group->name);
    size_t given = sg_expect_record(group->value, what);
    for (uint32_t i = 0; i < group->count; i++) {
        const sg_value *field = sg_record_get(group->value, field_name(&group->first[i]));
        if (!field)
            sg_raise(SG_TYPE_ERROR, "%s lacks the field '%s'", what, field_name(&group->first[i]));
        values[i] = *field;
    }
    if (given > group->count)
        sg_raise(SG_TYPE_ERROR, "%s has %zu fields, and its struct only %u", what, given,
                 group->count);
}

static bool is_plain(const sg_signature *signature, const sg_value *given, const sg_value *named) {
    for (size_t i = 0; i < given->count && i < signature->parameter_count; i++)
        if (signature->parameters[i].group || given->items[i].kind == SG_RECORD)
            return false;
    return given->count == signature->parameter_count && (named->kind == SG_NIL || !named->count);
}

sg_value sg_bind_arguments(const sg_signature *signature, const sg_value *given,
                           const sg_value *named) {
    if (is_plain(signature, given, named))
        return *given;
    slots all = slots_of(signature);
    size_t count = given->count;
    if (ends_in_names(all, given))
        named = &given->items[--count];
    if (count > all.count || (count < all.count && (named->kind != SG_RECORD || !named->count)))
        sg_refuse_argument_count(signature, count);
    for (size_t i = 0; i < count; i++)
        all.items[i].value = &given->items[i];
    bind_names(signature->name, all, named);
    sg_value bound = sg_sequence(signature->parameter_count);
    for (const slot *each = all.items; each < all.items + all.count; each++) {
        sg_value *values = &bound.items[each->first - signature->parameters];
        if (!each->value)
            sg_raise(SG_TYPE_ERROR, "%s%s is not given '%s'", signature->name, names_of(all),
                     each->name);
        if (each->first->group)
            spread_fields(signature->name, each, values);
        else
            *values = *each->value;
    }
    return bound;
}
