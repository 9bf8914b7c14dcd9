// A graph in Graphviz's language: a node for each step, and an edge to it from each that it waits
// for.
#include "runtime/graph.h"
#include "support/text.h"

#include <inttypes.h>

// Steps are numbered from 1 here, so that 0 is none.
typedef struct {
    uint32_t writer;
    SG_LIST(uint32_t) readers; // since then
} history;

typedef struct {
    sg_text text;
    uint32_t *joined_to; // for each step, the last that was given an edge from it
} drawing;

static void add_edge(drawing *d, uint32_t from, uint32_t to) {
    if (!from || from == to || d->joined_to[from] == to)
        return;
    d->joined_to[from] = to;
    sg_text_add(&d->text, "    step%u -> step%u;\n", from, to);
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

const char *sg_graph_dot(const sg_graph *graph) {
    history *buffers = SG_SCRATCH(history, graph->buffers.count);
    drawing d = {.joined_to = SG_SCRATCH(uint32_t, graph->steps.count + 1)};
    sg_text_add(&d.text, "digraph launches {\n    node [shape=box];\n");
    for (uint32_t number = 1; number <= graph->steps.count; number++) {
        const sg_graph_step *step = &graph->steps.items[number - 1];
        const sg_launch *launch = &step->request.launch;
        // An op is an identifier, so it needs no escaping.
        sg_text_add(&d.text, "    step%u [label=\"%s\\n%s\"];\n", number, step->request.op,
                    launch->count_axes ? "indirect" : sg_format("%" PRIu64, step->request.length));
        for (uint32_t i = 0; i < sg_span_count(launch); i++)
            add_use(&d, &buffers[step->buffers[i]], number, sg_writes_span(launch, i));
    }
    sg_text_add(&d.text, "}\n");
    return d.text.data;
}
