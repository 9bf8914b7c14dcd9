// Loops. What a register holds at the start of a round is guessed, the round is walked, and the
// guess is widened until the round bears it out. Only the terms of the last attempt are kept.
#include "lower/walk.h"

#include <string.h>

// A first round is taken out of the loop if that settles a kind, as for `x = 0` before `x += 0.5`.
enum { MOST_PEELED = 2, MOST_ROUNDS_WALKED = 4096 };

typedef struct {
    const sg_symbol *fixed; // NULL if it changes, and so has variables
    bool has[SG_KIND_COUNT];
    unsigned facts[SG_KIND_COUNT];
} guess;

typedef struct {
    sg_walk *outer;
    uint32_t first, count; // its first line, and the number of registers
    bool *is_live;
    guess *guesses;
    const sg_symbol **starts; // the registers as the latest attempt's round starts
} loop;

static sg_walk walk_round(const loop *p, sg_path start, sg_term *exit_taken) {
    sg_lowering *l = p->outer->l;
    if (++l->calls > MOST_ROUNDS_WALKED)
        sg_refuse(l, "too many loops");
    start.registers = sg_copy(sg_scratch(), start.registers, p->count * sizeof(const sg_symbol *));
    sg_walk round = {l,
                     p->outer->function,
                     exit_taken ? l->terms.yes : p->outer->is_called,
                     p->first,
                     p->outer->function->code.lines.items[p->first].loop_end,
                     start,
                     .exit_taken = exit_taken};
    sg_walk_lines(&round);
    return round;
}

// Guesses

static void guess_no_change(loop *p) {
    for (uint32_t i = 0; i < p->count; i++)
        p->guesses[i] = (guess){.fixed = p->is_live[i] ? p->outer->here.registers[i] : &sg_unset};
}

static void take_in(guess *g, const sg_symbol *symbol) {
    for (int kind = 0; kind < SG_KIND_COUNT; kind++) {
        if (!symbol->is[kind])
            continue;
        unsigned facts = kind == SG_IS_NIL ? 0 : symbol->as[kind]->facts;
        g->facts[kind] = g->has[kind] ? g->facts[kind] & facts : facts;
        g->has[kind] = true;
    }
}

// Gives whether the guess was wrong.
static bool widen(guess *g, const sg_symbol *after) {
    static const sg_symbol changing = {
        .unusable = "a variable that is not a number in every round of a loop"};
    if (g->fixed == after || (g->fixed && g->fixed->unusable))
        return false;
    guess before = *g;
    if (!sg_is_data(after) || (g->fixed && !sg_is_data(g->fixed))) {
        g->fixed = &changing;
        return true;
    }
    if (g->fixed)
        take_in(g, g->fixed);
    take_in(g, after);
    g->fixed = NULL;
    return before.fixed || memcmp(before.has, g->has, sizeof g->has) != 0 ||
           memcmp(before.facts, g->facts, sizeof g->facts) != 0;
}

static bool loses_a_kind(const sg_symbol *before, const sg_symbol *after) {
    for (int kind = 0; sg_is_data(after) && kind < SG_KIND_COUNT; kind++)
        if (before->unusable || (before->is[kind] && !after->is[kind]))
            return true;
    return false;
}

// Variables

static const sg_symbol *declare(sg_lowering *l, const guess *g, const sg_symbol *start) {
    sg_terms *terms = &l->terms;
    sg_symbol symbol = {0};
    int kinds = 0;
    for (int kind = 0; kind < SG_KIND_COUNT; kind++)
        kinds += g->has[kind];
    for (sg_kind kind = 0; kind < SG_KIND_COUNT; kind++) {
        sg_term *is = start->is[kind];
        if (g->has[kind])
            symbol.is[kind] =
                kinds > 1 ? sg_variable_term(terms, is ? is : terms->no, 0) : terms->yes;
        if (g->has[kind] && kind != SG_IS_NIL)
            symbol.as[kind] = sg_variable_term(
                terms, is ? start->as[kind] : sg_zero_term(terms, kind), g->facts[kind]);
    }
    return sg_settled_symbol(l, symbol);
}

typedef struct {
    sg_term *variable, *value;
} assignment;

