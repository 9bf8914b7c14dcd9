// Each function of seen_gpu.h. Usage: library_test [AXPY_SPIRV]. Given examples/c/axpy.comp as
// SPIR-V it expects a Vulkan device, and without that it expects none.
#include <seen_gpu.h>

#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define EXPECT(truth) expect(truth, #truth, __LINE__)
#define OK(call) EXPECT((call) == SEEN_GPU_OK)
#define FAILS(call, status, text) \
    EXPECT((call) == SEEN_GPU_ERROR_##status && strstr(seen_gpu_error_message(), text))
#define VALUE(name) \
    { .value = &(name), .size = sizeof(name) }
#define HOLDS(buffer, type, ...) \
    EXPECT(holds(buffer, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})))
#define BUFFER(type, ...) buffer_of((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static seen_gpu_context *gpu;

static void expect(int truth, const char *text, int line) {
    if (truth)
        return;
    fprintf(stderr, "line %d: %s\nlast error: %s\n", line, text, seen_gpu_error_message());
    exit(1);
}

static seen_gpu_buffer *buffer_of(const void *data, size_t size) {
    seen_gpu_buffer *buffer;
    OK(seen_gpu_create_buffer(gpu, size, &buffer));
    OK(seen_gpu_write_buffer(gpu, buffer, 0, data, size));
    return buffer;
}

static int holds(seen_gpu_buffer *buffer, const void *expected, size_t size) {
    char found[256];
    OK(seen_gpu_read_buffer(gpu, buffer, 0, found, size));
    return memcmp(found, expected, size) == 0;
}

static seen_gpu_pipeline *kernel_named(const char *name) {
    static const char source[] =
        "struct Shift { by: Vec2, times: Int32 }\n"
        "@compute(workgroup_size = 32) fun scale(x: Buffer<Float>, k: Float) {\n"
        "    x[global_invocation_id.x] *= k }\n"
        "@compute fun shift(points: Buffer<Vec2>, s: Shift) {\n"
        "    points[global_invocation_id.x] += s.by * Float(s.times) }\n"
        "@compute fun rows(picture: Image<Int32>) {\n"
        "    let at = global_invocation_id\n"
        "    picture[at.x, at.y] = Int32(at.y) }\n"
        "@compute fun talk(n: Int) { print(n)\n assert(n < 5) }\n";
    seen_gpu_pipeline *pipeline;
    OK(seen_gpu_compile(gpu, source, name, &pipeline));
    return pipeline;
}

static void test_contexts(void) {
    EXPECT(strcmp(seen_gpu_error_message(), "") == 0);
    FAILS(seen_gpu_init(NULL), ARGUMENT, "NULL");
    FAILS(seen_gpu_barrier(NULL), ARGUMENT, "the context is NULL");
    FAILS(seen_gpu_configure(gpu, "colour", "red"), ARGUMENT, "no setting 'colour'");
    FAILS(seen_gpu_configure(gpu, "backend", "tpu"), ARGUMENT, "auto, prefer_gpu, gpu, cpu");
    FAILS(seen_gpu_configure(gpu, NULL, "1"), ARGUMENT, "NULL");
    OK(seen_gpu_configure(gpu, "threads", "2"));
    OK(seen_gpu_configure(gpu, "threads", NULL));

    seen_gpu_context *other;
    const char *name;
    OK(seen_gpu_init(&other));
    OK(seen_gpu_configure(other, "backend", "cpu"));
    OK(seen_gpu_configure(other, "min_len", "1"));
    FAILS(seen_gpu_device_name(other, &name), NO_DEVICE, "backend is cpu");
    seen_gpu_destroy(other);
    seen_gpu_destroy(NULL);
    seen_gpu_destroy_buffer(NULL);
    seen_gpu_destroy_pipeline(NULL);
    seen_gpu_fence_destroy(NULL);
}

