// The checks of a launch against its program, which no host can reach while the library is right.
#include "lang/module.h"
#include "runtime/launch.h"

#include <stdio.h>
#include <string.h>

static const char SOURCE[] = "@compute fun fill(x: Buffer<Int32>, k: Int16) { x[0] = Int32(k) }";

enum { BYTES = 8 };

typedef struct {
    const char *complaint; // NULL if the launch is right
    int buffers, arguments;
    uint64_t offset;
    sg_bits k;
} example;

static const example examples[] = {
    {NULL, 1, 2, 0, 7},
    {NULL, 1, 2, 0, (sg_bits)-7},
    {"is given 0 buffers, and takes 1", 0, 2, 0, 7},
    {"is given 2 buffers, and takes 1", 2, 2, 0, 7},
    {"has buffer 0 outside its storage", 1, 2, 4, 7},
    {"is given 1 arguments, and takes 2", 1, 1, 0, 7},
    {"is given 3 arguments, and takes 2", 1, 3, 0, 7},
    {"has 0x10000 as argument 1, of type int16", 1, 2, 0, 1 << 16},
};

static void launch(void *context) {
    const example *e = context;
    sg_ir ir =
        sg_compile_library("test", SOURCE, "fill", &(sg_variant){.widths = {SG_F32, SG_I32}});
    sg_request *request = sg_request_new(sg_program_new(&ir), "fill", SG_SETTING_MIN_LEN_MAP, 1);
    sg_storage *storage = sg_storage_new(BYTES);
    for (int i = 0; i < e->buffers; i++)
        sg_add_span(request, storage, e->offset, BYTES);
    for (int i = 0; i < e->arguments; i++)
        sg_add_argument(request, i == 0 ? BYTES / sizeof(int32_t) : e->k);
    sg_run(request, 1, 1, 1);
    int32_t found;
    sg_storage_read(storage, 0, &found, sizeof found);
    if (found != (int32_t)e->k)
        sg_raise(SG_VALUE_ERROR, "it stored %d", found);
}

int main(void) {
    for (size_t i = 0; i < SG_COUNT(examples); i++) {
        const char *expected = examples[i].complaint;
        sg_frame frame;
        sg_frame_open(&frame);
        bool has_run = sg_frame_run(&frame, launch, (void *)&examples[i]);
        sg_frame_close(&frame);
        if (expected ? has_run || !strstr(sg_last_error()->message, expected) : !has_run) {
            fprintf(stderr, "example %zu: %s\n", i, has_run ? "it ran" : sg_last_error()->message);
            return 1;
        }
    }
    return 0;
}