// All values are read before any is assigned, as in `a, b = b, a`.
static void carry_over(const loop *p, const sg_symbol *const *ends) {
    sg_terms *terms = &p->outer->l->terms;
    SG_LIST(assignment) all = {0};
    for (uint32_t i = 0; i < p->count; i++)
        for (int kind = 0; !p->guesses[i].fixed && kind < SG_KIND_COUNT; kind++) {
            const sg_symbol *start = p->starts[i];
            sg_term *is = ends[i]->is[kind];
            if (start->is[kind] && start->is[kind] != terms->yes)
                SG_PUSH(sg_scratch(), all, {start->is[kind], is ? is : terms->no});
            if (is && kind != SG_IS_NIL)
                SG_PUSH(sg_scratch(), all, {start->as[kind], ends[i]->as[kind]});
        }
    for (assignment *a = all.items; a < all.items + all.count; a++)
        if (a->value->form == SG_VARIABLE_TERM)
            a->value = sg_term_of(terms, a->value->kind, "$0", a->value, NULL, NULL);
    for (assignment *a = all.items; a < all.items + all.count; a++)
        sg_add_statement(terms, "$0 = $1", a->variable, a->value, NULL);
}

// The loop

// Gives the round, and the position of the loop's first term.
static sg_walk open_loop(loop *p, uint32_t *body) {
    sg_lowering *l = p->outer->l;
    sg_term *is_entered = sg_and(&l->terms, p->outer->is_called, p->outer->here.is_taken);
    for (uint32_t i = 0; i < p->count; i++) {
        const guess *g = &p->guesses[i];
        p->starts[i] = g->fixed ? g->fixed : declare(l, g, p->outer->here.registers[i]);
    }
    sg_term *exit_taken = sg_narrow_variable_term(&l->terms, 0);
    sg_add_statement(&l->terms, "if $0 { while $1 > 0 { $1 -= 1", is_entered, l->budget, NULL);
    *body = l->terms.all.count;
    return walk_round(p, (sg_path){l->terms.yes, .registers = p->starts}, exit_taken);
}

static void close_loop(const loop *p, const sg_walk *round, uint32_t body) {
    sg_terms *terms = &round->l->terms;
    if (!round->exits.count)
        sg_refuse(round->l, "a loop that never ends");
    if (round->back.is_taken)
        carry_over(p, round->back.registers);
    for (uint32_t i = body; i < terms->all.count; i++)
        if (!terms->all.items[i]->loop_end)
            terms->all.items[i]->loop_end = terms->all.count;
    sg_add_statement(terms, "} }", NULL, NULL, NULL);
    round->l->has_loops = true;

    sg_term *others = p->outer->here.is_taken;
    for (uint32_t i = round->exits.count; i-- > 0;) {
        sg_path exit = round->exits.items[i];
        sg_term *is_it = i ? sg_term_of(terms, SG_IS_BOOLEAN, "$0 == $1", round->exit_taken,
                                        sg_integer_term(terms, i), NULL)
                           : terms->yes;
        exit.is_taken = sg_and(terms, others, is_it);
        others = sg_and(terms, others, sg_not(terms, is_it));
        sg_send(p->outer, exit);
    }
}

// Gives whether any element goes on to another round.
static bool peel(loop *p) {
    sg_walk round = walk_round(p, p->outer->here, NULL);
    for (uint32_t i = 0; i < round.exits.count; i++)
        sg_send(p->outer, round.exits.items[i]);
    p->outer->here = round.back;
    if (round.back.is_taken)
        guess_no_change(p);
    return round.back.is_taken != NULL;
}

void sg_walk_loop(sg_walk *w, uint32_t first) {
    sg_need_guards(w->l);
    uint32_t count = w->function->code.register_count;
    loop p = {w,
              first,
              count,
              SG_SCRATCH(bool, count),
              SG_SCRATCH(guess, count),
              SG_SCRATCH(const sg_symbol *, count)};
    for (uint32_t i = 0; i < count; i++)
        p.is_live[i] = sg_is_live(&w->function->code, first, i);
    guess_no_change(&p);
    for (int peeled = 0;;) {
        uint32_t kept = w->l->terms.all.count, body;
        sg_walk round = open_loop(&p, &body);
        bool was_wrong = false, would_settle = false;
        for (uint32_t i = 0; round.back.is_taken && i < count; i++) {
            was_wrong |= p.is_live[i] && widen(&p.guesses[i], round.back.registers[i]);
            would_settle |= p.is_live[i] && loses_a_kind(p.starts[i], round.back.registers[i]);
        }
        bool peels = would_settle && peeled < MOST_PEELED;
        if (!was_wrong && !peels) {
            close_loop(&p, &round, body);
            return;
        }
        w->l->terms.all.count = kept;
        peeled += peels;
        if (peels && !peel(&p))
            return;
    }
}