static void test_buffers(void) {
    seen_gpu_buffer *buffer, *none;
    char bytes[4] = {0};
    OK(seen_gpu_create_buffer(gpu, 6, &buffer));
    OK(seen_gpu_write_buffer(gpu, buffer, 3, "ab", 2));
    OK(seen_gpu_write_buffer(gpu, buffer, 6, NULL, 0));
    OK(seen_gpu_read_buffer(gpu, buffer, 4, bytes, 1));
    EXPECT(strcmp(bytes, "b") == 0);
    FAILS(seen_gpu_write_buffer(gpu, buffer, 5, "xy", 2), ARGUMENT, "end of a buffer of 6");
    FAILS(seen_gpu_read_buffer(gpu, buffer, SIZE_MAX, bytes, 2), ARGUMENT, "past the end");
    FAILS(seen_gpu_read_buffer(gpu, buffer, 0, NULL, 2), ARGUMENT, "the data is NULL");
    FAILS(seen_gpu_read_buffer(gpu, NULL, 0, bytes, 2), ARGUMENT, "the buffer is NULL");
    FAILS(seen_gpu_read_buffer(gpu, (void *)gpu, 0, bytes, 2), ARGUMENT, "another kind");
    HOLDS(buffer, char, 0, 0, 0, 'a', 'b', 0);
    none = buffer;
    FAILS(seen_gpu_create_buffer(gpu, SIZE_MAX, &none), HOST_MEMORY, "out of host memory");
    EXPECT(!none);
    FAILS(seen_gpu_create_buffer(gpu, 1, NULL), ARGUMENT, "NULL");
    OK(seen_gpu_create_buffer(gpu, 0, &none));
    seen_gpu_destroy_buffer(none);
    seen_gpu_destroy_buffer(buffer);
}

static void test_compiling(void) {
    const char *two = "@compute fun f() {}\n@compute fun g() {}";
    seen_gpu_pipeline *pipeline = kernel_named("scale");
    uint32_t size[3];
    OK(seen_gpu_workgroup_size(gpu, pipeline, size));
    EXPECT(size[0] == 32 && size[1] == 1 && size[2] == 1);
    FAILS(seen_gpu_workgroup_size(gpu, NULL, size), ARGUMENT, "the pipeline is NULL");
    FAILS(seen_gpu_dispatch(gpu, pipeline, 1, 1, 1, NULL, 0, NULL, 0), ARGUMENT, "seen_gpu_launch");
    seen_gpu_destroy_pipeline(pipeline);
    FAILS(seen_gpu_compile(gpu, "\n@compute fun f() { y }", NULL, &pipeline), COMPILE, ":2:20:");
    EXPECT(!pipeline);
    FAILS(seen_gpu_compile(gpu, two, NULL, &pipeline), ARGUMENT, "named; the source has f, g");
    FAILS(seen_gpu_compile(gpu, two, "h", &pipeline), ARGUMENT, "no kernel 'h'");
    FAILS(seen_gpu_compile(gpu, NULL, NULL, &pipeline), ARGUMENT, "NULL");
    OK(seen_gpu_compile(gpu, "@compute fun f() {}", NULL, &pipeline));
    OK(seen_gpu_launch(gpu, pipeline, 1, 1, 1, NULL, 0));
    seen_gpu_destroy_pipeline(pipeline);
}

static seen_gpu_status launch_two(seen_gpu_pipeline *pipeline, uint32_t count,
                                  seen_gpu_argument first, seen_gpu_argument second) {
    return seen_gpu_launch(gpu, pipeline, count, 1, 1, (seen_gpu_argument[]){first, second}, 2);
}

static void test_numbers(void) {
    typedef seen_gpu_argument arg;
    seen_gpu_pipeline *scale = kernel_named("scale");
    seen_gpu_buffer *x = BUFFER(float, 1, 2, 3, 4), *wide = BUFFER(double, 1, 3);
    float ten = 10;
    double tenth = 0.1;
    arg all = {.buffer = x}, k = VALUE(ten), doubles = {.buffer = wide, .type = SEEN_GPU_FLOAT64};
    OK(launch_two(scale, 3, all, k));
    OK(launch_two(scale, 2, (arg){.buffer = x, .offset = 4, .size = 8}, k));
    seen_gpu_context *other; // which does not insist on a device that may lack doubles
    OK(seen_gpu_init(&other));
    arg wide_arguments[] = {doubles, {.value = &tenth, .size = 8, .type = SEEN_GPU_FLOAT64}};
    OK(seen_gpu_launch(other, scale, 2, 1, 1, wide_arguments, 2));
    seen_gpu_destroy(other);
    HOLDS(wide, double, 0.1, 3 * 0.1);

    FAILS(seen_gpu_launch(gpu, scale, 1, 1, 1, &all, 1), ARGUMENT, "takes 2 arguments (x, k)");
    FAILS(seen_gpu_launch(gpu, scale, 1, 1, 1, NULL, 2), ARGUMENT, "NULL");
    FAILS(launch_two(scale, UINT32_MAX, all, k), ARGUMENT, "2^31 - 1");
    FAILS(launch_two(scale, 1, k, k), ARGUMENT, "argument 'x': Buffer<Float> takes a buffer");
    FAILS(launch_two(scale, 1, all, (arg){0}), ARGUMENT, "either a buffer or a value");
    FAILS(launch_two(scale, 1, all, (arg)VALUE(tenth)), ARGUMENT, "takes 4 bytes, not 8");
    FAILS(launch_two(scale, 1, (arg){.buffer = x, .offset = 2}, k), ARGUMENT, "whole elements");
    FAILS(launch_two(scale, 1, (arg){.buffer = x, .offset = 20}, k), ARGUMENT, "past the end");
    FAILS(launch_two(scale, 1, (arg){.buffer = x, .type = 12}, k), ARGUMENT, "12 is not");
    FAILS(launch_two(scale, 1, (arg){.buffer = x, .type = SEEN_GPU_INT32}, k), ARGUMENT, "int32");
    HOLDS(x, float, 10, 200, 300, 4);
    seen_gpu_destroy_pipeline(scale);
    seen_gpu_destroy_buffer(x);
    seen_gpu_destroy_buffer(wide);
}

