// A WGSL module as a whole: its entry point, its arguments and its control flow.
#include "emit/exits.h"
#include "emit/wgsl_writer.h"

// Ports

static const char *port_type(const sg_port *port) {
    const char *scalar = sg_wgsl_type(port->dtype);
    return port->count == 1 ? scalar : sg_format("vec%u<%s>", port->count, scalar);
}

static const char *port_name(const sg_port *port) {
    switch (port->location) {
    case SG_POSITION: return "position";
    case SG_VERTEX_INDEX: return "vertex_index";
    case SG_INSTANCE_INDEX: return "instance_index";
    default: return sg_format("at%d", port->location);
    }
}

static void declare_ports(sg_wgsl_writer *w, const char *name, const sg_ports *ports,
                          bool are_interpolated) {
    bool has_position = false;
    sg_text_add(&w->globals, "struct %s {\n", name);
    for (uint32_t i = 0; i < ports->count; i++) {
        const sg_port *port = &ports->items[i];
        bool is_flat = are_interpolated && !sg_is_float(port->dtype);
        if (port->location == SG_POSITION && has_position)
            continue;
        has_position |= port->location == SG_POSITION;
        sg_text_add(&w->globals, "    %s %s: %s,\n",
                    port->location < 0 ? sg_format("@builtin(%s)", port_name(port))
                                       : sg_format("@location(%d)%s", port->location,
                                                   is_flat ? " @interpolate(flat)" : ""),
                    port_name(port), port_type(port));
    }
    sg_text_add(&w->globals, "}\n");
}

static void write_outputs(sg_wgsl_writer *w) {
    const sg_ports *ports = &w->exported->signature->outputs;
    sg_wgsl_line(w, "var outputs: Outputs;");
    for (uint32_t i = 0, word = 0; i < ports->count; i++) {
        const sg_port *port = &ports->items[i];
        for (uint32_t k = 0; k < port->count; k++, word++)
            sg_wgsl_line(w, "outputs.%s = %s;", sg_port_component(port_name(port), port, k),
                         sg_wgsl_bitcast(SG_U32, port->dtype,
                                         sg_format("m%u[%u]", w->ir->memories.count - 1, word)));
    }
    sg_wgsl_line(w, "return outputs;");
}

// Inputs

static const char *argument_value(const sg_wgsl_writer *w, const sg_instruction *i) {
    const sg_supply *supply = &w->exported->supplies.items[i->target];
    if (supply->kind == SG_FROM_BLOCK)
        return sg_wgsl_bitcast(SG_U32, i->type, sg_block_word(supply->offset));
    if (supply->kind == SG_FROM_PORT)
        return sg_format("inputs.%s", sg_port_component(port_name(supply->port), supply->port,
                                                        supply->component));
    return sg_format("i32(words%u / %uu)", supply->buffer,
                     w->ir->memories.items[supply->buffer].stride / 4);
}

static const char *input_value(const sg_wgsl_writer *w, const sg_instruction *i) {
    switch (i->op) {
    case SG_OP_ARGUMENT: return argument_value(w, i);
    case SG_OP_GLOBAL_ID: return sg_format("global_id.%c", "xyz"[i->target]);
    case SG_OP_GROUP_ID: return sg_format("group_id.%c", "xyz"[i->target]);
    case SG_OP_LOCAL_INDEX: return "local_index";
    case SG_OP_SUBGROUP_ID: return "local_index / SUBGROUP";
    case SG_OP_GROUP_COUNT: return sg_format("group_count.%c", "xyz"[i->target]);
    default: SG_UNREACHABLE();
    }
}

// Control flow

// For each loop: whether it has a `break`, without which WGSL refuses it.
static const bool *find_breaks(const sg_wgsl_writer *w, const sg_passing_exits *passing) {
    bool *has_break = SG_SCRATCH(bool, w->ir->code.count);
    for (sg_ref at = 1; at < w->ir->code.count; at++) {
        has_break[at] = passing[at].targets.count;
        if (w->ir->code.items[at].op == SG_OP_EXIT)
            has_break[w->ir->code.items[at].target] = true;
    }
    return has_break;
}

