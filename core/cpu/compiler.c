#include "cpu/compiler.h"

#include "cpu/cpu.h"
#include "support/cache.h"
#include "support/os.h"
#include "support/process.h"
#include "support/text.h"

#include <string.h>

// Results must not depend on what `CC` itself asks for, so these come after its own words.
static const char FLAGS[] = "-O2 -std=gnu11 -w -Wno-psabi -pipe -fno-fast-math -fno-math-errno "
                            "-fno-trapping-math -fwrapv -fno-strict-aliasing";

typedef SG_LIST(const char *) words;

static void add_words(words *list, const char *text) {
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        size_t length = strcspn(text, " \t");
        SG_PUSH(sg_scratch(), *list, sg_copy(sg_scratch(), text, length));
        text += length;
    }
}

// `CC` is the path of a program, or one and its arguments. No shell reads it.
static words compiler_words(void) {
    const char *given = sg_variable("CC");
    words command = {0};
    if (given && strpbrk(given, sg_system.separators) && sg_find_program(given))
        SG_PUSH(sg_scratch(), command, given);
    else
        add_words(&command, given ? given : "");
    if (!command.count)
        SG_PUSH(sg_scratch(), command, sg_system.compiler);
    return command;
}

const char *sg_compiler_path(void) {
    return sg_find_program(compiler_words().items[0]);
}

static words command_for(sg_c_source source) {
    words command = compiler_words();
    const char *name = command.items[0];
    if (!(command.items[0] = sg_find_program(name)))
        sg_raise(SG_FILE_ERROR, "there is no C compiler '%.100s'; install one, or set CC", name);
    add_words(&command, FLAGS);
    add_words(&command, sg_system.library_flags);
    add_words(&command, source.is_fast ? "-ffp-contract=fast" : "-ffp-contract=off");
    sg_c_target target = sg_cpu_target();
    if (target.has_avx)
        add_words(&command, "-mavx2 -mfma -mpopcnt");
    if (target.vector_bits == 512)
        add_words(&command, "-mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512cd");
    return command;
}

static sg_uint128 key_of(words command, sg_c_source source) {
    sg_uint128 key =
        sg_digest(sg_file_identity(command.items[0]), source.text, strlen(source.text));
    for (uint32_t i = 0; i < command.count; i++)
        key = sg_digest(key, command.items[i], strlen(command.items[i]) + 1);
    return key;
}

static void *load(const char *path) {
    void *library = sg_shared_object_open(path);
    if (!library)
        sg_raise(SG_FILE_ERROR, "the cache's code cannot be loaded (is it mounted noexec?): %s",
                 sg_shared_object_failure());
    return library;
}

void *sg_load_built(sg_c_source source) {
    const char *path = sg_cache_find_code(key_of(command_for(source), source));
    return path ? load(path) : NULL;
}

struct sg_build_job {
    sg_object object;
    sg_process *process;
    sg_uint128 key;
    char draft[];
};

static void destroy_build(sg_object *object) {
    sg_process_drop(((sg_build_job *)object)->process);
}

sg_build_job *sg_start_build(sg_c_source source) {
    static const sg_class class = {"build", destroy_build};
    words command = command_for(source);
    sg_uint128 key = key_of(command, source);
    const char *draft = sg_cache_draft_code(key);
    sg_build_job *job = sg_object_new(&class, sizeof *job + strlen(draft) + 1);
    job->key = key;
    add_words(&command, "-x c - -lm -o");
    SG_PUSH(sg_scratch(), command, memcpy(job->draft, draft, strlen(draft)));
    SG_PUSH(sg_scratch(), command, NULL);
    job->process = sg_process_start(command.items, source.text);
    return job;
}

sg_process *sg_build_process(const sg_build_job *job) {
    return job->process;
}

// The line that names an error, or else the first.
static const char *complaint_in(const char *output) {
    const char *error = strstr(output, "error");
    const char *line = error ? error : output;
    return sg_format("%.*s", (int)SG_MIN_OF(strcspn(line, "\n"), 150), line);
}

void *sg_finish_build(sg_build_job *job) {
    const char *output;
    bool has_failed = sg_process_has_failed(job->process, &output);
    const char *path = sg_cache_publish_code(job->key, job->draft, has_failed);
    if (!path)
        sg_raise(SG_FILE_ERROR, "the C compiler failed: %s",
                 *output ? complaint_in(output) : "it wrote nothing");
    return load(path);
}
