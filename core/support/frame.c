#include "support/frame.h"

#include "support/interrupt.h"
#include "support/os.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct sg_cleanup {
    struct sg_cleanup *next;
    void (*run)(void *);
    void *data;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sg_frame *current;
static _Atomic(sg_object *) late_objects;

static void acquire(void) {
    pthread_mutex_lock(&lock);
}

static void release_late_objects(void) {
    sg_object *object = atomic_exchange(&late_objects, NULL);
    while (object) {
        sg_object *next = object->next_late;
        unsigned drops = atomic_exchange(&object->late_drops, 0);
        atomic_fetch_sub(&object->references, drops - 1);
        sg_release(object);
        object = next;
    }
}

static void unlock(void) {
    if (atomic_load_explicit(&late_objects, memory_order_relaxed))
        release_late_objects();
    pthread_mutex_unlock(&lock);
}

// A forked child gets the core between two calls.
__attribute__((constructor)) static void guard_forks(void) {
    pthread_atfork(acquire, unlock, unlock);
}

void *sg_retain(void *object) {
    atomic_fetch_add_explicit(&((sg_object *)object)->references, 1, memory_order_relaxed);
    return object;
}

void sg_release(void *pointer) {
    sg_object *object = pointer;
    if (!object || atomic_fetch_sub(&object->references, 1) != 1)
        return;
    if (object->class->destroy)
        object->class->destroy(object);
    free(object);
}

void sg_drop(void *pointer) {
    sg_object *object = pointer;
    if (pthread_mutex_trylock(&lock) == 0) {
        sg_release(object);
        unlock();
    } else if (atomic_fetch_add(&object->late_drops, 1) == 0) {
        sg_object *first = atomic_load(&late_objects);
        do
            object->next_late = first;
        while (!atomic_compare_exchange_weak(&late_objects, &first, object));
    }
}

static bool add_cleanup(sg_frame *frame, struct sg_cleanup **list, void (*run)(void *),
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

void sg_frame_open(sg_frame *frame) {
    memset(frame, 0, offsetof(sg_frame, first_memory));
    frame->arena.next = frame->first_memory;
    frame->arena.end = frame->first_memory + sizeof frame->first_memory;
}

bool sg_frame_hold(sg_frame *frame, void *object) {
    return add_cleanup(frame, &frame->held, sg_drop, object) && sg_retain(object);
}

static void let_host_go_on(sg_frame *frame) {
    void (*before_blocking)(sg_frame *) = frame->before_blocking;
    frame->before_blocking = NULL;
    if (before_blocking)
        before_blocking(frame);
}

static void wait_for_lock(void *frame) {
    let_host_go_on(frame);
    for (;;) {
        struct timespec until = sg_end_of_wait_slice();
        if (pthread_mutex_timedlock(&lock, &until) == 0)
            return;
        if (sg_is_set(sg_watch_ctrl_c(frame)))
            sg_raise_interrupted();
    }
}

bool sg_frame_run(sg_frame *frame, void (*body)(void *), void *context) {
    if (pthread_mutex_trylock(&lock) != 0 && !sg_try(wait_for_lock, frame)) {
        sg_stop_watching(frame);
        return false;
    }
    current = frame;
    bool succeeded = sg_try(body, context);
    sg_stop_watching(frame);
    run_cleanups(&frame->cleanups);
    current = NULL;
    unlock();
    return succeeded;
}

void sg_frame_close(sg_frame *frame) {
    run_cleanups(&frame->held);
    sg_arena_free(&frame->arena);
}

sg_frame *sg_current_frame(void) {
    return current;
}

sg_arena *sg_scratch(void) {
    return current->inner_scratch ? current->inner_scratch : &current->arena;
}

void sg_with_own_scratch(void (*body)(void *), void *context) {
    sg_arena own = {0}, *outer = current->inner_scratch;
    current->inner_scratch = &own;
    bool succeeded = sg_try(body, context);
    current->inner_scratch = outer;
    sg_arena_free(&own);
    if (!succeeded)
        sg_raise_again();
}

void sg_defer(void (*cleanup)(void *), void *data) {
    if (add_cleanup(current, &current->cleanups, cleanup, data))
        return;
    cleanup(data);
    sg_raise(SG_MEMORY_ERROR, "out of host memory");
}

void sg_will_block(void) {
    if (current)
        let_host_go_on(current);
}

void sg_notify(sg_notice_kind kind, const char *text) {
    for (sg_notice *seen = current->notices; seen && kind == SG_WARNING; seen = seen->next)
        if (seen->kind == kind && strcmp(seen->text, text) == 0)
            return;
    size_t size = strlen(text) + 1;
    sg_notice *notice = sg_alloc(&current->arena, 1, sizeof *notice + size);
    notice->kind = kind;
    memcpy(notice->text, text, size);
    *(current->last_notice ? &current->last_notice->next : &current->notices) = notice;
    current->last_notice = notice;
}

void *sg_object_new(const sg_class *class, size_t size) {
    sg_object *object = calloc(1, size);
    if (!object)
        sg_raise(SG_MEMORY_ERROR, "out of host memory");
    object->class = class;
    atomic_init(&object->references, 1);
    sg_defer(sg_release, object);
    return object;
}
