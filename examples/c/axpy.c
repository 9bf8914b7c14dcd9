// Runs axpy.comp twice and times it, with each function of the plain runtime. Usage: axpy axpy.spv
#include <seen_gpu.h>

#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 100000, WORKGROUP = 64, MOST_SPIRV_BYTES = 1 << 16 };

static void check(seen_gpu_status status) {
    if (status == SEEN_GPU_OK)
        return;
    fprintf(stderr, "axpy: %s\n", seen_gpu_error_message());
    exit(1);
}

static void describe_device(seen_gpu_context *gpu) {
    const char *name;
    uint64_t bytes;
    check(seen_gpu_device_name(gpu, &name));
    check(seen_gpu_device_memory(gpu, &bytes, NULL));
    printf("%s, with %.1f GiB\n", name, (double)bytes / (1 << 30));
}

static seen_gpu_pipeline *load(seen_gpu_context *gpu, const char *path) {
    static char spirv[MOST_SPIRV_BYTES];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    size_t size = fread(spirv, 1, sizeof spirv, file);
    fclose(file);
    seen_gpu_pipeline *pipeline;
    check(seen_gpu_create_pipeline(gpu, spirv, size, &pipeline));
    return pipeline;
}

// Gives the milliseconds that the device took.
static double run_twice(seen_gpu_context *gpu, seen_gpu_pipeline *axpy,
                        seen_gpu_buffer *const buffers[2], float a) {
    uint32_t groups = (COUNT + WORKGROUP - 1) / WORKGROUP;
    seen_gpu_fence *start, *end;
    check(seen_gpu_fence_create(gpu, &start));
    check(seen_gpu_dispatch(gpu, axpy, groups, 1, 1, buffers, 2, &a, sizeof a));
    check(seen_gpu_barrier(gpu));
    check(seen_gpu_dispatch(gpu, axpy, groups, 1, 1, buffers, 2, &a, sizeof a));
    check(seen_gpu_fence_create(gpu, &end));
    check(seen_gpu_fence_wait(gpu, end, SEEN_GPU_FOREVER));

    uint64_t started, ended;
    check(seen_gpu_timestamp(gpu, start, &started));
    check(seen_gpu_timestamp(gpu, end, &ended));
    seen_gpu_fence_destroy(start);
    seen_gpu_fence_destroy(end);
    return (double)(ended - started) / 1e6;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: axpy axpy.spv\n");
        return 2;
    }
    seen_gpu_context *gpu;
    check(seen_gpu_init(&gpu));
    describe_device(gpu);
    seen_gpu_pipeline *axpy = load(gpu, argv[1]);

    static float values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = (float)i;
    seen_gpu_buffer *buffers[2]; // x and y
    check(seen_gpu_create_buffer(gpu, sizeof values, &buffers[0]));
    check(seen_gpu_create_buffer(gpu, sizeof values, &buffers[1]));
    check(seen_gpu_write_buffer(gpu, buffers[0], 0, values, sizeof values));

    double milliseconds = run_twice(gpu, axpy, buffers, 1.5F);
    check(seen_gpu_read_buffer(gpu, buffers[1], 0, values, sizeof values));
    double sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += values[i];
    printf("the sum is %.0f, after %.3f ms\n", sum, milliseconds);

    seen_gpu_destroy_buffer(buffers[0]);
    seen_gpu_destroy_buffer(buffers[1]);
    seen_gpu_destroy_pipeline(axpy);
    seen_gpu_destroy(gpu);
    return 0;
}