static void write_opening(sg_wgsl_writer *w, sg_ref at, const sg_passing_exits *passing,
                          bool has_break) {
    const sg_instruction *i = &w->ir->code.items[at];
    for (uint32_t k = 0; k < passing->targets.count; k++)
        if (passing->targets.items[k] == at)
            sg_wgsl_line(w, "var leaves%u = false;", at);
    if (i->op == SG_OP_IF)
        sg_wgsl_line(w, "if %s {", sg_wgsl_value(w, i->operands[0]));
    else
        sg_wgsl_line(w, "%s", i->op == SG_OP_LOOP ? "loop {" : "switch 0 { default {");
    w->indent++;
    if (i->op == SG_OP_LOOP && !has_break)
        sg_wgsl_line(w, "if sg_zero() != 0u { break; }");
}

static void write_end(sg_wgsl_writer *w, sg_ref start, const sg_passing_exits *passing) {
    w->indent--;
    sg_wgsl_line(w, "%s", w->ir->code.items[start].op == SG_OP_BLOCK ? "} }" : "}");
    for (uint32_t k = 0; k < passing->targets.count; k++)
        if (passing->targets.items[k] != start)
            sg_wgsl_line(w, "if leaves%u { break; }", passing->targets.items[k]);
}

static void write_exit(sg_wgsl_writer *w, sg_ref at) {
    const sg_instruction *i = &w->ir->code.items[at];
    const char *jump = sg_breakable_around(w->ir, &w->structure, at) == i->target
                           ? "break;"
                           : sg_format("leaves%u = true; break;", i->target);
    if (i->operands[0])
        sg_wgsl_line(w, "if %s { %s }", sg_wgsl_value(w, i->operands[0]), jump);
    else
        sg_wgsl_line(w, "%s", jump);
}

// Instructions

static const char *unsigned_operand(sg_wgsl_writer *w, sg_ref operand) {
    const sg_instruction *i = &w->ir->code.items[operand];
    return i->op == SG_OP_CONST ? sg_wgsl_constant(w, SG_U32, i->bits)
                                : sg_wgsl_bitcast(i->type, SG_U32, sg_wgsl_value(w, operand));
}

static void write_control(sg_wgsl_writer *w, sg_ref at, const sg_passing_exits *passing,
                          const bool *has_break) {
    sg_op op = w->ir->code.items[at].op;
    if (sg_opens(op)) {
        write_opening(w, at, &passing[at], has_break[at]);
    } else if (op == SG_OP_ELSE) {
        w->indent--;
        sg_wgsl_line(w, "} else {");
        w->indent++;
    } else if (op == SG_OP_END) {
        write_end(w, w->structure.open[at], &passing[w->structure.open[at]]);
    } else {
        write_exit(w, at);
    }
}

static void write_instruction(sg_wgsl_writer *w, sg_ref at, const sg_passing_exits *passing,
                              const bool *has_break) {
    const sg_instruction *i = &w->ir->code.items[at];
    switch (sg_op_class_of(i->op)) {
    case SG_CLASS_NOTHING:
    case SG_CLASS_CONSTANT: // which is written where it is used
    case SG_CLASS_PRINT:
    case SG_CLASS_ASSERT: break; // an export has neither
    case SG_CLASS_ARGUMENT:
    case SG_CLASS_ID: sg_wgsl_line(w, "let v%u = %s;", at, input_value(w, i)); break;
    case SG_CLASS_ARITHMETIC:
    case SG_CLASS_COMPARISON:
    case SG_CLASS_CONVERSION: sg_wgsl_line(w, "let v%u = %s;", at, sg_wgsl_expression(w, i)); break;
    case SG_CLASS_GET: sg_wgsl_line(w, "let v%u = x%u;", at, i->target); break;
    case SG_CLASS_SET:
        sg_wgsl_line(w, "x%u = %s;", i->target, sg_wgsl_value(w, i->operands[0]));
        break;
    case SG_CLASS_CHECK:
        sg_wgsl_line(w, "let v%u = %s < %s;", at, unsigned_operand(w, i->operands[0]),
                     unsigned_operand(w, i->operands[1]));
        break;
    case SG_CLASS_ACCESS:
    case SG_CLASS_CLEAR: sg_wgsl_access(w, at); break;
    case SG_CLASS_BARRIER:
        if (i->op != SG_OP_FENCE) // WGSL has none
            sg_wgsl_barrier(w);
        break;
    case SG_CLASS_SUBGROUP: sg_wgsl_subgroup_call(w, at); break;
    case SG_CLASS_CONTROL: write_control(w, at, passing, has_break); break;
    }
}

