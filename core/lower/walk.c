#include "lower/walk.h"

#include "ir/fold.h"

#include <string.h>

// A function that is handed to itself recurses where no binding can see it.
enum { DEEPEST_CALL = 32, MOST_CALLS = 4096 };

const sg_symbol sg_unset = {.unusable = "a variable that may have no value"};

// Things from outside

static sg_term *captured_number(sg_lowering *l, const sg_described *number) {
    const sg_value *value = number->description;
    if (value->is_huge || (value->is_unsigned && value->integer < 0))
        sg_refuse(l, "an integer that does not fit int64");
    return sg_input_term(&l->terms, value->kind == SG_REAL ? SG_IS_REAL : SG_IS_INTEGER,
                         number->input, sg_facts_about(value));
}

// A table's items are constants, unlike other captured numbers.
static const sg_symbol *constant_for(sg_lowering *l, const sg_value *value) {
    if (value->kind == SG_BOOLEAN)
        return sg_symbol_of(l, value->integer ? l->terms.yes : l->terms.no);
    if (value->kind == SG_REAL)
        return sg_symbol_of(l, sg_real_term(&l->terms, value->real));
    if (value->kind == SG_INTEGER)
        return sg_symbol_of(l, sg_integer_term(&l->terms, value->integer));
    if (!sg_describes_table(value))
        sg_refuse(l, "a table that was not described");
    sg_need_guards(l);
    uint32_t count = (uint32_t)value->count - 1;
    const sg_symbol **items = SG_SCRATCH(const sg_symbol *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        items[i] = constant_for(l, &value->items[i + 1]);
    bool is_numpy = value->items[0].integer;
    l->has_numpy_scalars |= is_numpy;
    return sg_series_symbol((sg_series){.items = items, .count = count, .is_numpy = is_numpy});
}

static const sg_symbol *symbol_for(sg_lowering *l, const sg_described *thing) {
    const sg_value *value = thing->description;
    if (value->kind == SG_BOOLEAN || sg_describes_table(value))
        return constant_for(l, value);
    switch (value->kind) {
    case SG_NIL: return sg_symbol_of(l, NULL);
    case SG_INTEGER:
    case SG_REAL: return sg_symbol_of(l, captured_number(l, thing));
    case SG_STRING:
        if (!sg_is_operator(l, value->string))
            sg_refuse(l, value->string);
        break;
    default:
        if (!thing->outers)
            sg_refuse(l, value->items[0].string);
    }
    return sg_copy(sg_scratch(), &(sg_symbol){.function = thing}, sizeof(sg_symbol));
}

static const sg_symbol *read_outer(const sg_walk *w, int64_t position) {
    if ((uint64_t)position >= w->function->description->count - SG_FIRST_OUTER)
        sg_refuse(w->l, "a name that was not described");
    sg_described *outer = &w->function->outers[position];
    return outer->symbol ? outer->symbol : (outer->symbol = symbol_for(w->l, outer));
}

// Parameters

static uint32_t count_keywords(const char *keywords) {
    uint32_t count = 0;
    for (; *keywords; keywords++)
        count += *keywords == ' ';
    return count;
}

// NULL if none was given.
static const sg_symbol *argument_for(const sg_code_line *parameter, sg_symbolic_arguments given) {
    uint32_t next = given.count - SG_MIN_OF(count_keywords(given.keywords), given.count);
    if (parameter->opcode == SG_CODE_PARAMETER && parameter->numbers.items[0] < next)
        return given.items[parameter->numbers.items[0]];
    size_t length = strlen(parameter->text);
    for (const char *word = given.keywords; next < given.count;
         word = strchr(word, ' ') + 1, next++)
        if (strncmp(word, parameter->text, length) == 0 && word[length] == ' ')
            return given.items[next];
    return NULL;
}

// Lua drops extra arguments and passes nil for missing ones, where Python raises.
static void bind_parameters(sg_walk *w, sg_symbolic_arguments given) {
    const sg_code *code = &w->function->code;
    uint32_t taken = 0, missing = 0;
    const sg_code_line *line = code->lines.items, *end = line + code->lines.count;
    for (; line < end && line->opcode <= SG_CODE_KEYWORD; line++) {
        const sg_symbol *argument = argument_for(line, given);
        int64_t fallback = line->numbers.items[1];
        taken += argument != NULL;
        missing += !argument && fallback < 0;
        w->here.registers[line->numbers.items[0]] = argument       ? argument
                                                    : fallback < 0 ? sg_symbol_of(w->l, NULL)
                                                                   : read_outer(w, fallback);
    }
    bool stops_anyway = line < end && line->opcode == SG_CODE_REFUSE; // as *args does
    if (w->l->host == SG_PYTHON && (missing || taken != given.count) && !stops_anyway)
        sg_refuse(w->l, "parameters that do not match its arguments");
}

// Paths

// A condition that holds on the path `one` and not on `other`, without what they share.
static sg_term *tells_apart(sg_term *one, const sg_term *other) {
    while (one->form == SG_AND_TERM && other->form == SG_AND_TERM &&
           one->operands[0] == other->operands[0]) {
        one = one->operands[1];
        other = other->operands[1];
    }
    return one;
}

static void join(sg_walk *w, sg_path *into, sg_path other) {
    if (!into->is_taken) {
        *into = other;
        return;
    }
    sg_term *is_other = tells_apart(other.is_taken, into->is_taken);
    for (uint32_t i = 0; i < w->function->code.register_count; i++)
        into->registers[i] =
            sg_symbol_choice(w->l, is_other, other.registers[i], into->registers[i]);
    into->is_taken = sg_or(&w->l->terms, into->is_taken, other.is_taken);
}

// The latest first, since those parted last.
static void join_those_arriving(sg_walk *w, uint32_t line) {
    for (uint32_t i = w->ahead.count; i-- > 0;) {
        sg_path *waiting = &w->ahead.items[i];
        if (waiting->target > line)
            continue;
        join(w, &w->here, *waiting);
        memmove(waiting, waiting + 1, (--w->ahead.count - i) * sizeof *waiting);
    }
}

static void give_back(sg_walk *w, sg_path returning) {
    sg_term *is_taken = returning.is_taken;
    w->result = w->result ? sg_symbol_choice(w->l, tells_apart(w->has_returned, is_taken),
                                             w->result, returning.result)
                          : returning.result;
    w->has_returned = sg_or(&w->l->terms, w->has_returned, is_taken);
}

static void leave_round(sg_walk *w, sg_path leaving) {
    if (w->exit_taken)
        sg_add_statement(
            &w->l->terms, w->exits.count ? "if $0 { $1 = $2 as Int32; break }" : "if $0 { break }",
            leaving.is_taken, w->exit_taken, sg_integer_term(&w->l->terms, w->exits.count));
    SG_PUSH(sg_scratch(), w->exits, leaving);
}

void sg_send(sg_walk *w, sg_path going) {
    bool is_round = !w->has_returned;
    if (is_round && (going.result || going.target < w->first || going.target >= w->end))
        leave_round(w, going);
    else if (is_round && going.target == w->first)
        join(w, &w->back, going);
    else if (going.result)
        give_back(w, going);
    else
        SG_PUSH(sg_scratch(), w->ahead, going);
}

static void branch(sg_walk *w, const sg_code_line *line) {
    sg_terms *terms = &w->l->terms;
    uint32_t count = w->function->code.register_count;
    const sg_symbol *tested = w->here.registers[line->numbers.items[0]];
    sg_term *holds = sg_truth_of(w->l, tested);
    for (int truth = 0; truth < 2; truth++) {
        sg_term *is_taken = sg_and(terms, w->here.is_taken, truth ? holds : sg_not(terms, holds));
        if (is_taken == terms->no)
            continue;
        sg_path arm = {is_taken, SG_SCRATCH(const sg_symbol *, count),
                       line->numbers.items[2 - truth], NULL};
        const sg_symbol *narrowed = sg_symbol_given(w->l, tested, truth);
        for (uint32_t i = 0; i < count; i++)
            arm.registers[i] = w->here.registers[i] == tested ? narrowed : w->here.registers[i];
        sg_send(w, arm);
    }
}

// Instructions

static sg_symbolic_arguments operands_from(const sg_walk *w, const sg_code_line *line,
                                           uint32_t first) {
    uint32_t count = line->numbers.count - first;
    const sg_symbol **items = SG_SCRATCH(const sg_symbol *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        items[i] = w->here.registers[line->numbers.items[first + i]];
    return (sg_symbolic_arguments){items, count, line->text};
}

static const sg_symbol *call_helper(const sg_walk *w, const sg_code_line *line) {
    sg_lowering *l = w->l;
    const sg_symbol *callee = w->here.registers[line->numbers.items[1]];
    if (!callee->function)
        sg_refuse(l, callee->unusable ? callee->unusable : "a call of what is not a function");
    if (l->depth == DEEPEST_CALL || ++l->calls > MOST_CALLS)
        sg_refuse(l, "recursion, or too many calls");
    const char *caller = l->helper;
    if (callee->function->outers)
        l->helper = sg_function_name(callee->function->description);
    l->depth++;
    const sg_symbol *result = sg_call_described(l, callee->function, operands_from(w, line, 2));
    l->depth--;
    l->helper = caller;
    return result;
}

static const sg_symbol *moved(const sg_symbol *symbol) {
    static const sg_symbol kept = {.unusable = "an iterator that is kept in a variable"};
    return symbol->series && symbol->series->is_iterator ? &kept : symbol;
}

static const sg_symbol *result_of(const sg_walk *w, const sg_code_line *line) {
    sg_lowering *l = w->l;
    int64_t number = line->numbers.count > 1 ? line->numbers.items[1] : 0;
    switch (line->opcode) {
    case SG_CODE_NIL: return sg_symbol_of(l, NULL);
    case SG_CODE_BOOLEAN: return sg_symbol_of(l, number ? l->terms.yes : l->terms.no);
    case SG_CODE_INTEGER: return sg_symbol_of(l, sg_integer_term(&l->terms, number));
    case SG_CODE_REAL:
        return sg_symbol_of(
            l, sg_real_term(&l->terms, sg_number_from_bits(SG_F64, (sg_bits)number).real));
    case SG_CODE_OUTER: return read_outer(w, number);
    case SG_CODE_MOVE:
        if (w->here.registers[number] == &sg_unset)
            sg_refuse(l, sg_unset.unusable);
        return moved(w->here.registers[number]);
    case SG_CODE_CALL: return call_helper(w, line);
    default:
        return sg_apply_operator(l, line->text, operands_from(w, line, 1).items,
                                 line->numbers.count - 1);
    }
}

// Gives whether the next instruction follows.
static bool follow(sg_walk *w, const sg_code_line *line) {
    switch (line->opcode) {
    case SG_CODE_PARAMETER:
    case SG_CODE_KEYWORD: return true;
    case SG_CODE_JUMP:
        sg_send(w, (sg_path){w->here.is_taken, w->here.registers, line->numbers.items[0], NULL});
        return false;
    case SG_CODE_BRANCH: branch(w, line); return false;
    case SG_CODE_RETURN:
        sg_send(w,
                (sg_path){w->here.is_taken, .result = w->here.registers[line->numbers.items[0]]});
        return false;
    case SG_CODE_REFUSE: sg_refuse(w->l, line->text);
    default: w->here.registers[line->numbers.items[0]] = result_of(w, line); return true;
    }
}

static void expect_no_way_in(const sg_walk *w, uint32_t loop_end) {
    for (uint32_t i = 0; i < w->ahead.count; i++)
        if (w->ahead.items[i].target < loop_end)
            sg_refuse(w->l, "a jump into a loop");
}

void sg_walk_lines(sg_walk *w) {
    sg_lowering *l = w->l;
    for (uint32_t i = w->first; i < w->end; i++) {
        const sg_code_line *line = &w->function->code.lines.items[i];
        join_those_arriving(w, i);
        expect_no_way_in(w, line->loop_end);
        if (!w->here.is_taken)
            continue;
        if (w->exit_taken && !w->ahead.count && !w->back.is_taken) // All others have left the loop.
            w->here.is_taken = l->terms.yes;
        l->line = line->line;
        l->is_reached = sg_and(&l->terms, w->is_called, w->here.is_taken);
        bool starts_loop = line->loop_end && (i > w->first || w->has_returned);
        if (starts_loop)
            sg_walk_loop(w, i);
        if (starts_loop || !follow(w, line))
            w->here.is_taken = NULL;
    }
    if (w->here.is_taken || w->ahead.count)
        sg_refuse(l, "code that does not return");
}

static const sg_symbol *walk_code(sg_lowering *l, const sg_described *function,
                                  sg_symbolic_arguments arguments) {
    const sg_code *code = &function->code;
    sg_walk w = {l,
                 function,
                 l->is_reached,
                 .end = code->lines.count,
                 .has_returned = l->terms.no,
                 .here = {l->terms.yes,
                          .registers = SG_SCRATCH(const sg_symbol *, code->register_count + 1)}};
    for (uint32_t i = 0; i < code->register_count; i++)
        w.here.registers[i] = &sg_unset;
    bind_parameters(&w, arguments);
    sg_walk_lines(&w);
    if (!w.result)
        sg_refuse(l, "code that does not return");
    l->is_reached = w.is_called;
    return w.result;
}

const sg_symbol *sg_call_described(sg_lowering *l, const sg_described *function,
                                   sg_symbolic_arguments arguments) {
    const sg_value *description = function->description;
    if (function->outers)
        return walk_code(l, function, arguments);
    if (description->kind != SG_STRING)
        sg_raise(SG_LOWERING_ERROR, "it is not a plain function");
    if (*arguments.keywords)
        sg_refuse(l, sg_format("%s with a keyword argument", description->string));
    return sg_apply_operator(l, description->string, arguments.items, arguments.count);
}
