#include "support/interrupt.h"

#include "support/os.h"

static const atomic_int never;

// Only the main thread starts and stops watching, but the signal may come to any.
static _Atomic(sg_frame *) watched;
static atomic_int is_interrupted, presses, handlers_running;

// A host may take one Ctrl-C as a request to wind down, and then needs the result. Two mean stop.
static void on_ctrl_c(void) {
    handlers_running++;
    const sg_frame *frame = watched;
    if (frame && (++presses > 1 || frame->stops_at_ctrl_c(frame)))
        is_interrupted = 1;
    handlers_running--;
}

static _Thread_local enum { UNKNOWN, MAIN, OTHER } this_thread;

static bool is_main_thread(void) {
    if (this_thread == UNKNOWN)
        this_thread = sg_is_main_thread() ? MAIN : OTHER;
    return this_thread == MAIN;
}

static void forget_watch(void) {
    if (watched)
        sg_stop_overhearing_ctrl_c();
    watched = NULL;
    handlers_running = 0;
    this_thread = UNKNOWN;
}

__attribute__((constructor)) static void guard_forks(void) {
    sg_call_around_forks(NULL, NULL, forget_watch);
}

sg_stop_flag *sg_watch_ctrl_c(sg_frame *frame) {
    if (watched != frame && frame->stops_at_ctrl_c && is_main_thread()) {
        is_interrupted = presses = 0;
        watched = frame;
        if (!sg_start_overhearing_ctrl_c(on_ctrl_c))
            watched = NULL;
    }
    return watched == frame ? &is_interrupted : &never;
}

void sg_stop_watching(sg_frame *frame) {
    if (atomic_load_explicit(&watched, memory_order_relaxed) != frame)
        return;
    sg_stop_overhearing_ctrl_c();
    watched = NULL;
    while (handlers_running)
        continue;
}

void sg_will_take_long(void) {
    sg_will_block();
    if (sg_current_frame())
        sg_watch_ctrl_c(sg_current_frame());
}

sg_stop_flag *sg_stop_flag_in_force(void) {
    const sg_frame *frame = sg_current_frame();
    return frame && watched == frame && !frame->interrupts_held ? &is_interrupted : &never;
}

void sg_raise_interrupted(void) {
    sg_raise(SG_INTERRUPT_ERROR, "interrupted");
}

void sg_raise_if_interrupted(void) {
    if (sg_is_set(sg_stop_flag_in_force()))
        sg_raise_interrupted();
}

void sg_without_interrupts(void (*body)(void *), void *context) {
    sg_current_frame()->interrupts_held++;
    bool succeeded = sg_try(body, context);
    sg_current_frame()->interrupts_held--;
    if (!succeeded)
        sg_raise_again();
}
