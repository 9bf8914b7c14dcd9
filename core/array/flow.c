#include "array/flow.h"

#include <inttypes.h>

static void for_each_array(const sg_value *values, size_t count, void (*visit)(sg_array *)) {
    for (const sg_value *value = values; value < values + count; value++) {
        if (sg_is_object(value, &sg_array_class))
            visit((sg_array *)value->object);
        else if (value->kind == SG_SEQUENCE || value->kind == SG_RECORD)
            for_each_array(value->items, value->count << (value->kind == SG_RECORD), visit);
    }
}

static void evaluate_if_from_outside(sg_array *array) {
    if (array->made_in != sg_recording_number())
        sg_evaluate_in_its_turn(array);
}

void sg_before_call(const sg_value *arguments, size_t count) {
    if (sg_recording())
        for_each_array(arguments, count, evaluate_if_from_outside);
}

static void note_use(sg_array *array) {
    if (array->awaits_use && array->made_in == sg_recording_number())
        sg_recording()->unused_expressions--;
    array->awaits_use = false;
}

static void note_use_if_computed(sg_array *array) {
    if (array->form == SG_STORED || array->was_fused)
        note_use(array);
}

void sg_after_call(const sg_value *arguments, size_t count, const sg_value *result) {
    sg_array *made = sg_is_object(result, &sg_array_class) ? (sg_array *)result->object : NULL;
    if (made && made->reads_shared)
        sg_evaluate(made);
    if (!sg_recording())
        return;
    // Asking for an array's shape or type does not use it.
    for_each_array(arguments, count,
                   made || result->kind == SG_NIL ? note_use : note_use_if_computed);
    if (made && (made->form == SG_COMPUTED || made->form == SG_FILTERED) && !made->awaits_use) {
        made->awaits_use = true;
        sg_recording()->unused_expressions++;
    }
}

static sg_array *reader_made_in(const sg_storage *storage, uint64_t recording) {
    for (const sg_use *use = storage->readers; use; use = use->next) {
        sg_array *reader = sg_outermost_reader(use);
        if (reader->made_in == recording)
            return reader;
    }
    return NULL;
}

// An expression that outlives the function is one of the graph's results.
static void record_surviving_expressions(void *context) {
    const sg_graph *graph = context;
    if (graph->unused_expressions)
        sg_raise(SG_VALUE_ERROR,
                 "graph: the function makes %" PRId64 " expression%s that it never uses. Rebinding "
                 "a name, as in x = x + 1, changes no array: assign the result to one, or keep it "
                 "with eval",
                 graph->unused_expressions, graph->unused_expressions == 1 ? "" : "s");
    for (uint32_t i = 0; i < graph->buffers.count; i++)
        for (sg_array *reader;
             (reader = reader_made_in(graph->buffers.items[i].storage, graph->number));)
            sg_evaluate(reader);
}

sg_graph *sg_finish_graph(void) {
    bool succeeded = sg_try(record_surviving_expressions, sg_recording());
    sg_graph *graph = sg_end_recording();
    if (!succeeded)
        sg_raise_again();
    sg_drop_dead_steps(graph);
    return graph;
}

void sg_run_graph(sg_graph *graph, uint64_t times) {
    if (sg_recording())
        sg_raise(SG_VALUE_ERROR, "graph: one graph cannot run while another is recorded");
    if (!times)
        return;
    for (uint32_t i = 0; i < graph->buffers.count; i++)
        if (graph->buffers.items[i].is_written)
            sg_settle_readers(graph->buffers.items[i].storage);
    sg_replay(graph, times);
}