static void test_structs_and_images(void) {
    seen_gpu_pipeline *shift = kernel_named("shift"), *rows = kernel_named("rows");
    seen_gpu_buffer *points = BUFFER(float, 1, 2, 3, 4),
                    *pixels = BUFFER(int32_t, 9, 9, 9, 9, 9, 9);
    struct {
        float by[2];
        int32_t times;
    } s = {{1, -1}, 10};
    OK(launch_two(shift, 2, (seen_gpu_argument){.buffer = points}, (seen_gpu_argument)VALUE(s)));
    HOLDS(points, float, 11, -8, 13, -6);
    seen_gpu_argument picture = {.buffer = pixels, .width = 2};
    OK(seen_gpu_launch(gpu, rows, 2, 3, 1, &picture, 1));
    HOLDS(pixels, int32_t, 0, 0, 1, 1, 2, 2);
    picture.width = 4;
    FAILS(seen_gpu_launch(gpu, rows, 2, 3, 1, &picture, 1), ARGUMENT,
          "6 pixels are not whole rows");
    picture.width = 0;
    FAILS(seen_gpu_launch(gpu, rows, 2, 3, 1, &picture, 1), ARGUMENT, "needs a width");
    seen_gpu_destroy_pipeline(shift);
    seen_gpu_destroy_pipeline(rows);
    seen_gpu_destroy_buffer(points);
    seen_gpu_destroy_buffer(pixels);
}

typedef char heard[3][256]; // the latest of each kind

static void listen(void *user_data, seen_gpu_notice kind, const char *text) {
    snprintf((*(heard *)user_data)[kind], sizeof(heard) / 3, "%s", text);
    FAILS(seen_gpu_configure(gpu, "listening", "1"), ARGUMENT, "no setting");
}

static void test_notices(void) {
    seen_gpu_pipeline *talk = kernel_named("talk"), *scale = kernel_named("scale");
    seen_gpu_buffer *x = BUFFER(float, 1);
    heard notices = {""};
    int32_t small = 4, large = 7;
    float two = 2;
    OK(seen_gpu_launch(gpu, talk, 1, 1, 1, &(seen_gpu_argument)VALUE(small), 1)); // to stdout
    OK(seen_gpu_set_listener(gpu, listen, &notices));
    FAILS(seen_gpu_launch(gpu, talk, 1, 1, 1, &(seen_gpu_argument)VALUE(large), 1), CHECK,
          "assertion failed");
    EXPECT(strcmp(notices[SEEN_GPU_NOTICE_OUTPUT], "7\n") == 0);
    OK(launch_two(scale, 2, (seen_gpu_argument){.buffer = x}, (seen_gpu_argument)VALUE(two)));
    HOLDS(x, float, 2);
    EXPECT(strstr(notices[SEEN_GPU_NOTICE_WARNING], "index 1 is out of range") != NULL);
    OK(seen_gpu_set_listener(gpu, NULL, NULL));
    seen_gpu_destroy_pipeline(talk);
    seen_gpu_destroy_pipeline(scale);
    seen_gpu_destroy_buffer(x);
}

