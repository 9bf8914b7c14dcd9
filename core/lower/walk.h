// Runs a function's code once, on symbols. All jumps go forward, so one pass follows every path,
// and paths that meet again are merged. Nothing of the host's is run.
#pragma once

#include "lower/code.h"
#include "lower/symbols.h"

// A description (lower.h), with its captured numbers counted.
typedef struct sg_described {
    const sg_value *description;
    uint32_t input;          // a number's position among the inputs
    const sg_symbol *symbol; // once it has been read
    sg_code code;            // of a function
    struct sg_described *outers;
} sg_described;

enum { SG_FIRST_OUTER = 2 }; // in a function's description, after its name and code

typedef struct {
    const sg_symbol *const *items;
    uint32_t count;
    const char *keywords; // of the last ones, with a space after each
} sg_symbolic_arguments;

const sg_symbol *sg_call_described(sg_lowering *l, const sg_described *function,
                                   sg_symbolic_arguments arguments);
