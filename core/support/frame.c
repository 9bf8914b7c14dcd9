#include "support/frame.h"

#include "support/interrupt.h"
#include "support/lock.h"
#include "support/poison.h"
#include "support/recycler.h"

#include <stdlib.h>
#include <string.h>

struct sg_cleanup {
    struct sg_cleanup *next;
    void (*run)(void *);
    void *data;
};

sg_frame *sg_running_frame;
static sg_recycler freed_objects;
static uint64_t calls;

void *sg_retain(void *object) {
    atomic_fetch_add_explicit(&((sg_object *)object)->references, 1, memory_order_relaxed);
    return object;
}

// No other thread can reach an object through its last reference, so that needs no atomic step.
static bool drop_was_last(sg_object *object) {
    unsigned references = atomic_load_explicit(&object->references, memory_order_acquire);
    SG_ASSERT(references > 0);
    if (references > 1)
        return atomic_fetch_sub(&object->references, 1) == 1;
    atomic_store_explicit(&object->references, 0, memory_order_relaxed);
    return true;
}

void sg_release(void *pointer) {
    sg_object *object = pointer;
    if (!object || !drop_was_last(object))
        return;
    if (object->class->destroy)
        object->class->destroy(object);
    if (!sg_recycle(&freed_objects, object, object->block_size))
        free(object);
}

static inline bool add_cleanup(sg_frame *frame, struct sg_cleanup **list, void (*run)(void *),
                               void *data) {
    struct sg_cleanup *cleanup = sg_arena_take(&frame->arena, sizeof *cleanup);
    if (!cleanup)
        return false;
    *cleanup = (struct sg_cleanup){*list, run, data};
    *list = cleanup;
    return true;
}

static void run_cleanups(struct sg_cleanup **list) {
    for (; *list; *list = (*list)->next)
        (*list)->run((*list)->data);
}

// If it knew the size, GCC would expand the memset() to `rep stos`, which is slower.
void sg_frame_open(sg_frame *frame) {
    static const volatile size_t size = offsetof(sg_frame, first_memory);
    memset(frame, 0, size);
    frame->arena.next = frame->first_memory;
    frame->arena.end = frame->first_memory + sizeof frame->first_memory;
}

bool sg_frame_hold(sg_frame *frame, void *object) {
    return add_cleanup(frame, &frame->held, sg_drop, object) && sg_retain(object);
}

static void leave_to_host(void *object) {
    (void)object;
}

bool sg_frame_borrow(sg_frame *frame, void *object) {
    return add_cleanup(frame, &frame->held, leave_to_host, object);
}

void *sg_frame_hand_over(sg_frame *frame, void *object) {
    struct sg_cleanup *latest = frame->held;
    if (!latest || latest->data != object || latest->run != sg_drop)
        return sg_retain(object);
    frame->held = latest->next;
    return object;
}

void sg_let_host_go_on(sg_frame *frame) {
    void (*before_blocking)(sg_frame *) = frame->before_blocking;
    frame->before_blocking = NULL;
    if (before_blocking)
        before_blocking(frame);
}

bool sg_frame_run(sg_frame *frame, void (*body)(void *), void *context) {
    if (!sg_lock(frame)) {
        sg_stop_watching(frame);
        return false;
    }
    frame->number = ++calls;
    sg_running_frame = frame;
    bool succeeded = sg_try(body, context);
    SG_ASSERT(sg_running_frame == frame && !frame->parking_held && !frame->inner_scratch);
    sg_stop_watching(frame);
    run_cleanups(&frame->cleanups);
    sg_running_frame = NULL;
    sg_unlock(frame);
    return succeeded;
}

void sg_frame_close(sg_frame *frame) {
    run_cleanups(&frame->held);
    if (frame->arena.blocks)
        sg_arena_free(&frame->arena);
    SG_UNPOISON(frame->first_memory, sizeof frame->first_memory);
}

void sg_set_current_frame(sg_frame *frame) {
    sg_running_frame = frame;
}

bool sg_frame_has_object(const sg_frame *frame, bool (*test)(sg_object *)) {
    for (const struct sg_cleanup *held = frame->held; held; held = held->next)
        if (test(held->data))
            return true;
    for (const struct sg_cleanup *cleanup = frame->cleanups; cleanup; cleanup = cleanup->next)
        if (cleanup->run == sg_release && cleanup->data && test(cleanup->data))
            return true;
    return false;
}

sg_arena *sg_scratch(void) {
    return sg_running_frame->inner_scratch ? sg_running_frame->inner_scratch
                                           : &sg_running_frame->arena;
}

void sg_with_own_scratch(void (*body)(void *), void *context) {
    sg_arena own = {0}, *outer = sg_running_frame->inner_scratch;
    sg_running_frame->inner_scratch = &own;
    bool succeeded = sg_try(body, context);
    sg_running_frame->inner_scratch = outer;
    sg_arena_free(&own);
    if (!succeeded)
        sg_raise_again();
}

typedef struct {
    void (*body)(void *);
    void *context;
} task;

static void run_and_clean_up(void *context) {
    const task *t = context;
    const struct sg_cleanup *outer = sg_running_frame->cleanups;
    bool succeeded = sg_try(t->body, t->context);
    for (struct sg_cleanup *cleanup; (cleanup = sg_running_frame->cleanups) != outer;) {
        sg_running_frame->cleanups = cleanup->next;
        cleanup->run(cleanup->data);
    }
    if (!succeeded)
        sg_raise_again();
}

void sg_with_own_lifetime(void (*body)(void *), void *context) {
    sg_with_own_scratch(run_and_clean_up, &(task){body, context});
}

void sg_defer(void (*cleanup)(void *), void *data) {
    if (add_cleanup(sg_running_frame, &sg_running_frame->cleanups, cleanup, data))
        return;
    cleanup(data);
    sg_raise(SG_MEMORY_ERROR, "out of host memory");
}

void *sg_hold(void *object) {
    sg_defer(sg_release, sg_retain(object));
    return object;
}

void sg_renumber_call(void) {
    sg_running_frame->number = ++calls;
}

void sg_will_block(void) {
    if (sg_running_frame)
        sg_let_host_go_on(sg_running_frame);
}

void sg_notify(sg_notice_kind kind, const char *text) {
    for (sg_notice *seen = sg_running_frame->notices; seen && kind == SG_WARNING; seen = seen->next)
        if (seen->kind == kind && strcmp(seen->text, text) == 0)
            return;
    size_t size = strlen(text) + 1;
    sg_notice *notice = sg_alloc(&sg_running_frame->arena, 1, sizeof *notice + size);
    notice->kind = kind;
    memcpy(notice->text, text, size);
    if (sg_running_frame->last_notice)
        sg_running_frame->last_notice->next = notice;
    else
        sg_running_frame->notices = notice;
    sg_running_frame->last_notice = notice;
}

void *sg_object_new(const sg_class *class, size_t size) {
    size_t block_size = sg_round_up(size, SG_GRAIN);
    void *freed = sg_reuse(&freed_objects, block_size);
    sg_object *object = freed ? memset(freed, 0, size) : calloc(1, block_size);
    if (!object)
        sg_raise(SG_MEMORY_ERROR, "out of host memory");
    SG_POISON((char *)object + size, block_size - size);
    object->class = class;
    object->block_size = block_size;
    atomic_init(&object->references, 1);
    sg_defer(sg_release, object);
    return object;
}