// The caller's rounding mode is neither used nor changed.
static void *scale_on_a_thread(void *scale) {
    seen_gpu_buffer *x = BUFFER(float, 1);
    float two = 2, third = 1.0F / 3;
    for (int i = 0; i < 20; i++)
        OK(launch_two(scale, 1, (seen_gpu_argument){.buffer = x}, (seen_gpu_argument)VALUE(two)));
    HOLDS(x, float, 1 << 20);
    OK(seen_gpu_write_buffer(gpu, x, 0, &(float){3}, sizeof(float)));
    fesetround(FE_UPWARD);
    OK(launch_two(scale, 1, (seen_gpu_argument){.buffer = x}, (seen_gpu_argument)VALUE(third)));
    HOLDS(x, float, 1);
    EXPECT(fegetround() == FE_UPWARD && !*seen_gpu_error_message());
    seen_gpu_destroy_buffer(x);
    return NULL;
}

static void test_threads(void) {
    seen_gpu_pipeline *scale = kernel_named("scale");
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        EXPECT(pthread_create(&threads[i], NULL, scale_on_a_thread, scale) == 0);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    seen_gpu_destroy_pipeline(scale);
}

enum { COUNTERS = 1 << 16, COUNTING_THREADS = 4, COUNTS = 10 };

typedef struct {
    seen_gpu_pipeline *count;
    seen_gpu_buffer *common;
} counting;

static void *count_on_a_thread(void *context) {
    const counting *c = context;
    seen_gpu_buffer *own;
    OK(seen_gpu_create_buffer(gpu, COUNTERS * sizeof(int32_t), &own));
    for (int i = 0; i < 2 * COUNTS; i++) {
        seen_gpu_argument counters = {.buffer = i % 2 ? own : c->common};
        OK(seen_gpu_launch(gpu, c->count, COUNTERS, 1, 1, &counters, 1));
    }
    HOLDS(own, int32_t, COUNTS, COUNTS);
    seen_gpu_destroy_buffer(own);
    return NULL;
}

// The launches are long enough to run side by side, unless they have the same buffer.
static void test_threads_with_a_common_buffer(void) {
    static int32_t found[COUNTERS];
    counting c;
    OK(seen_gpu_compile(gpu,
                        "@compute fun count(x: Buffer<Int32>) { x[global_invocation_id.x] += 1 }",
                        "count", &c.count));
    OK(seen_gpu_create_buffer(gpu, sizeof found, &c.common));
    pthread_t threads[COUNTING_THREADS];
    for (int i = 0; i < COUNTING_THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, count_on_a_thread, &c) == 0);
    for (int i = 0; i < COUNTING_THREADS; i++)
        pthread_join(threads[i], NULL);
    OK(seen_gpu_read_buffer(gpu, c.common, 0, found, sizeof found));
    for (int i = 0; i < COUNTERS; i++)
        EXPECT(found[i] == COUNTING_THREADS * COUNTS);
    seen_gpu_destroy_buffer(c.common);
    seen_gpu_destroy_pipeline(c.count);
}

static uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static void test_fences(void) {
    enum { PAUSE = 20000000, SLACK = 1000000 }; // the two clocks may drift apart a little
    seen_gpu_fence *first, *second;
    uint64_t before = now(), start, end, again;
    OK(seen_gpu_barrier(gpu));
    OK(seen_gpu_fence_create(gpu, &first));
    OK(seen_gpu_fence_wait(gpu, first, SEEN_GPU_FOREVER));
    nanosleep(&(struct timespec){0, PAUSE}, NULL);
    OK(seen_gpu_fence_create(gpu, &second));
    OK(seen_gpu_timestamp(gpu, second, &end));
    OK(seen_gpu_timestamp(gpu, first, &start));
    OK(seen_gpu_timestamp(gpu, first, &again));
    OK(seen_gpu_fence_wait(gpu, second, 0));
    EXPECT(before <= start + SLACK && start + PAUSE <= end + SLACK && end <= now() + SLACK);
    EXPECT(again == start);
    FAILS(seen_gpu_fence_create(gpu, NULL), ARGUMENT, "NULL");
    FAILS(seen_gpu_fence_wait(gpu, NULL, 0), ARGUMENT, "the fence is NULL");
    FAILS(seen_gpu_timestamp(gpu, first, NULL), ARGUMENT, "NULL");
    seen_gpu_fence_destroy(first);
    seen_gpu_fence_destroy(second);
}

