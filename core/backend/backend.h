// The launch record, and the tables that a back end fills in.
#pragma once

#include "ir/ir.h"

// One form of a program, made by a back end and kept with it.
typedef struct sg_compiled {
    struct sg_compiled *next;
    const void *backend;
    uint64_t key;                          // the back end's own
    void (*destroy)(struct sg_compiled *); // may be NULL
} sg_compiled;

struct sg_launch;

// A specialised kernel, or a routine: the CPU form of some kernels, in C. A routine's IR has no
// code, and only lists its buffers and arguments.
typedef struct {
    sg_object object;
    sg_arena arena;
    sg_ir ir;
    uint64_t cost; // a guess at the instructions that one invocation runs
    bool has_loops;
    sg_compiled *compiled;
    void (*routine)(const struct sg_launch *);
} sg_program;

sg_program *sg_program_new(const sg_ir *ir);
// `access` has an 'r' for each buffer that is read, and a 'w' for each that is written.
sg_program *sg_routine_new(const char *name, void (*routine)(const struct sg_launch *),
                           const char *access, uint32_t argument_count);
void *sg_find_compiled(const sg_program *program, const void *backend, uint64_t key);
// `compiled` lives in the program's arena.
void sg_keep_compiled(sg_program *program, sg_compiled *compiled, const void *backend,
                      uint64_t key);

typedef struct {
    struct sg_storage *storage;
    uint64_t offset, size; // in bytes
    void *memory;          // set by placement: the storage's host address, or its device's block
} sg_span;

// Everything that computes is one of these. The program's memories say what it reads and writes.
typedef struct sg_launch {
    sg_program *program;
    uint32_t threads[3]; // none is 0; a cooperative kernel's are rounded up to whole workgroups
    sg_bits *arguments;
    sg_span *buffers;
} sg_launch;

typedef struct {
    const char *name;
    const char *(*refusal)(const sg_launch *); // why it cannot run this exactly; NULL if it can
    void (*run)(const sg_launch *);            // a device may return before the work is done
} sg_backend;

// A back end with memory of its own. Its operations take effect in the order of the calls.
typedef struct {
    sg_backend backend;
    const char *name;
    bool is_software;
    void *(*allocate)(uint64_t size);
    void (*release)(void *block); // never raises
    void (*upload)(void *block, uint64_t offset, const void *data, uint64_t size);
    void (*download)(void *block, uint64_t offset, void *data, uint64_t size); // waits
    void (*flush)(void);  // starts what has been asked for
    void (*finish)(void); // and waits for it
} sg_device;

// Something that an invocation met, at instruction `site`.
typedef struct {
    sg_ref site; // 0 if there was nothing
    sg_bits index, limit;
} sg_fault;

const char *sg_site_name(const sg_ir *ir, sg_ref site); // "kernel 'blend', line 4"
const char *sg_describe_range_fault(const sg_ir *ir, const sg_fault *fault);
// An index out of range is a warning. A failed assertion raises.
void sg_report_fault(const sg_ir *ir, const sg_fault *fault);

// What has been done so far, for tests and benchmarks.
typedef struct {
    uint64_t programs, shader_compiles, submissions;
} sg_counter_set;
extern sg_counter_set sg_counters;
