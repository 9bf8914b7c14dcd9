#include "graph/flow.h"

#include <inttypes.h>

void sg_evaluate_if_from_outside(sg_array *array) {
    if (array->made_in != sg_recording_number())
        sg_evaluate_in_its_turn(array);
}

void sg_note_use(sg_array *array) {
    if (array->awaits_use && array->made_in == sg_recording_number())
        sg_recording()->unused_expressions--;
    array->awaits_use = false;
}

void sg_note_use_if_computed(sg_array *array) {
    if (array->form == SG_STORED || array->was_fused)
        sg_note_use(array);
}

void sg_await_use(sg_array *made) {
    if ((made->form == SG_COMPUTED || made->form == SG_FILTERED) && !made->awaits_use) {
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
