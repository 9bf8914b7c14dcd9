// A libFuzzer target of `make fuzz`. Its input is an .npy file, of which the header is parsed. An
// error that the core raises is no finding.
#include "api/npy.h"

#include <stdlib.h>

typedef struct {
    const char *data;
    size_t size;
} input;

// What is accepted lies inside the file, and means the same once it has been written again.
static void parse(void *context) {
    const input *file = context;
    sg_npy_header header = sg_parse_npy_header("<fuzz>", file->data, file->size, file->size);
    if (header.start > file->size || header.size > file->size - header.start)
        abort();
    sg_text text = sg_print_npy_header(header.dtype, &header.shape);
    sg_npy_header again = sg_parse_npy_header("<again>", text.data, text.length, UINT64_MAX);
    if (again.dtype != header.dtype || !sg_same_shape(&again.shape, &header.shape))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sg_frame frame;
    sg_frame_open(&frame);
    sg_frame_run(&frame, parse, &(input){(const char *)data, size});
    sg_frame_close(&frame);
    return 0;
}