static void test_stages_are_not_kernels(void) {
    const char *source = "@vertex fun place(p: Vec4) -> Vec4 { p }\n@compute(7) fun step() {}";
    seen_gpu_pipeline *pipeline;
    uint32_t size[3];
    FAILS(seen_gpu_compile(gpu, source, "place", &pipeline), ARGUMENT, "the source has step");
    OK(seen_gpu_compile(gpu, source, NULL, &pipeline));
    OK(seen_gpu_workgroup_size(gpu, pipeline, size));
    EXPECT(size[0] == 7);
    seen_gpu_destroy_pipeline(pipeline);
}

static void test_no_device(void) {
    const char *name;
    seen_gpu_pipeline *pipeline;
    FAILS(seen_gpu_device_name(gpu, &name), NO_DEVICE, "needs a Vulkan device");
    FAILS(seen_gpu_device_memory(gpu, NULL, NULL), NO_DEVICE, "needs a Vulkan device");
    FAILS(seen_gpu_create_pipeline(gpu, "", 0, &pipeline), NO_DEVICE, "needs a Vulkan device");

    float k = 2;
    seen_gpu_argument arguments[] = {{.buffer = BUFFER(float, 1)}, {.value = &k, .size = sizeof k}};
    pipeline = kernel_named("scale");
    OK(seen_gpu_configure(gpu, "backend", "gpu"));
    FAILS(seen_gpu_launch(gpu, pipeline, 1, 1, 1, arguments, 2), NO_DEVICE, "backend is gpu");
    OK(seen_gpu_configure(gpu, "backend", NULL));
    seen_gpu_destroy_buffer(arguments[0].buffer);
    seen_gpu_destroy_pipeline(pipeline);
}

// With a device

static seen_gpu_pipeline *load(const char *path) {
    static char unaligned[1 << 16];
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    size_t size = fread(unaligned + 1, 1, sizeof unaligned - 1, file);
    fclose(file);
    seen_gpu_pipeline *pipeline;
    FAILS(seen_gpu_create_pipeline(gpu, unaligned + 1, size - 8, &pipeline), COMPILE, "damaged");
    FAILS(seen_gpu_create_pipeline(gpu, NULL, size, &pipeline), ARGUMENT, "NULL");
    OK(seen_gpu_create_pipeline(gpu, unaligned + 1, size, &pipeline));
    return pipeline;
}

static void test_dispatching(seen_gpu_pipeline *axpy) {
    seen_gpu_buffer *xy[] = {BUFFER(float, 1, 2, 3), BUFFER(float, 0, 0, 0)};
    float a = 10;
    uint64_t total, before, after;
    OK(seen_gpu_device_memory(gpu, &total, &before));
    OK(seen_gpu_dispatch(gpu, axpy, 1, 1, 1, xy, 2, &a, sizeof a));
    OK(seen_gpu_device_memory(gpu, NULL, &after));
    EXPECT(total >= 1 << 27 && after == before + 24);
    OK(seen_gpu_write_buffer(gpu, xy[1], 4, &(float){5}, sizeof(float))); // on the device
    OK(seen_gpu_write_buffer(gpu, xy[0], 0, (float[]){3, 2, 1}, 3 * sizeof(float)));
    OK(seen_gpu_barrier(gpu));
    OK(seen_gpu_dispatch(gpu, axpy, 1, 1, 1, xy, 2, &a, sizeof a));
    OK(seen_gpu_dispatch(gpu, axpy, 1, 0, 1, xy, 2, &a, sizeof a));
    OK(seen_gpu_write_buffer(gpu, xy[1], 3, "\xc2", 1)); // the sign of 40
    HOLDS(xy[1], float, -40, 25, 40);
    seen_gpu_argument typed[] = {{.buffer = xy[0]}, {.buffer = xy[1], .offset = 4}, VALUE(a)};
    OK(seen_gpu_launch(gpu, axpy, 2, 1, 1, typed, 3));

    FAILS(seen_gpu_dispatch(gpu, axpy, 1, 1, 1, xy, 1, &a, 4), ARGUMENT, "takes 2 buffers, not 1");
    FAILS(seen_gpu_dispatch(gpu, axpy, 1, 1, 1, NULL, 2, &a, 4), ARGUMENT, "NULL");
    FAILS(seen_gpu_dispatch(gpu, axpy, 1, 1, 1, xy, 2, NULL, 4), ARGUMENT, "NULL");
    FAILS(seen_gpu_dispatch(gpu, axpy, 1, 1, 1, xy, 2, &a, 2), ARGUMENT, "takes 4 bytes of push");
    FAILS(seen_gpu_dispatch(gpu, axpy, UINT32_MAX, 1, 1, xy, 2, &a, 4), ARGUMENT, "past the limit");
    FAILS(seen_gpu_dispatch(gpu, axpy, 1, 1, 1 << 24, xy, 2, &a, 4), OTHER, "workgroups along z");
    seen_gpu_destroy_buffer(xy[0]);
    HOLDS(xy[1], float, -40, 55, 60);
    seen_gpu_destroy_buffer(xy[1]);
}

