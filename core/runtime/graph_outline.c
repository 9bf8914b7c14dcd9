// A graph's outline: its steps, and which of them wait for which.
#include "runtime/graph.h"
#include "support/text.h"

#include <inttypes.h>

// Steps are numbered from 1 here, so that 0 is none.
typedef struct {
    uint32_t writer;
    SG_LIST(uint32_t) readers; // since then
} history;

typedef struct {
    SG_LIST(sg_value) awaited; // by the step that is being outlined
    uint32_t *joined_to;       // for each step, the last that was given an edge from it
} drawing;

static void add_edge(drawing *d, uint32_t from, uint32_t to) {
    if (!from || from == to || d->joined_to[from] == to)
        return;
    d->joined_to[from] = to;
    SG_PUSH(sg_scratch(), d->awaited, sg_integer(from));
}

static void add_use(drawing *d, history *buffer, uint32_t step, bool writes) {
    add_edge(d, buffer->writer, step);
    if (!writes) {
        SG_PUSH(sg_scratch(), buffer->readers, step);
        return;
    }
    for (uint32_t i = 0; i < buffer->readers.count; i++)
        add_edge(d, buffer->readers.items[i], step);
    buffer->writer = step;
    buffer->readers.count = 0;
}

sg_value sg_graph_outline(const sg_graph *graph) {
    history *buffers = SG_SCRATCH(history, graph->buffers.count);
    uint32_t *joined_to = SG_SCRATCH(uint32_t, graph->steps.count + 1);
    sg_value steps = sg_sequence(graph->steps.count);
    for (uint32_t number = 1; number <= graph->steps.count; number++) {
        const sg_graph_step *step = &graph->steps.items[number - 1];
        const sg_launch *launch = &step->request.launch;
        drawing d = {.joined_to = joined_to};
        for (uint32_t i = 0; i < sg_span_count(launch); i++)
            add_use(&d, &buffers[step->buffers[i]], number, sg_writes_span(launch, i));
        const char *length =
            launch->count_axes ? "indirect" : sg_format("%" PRIu64, step->request.length);
        sg_value *record = &steps.items[number - 1];
        *record = sg_record(3);
        sg_record_add(record, "op", sg_string(step->request.op));
        sg_record_add(record, "length", sg_string(length));
        sg_record_add(record, "after",
                      (sg_value){SG_SEQUENCE, .count = d.awaited.count, .items = d.awaited.items});
    }
    return steps;
}

const char *sg_graph_dot(const sg_graph *graph) {
    sg_value steps = sg_graph_outline(graph);
    sg_text text = {0};
    sg_text_add(&text, "digraph launches {\n    node [shape=box];\n");
    for (size_t number = 1; number <= steps.count; number++) {
        const sg_value *step = &steps.items[number - 1], *after = sg_record_get(step, "after");
        // An op is an identifier, so it needs no escaping.
        sg_text_add(&text, "    step%zu [label=\"%s\\n%s\"];\n", number,
                    sg_record_get(step, "op")->string, sg_record_get(step, "length")->string);
        for (size_t i = 0; i < after->count; i++)
            sg_text_add(&text, "    step%" PRId64 " -> step%zu;\n", after->items[i].integer,
                        number);
    }
    sg_text_add(&text, "}\n");
    return text.data;
}