static void write_code(sg_wgsl_writer *w) {
    const sg_ir *ir = w->ir;
    const sg_passing_exits *passing = sg_find_passing_exits(ir, &w->structure);
    const bool *has_break = find_breaks(w, passing);
    for (uint32_t v = 0; v < ir->variables.count; v++)
        if (w->structure.variables[v].first)
            sg_wgsl_line(w, "var x%u: %s;", v, sg_wgsl_type(ir->variables.items[v]));
    for (sg_ref at = 1; at < ir->code.count; at++)
        write_instruction(w, at, passing, has_break);
}

// Entry points. Each function gives the heading of its own.

static const char *write_kernel(sg_wgsl_writer *w) {
    const sg_ir *ir = w->ir;
    sg_text_add(&w->globals, "fn sg_zero() -> u32 { return %s; }\n", sg_block_word(SG_BLOCK_ZERO));
    if (ir->is_cooperative) {
        sg_text_add(&w->globals, "const WORKGROUP = %uu;\nconst SUBGROUP = %uu;\n",
                    sg_workgroup_size(ir), ir->subgroup_size);
        sg_wgsl_line(w, "let lane = local_index %% SUBGROUP;");
        sg_wgsl_clear_shared(w);
    } else {
        sg_wgsl_line(w, "if any(global_id >= launch.xyz) { return; }");
    }
    write_code(w);
    return sg_format("@compute @workgroup_size(%u, %u, %u)\nfn main(%s,\n"
                     "        @builtin(num_workgroups) group_count: vec3u)",
                     ir->workgroup[0], ir->workgroup[1], ir->workgroup[2],
                     ir->is_cooperative
                         ? "@builtin(workgroup_id) group_id: vec3u,\n"
                           "        @builtin(local_invocation_index) local_index: u32"
                         : "@builtin(global_invocation_id) global_id: vec3u");
}

// Rasterising is not exact, so a stage is not burdened with a block just to hide a zero in.
static const char *write_stage(sg_wgsl_writer *w) {
    const sg_signature *signature = w->exported->signature;
    sg_text_add(&w->globals, "fn sg_zero() -> u32 { return 0u; }\n");
    declare_ports(w, "Inputs", &signature->inputs, signature->stage == SG_FRAGMENT);
    declare_ports(w, "Outputs", &signature->outputs, signature->stage == SG_VERTEX);
    write_code(w);
    write_outputs(w);
    return sg_format("@%s\nfn main(inputs: Inputs) -> Outputs", sg_stage_names[signature->stage]);
}

static void declare_block(sg_wgsl_writer *w) {
    const sg_export *e = w->exported;
    if (!e->block_size)
        return;
    sg_text_add(&w->globals, "@group(%u) @binding(%u) var<uniform> block: array<vec4u, %u>;\n",
                e->group, e->ir.buffer_count, e->block_size / 16);
    sg_wgsl_line(w, "let launch = block[0];"); // which keeps it in an automatic layout
}

const char *sg_export_wgsl(const sg_export *e) {
    sg_wgsl_refuse_lacks(e);
    e = sg_export_as_shader(e, "WGSL");
    sg_wgsl_writer w = {.exported = e,
                        .ir = &e->ir,
                        .structure = sg_find_structure(&e->ir),
                        .helpers = {.files = {"core/emit/helpers.wgsl"}},
                        .indent = 1};
    w.divergence = sg_find_divergence(w.ir, &w.structure, SG_ACROSS_WORKGROUP);
    sg_text_put(&w.helpers.text, "", 0);
    sg_wgsl_declare_memories(&w);
    declare_block(&w);
    const char *heading = e->signature->stage == SG_COMPUTE ? write_kernel(&w) : write_stage(&w);
    return sg_format("%s\n%s%s\n%s {\n%s}\n", sg_export_comment(e), w.globals.data,
                     w.helpers.text.data, heading, w.body.data);
}