// The work doubles until the host can ask before it is done.
static void test_timeout(seen_gpu_pipeline *axpy) {
    enum { GROUPS = 1 << 14 };
    seen_gpu_buffer *x;
    seen_gpu_status status = SEEN_GPU_OK;
    OK(seen_gpu_create_buffer(gpu, sizeof(float) * 64 * GROUPS, &x));
    for (int times = 1; status == SEEN_GPU_OK && times < 4096; times *= 2) {
        for (int i = 0; i < times; i++)
            OK(seen_gpu_dispatch(gpu, axpy, GROUPS, 1, 1, (seen_gpu_buffer *[]){x, x}, 2,
                                 &(float){1}, sizeof(float)));
        seen_gpu_fence *fence;
        OK(seen_gpu_fence_create(gpu, &fence));
        status = seen_gpu_fence_wait(gpu, fence, 0);
        OK(seen_gpu_fence_wait(gpu, fence, SEEN_GPU_FOREVER));
        seen_gpu_fence_destroy(fence);
    }
    EXPECT(status == SEEN_GPU_TIMEOUT);
    seen_gpu_destroy_buffer(x);
}

static void test_failing_device(seen_gpu_pipeline *axpy) {
    seen_gpu_buffer *xy[] = {BUFFER(float, 1), BUFFER(float, 2)};
    seen_gpu_fence *fence;
    heard notices = {""};
    float a = 1;
    OK(seen_gpu_configure(gpu, "backend", "prefer_gpu"));
    OK(seen_gpu_set_listener(gpu, listen, &notices));
    OK(seen_gpu_configure(gpu, "fault", "oom:1"));
    FAILS(seen_gpu_dispatch(gpu, axpy, 1, 1, 1, xy, 2, &a, 4), DEVICE_MEMORY, "out of memory");
    OK(seen_gpu_dispatch(gpu, axpy, 1, 1, 1, xy, 2, &a, 4));
    OK(seen_gpu_configure(gpu, "fault", "lost:1"));
    OK(seen_gpu_fence_create(gpu, &fence));
    EXPECT(strstr(notices[SEEN_GPU_NOTICE_ISSUE], "device_lost") != NULL);
    FAILS(seen_gpu_timestamp(gpu, fence, &(uint64_t){0}), DEVICE_LOST, "time of the fence");
    FAILS(seen_gpu_read_buffer(gpu, xy[1], 0, &a, 4), DEVICE_LOST, "foreign shader");
    OK(seen_gpu_write_buffer(gpu, xy[1], 0, &(float){5}, 4));
    OK(seen_gpu_configure(gpu, "backend", "gpu")); // which tries the device again at once
    OK(seen_gpu_dispatch(gpu, axpy, 1, 1, 1, xy, 2, &(float){2}, 4));
    HOLDS(xy[1], float, 7);
    OK(seen_gpu_set_listener(gpu, NULL, NULL));
    seen_gpu_fence_destroy(fence);
    seen_gpu_destroy_buffer(xy[0]);
    seen_gpu_destroy_buffer(xy[1]);
}

static void test_device(const char *path) {
    const char *name;
    OK(seen_gpu_device_name(gpu, &name));
    printf("%s\n", name);
    seen_gpu_pipeline *axpy = load(path);
    test_dispatching(axpy);
    test_timeout(axpy);
    test_failing_device(axpy);
    seen_gpu_destroy_pipeline(axpy);
}

int main(int argc, char **argv) {
    OK(seen_gpu_init(&gpu));
    printf("%s\n", seen_gpu_version());
    test_contexts();
    test_stages_are_not_kernels();
    if (argc > 1)
        OK(seen_gpu_configure(gpu, "backend", "gpu"));
    test_buffers();
    test_compiling();
    test_numbers();
    test_structs_and_images();
    test_notices();
    test_threads();
    test_threads_with_a_common_buffer();
    test_fences();
    if (argc > 1)
        test_device(argv[1]);
    else
        test_no_device();
    seen_gpu_buffer *outliving = BUFFER(char, 1);
    seen_gpu_destroy(gpu);
    seen_gpu_destroy_buffer(outliving);
    return 0;
}
