#include "support/interrupt.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static const atomic_int never;

// Only the main thread starts and stops watching, but the signal may come to any.
static _Atomic(sg_frame *) watched;
static struct sigaction hosts_action;
static atomic_int is_interrupted, presses, handlers_running;

// A host may take one Ctrl-C as a request to wind down, and then needs the result. Two mean stop.
static void on_ctrl_c(int number, siginfo_t *info, void *context) {
    if (hosts_action.sa_flags & SA_SIGINFO)
        hosts_action.sa_sigaction(number, info, context);
    else
        hosts_action.sa_handler(number);
    handlers_running++;
    const sg_frame *frame = watched;
    if (frame && (++presses > 1 || frame->stops_at_ctrl_c(frame)))
        is_interrupted = 1;
    handlers_running--;
}

static _Thread_local enum { UNKNOWN, MAIN, OTHER } this_thread;

static bool is_main_thread(void) {
    if (this_thread == UNKNOWN)
        this_thread = gettid() == getpid() ? MAIN : OTHER;
    return this_thread == MAIN;
}

static bool put_handler_in_front(void) {
    struct sigaction action;
    if (sigaction(SIGINT, NULL, &action) != 0 || action.sa_handler == SIG_DFL ||
        action.sa_handler == SIG_IGN)
        return false;
    if (action.sa_sigaction == on_ctrl_c) // the host saved it while it stood, and put it back
        return true;
    hosts_action = action;
    action.sa_flags |= SA_SIGINFO;
    action.sa_sigaction = on_ctrl_c;
    return sigaction(SIGINT, &action, NULL) == 0;
}

// The host's handler may have put another in its place, as Lua's does.
static void take_handler_away(void) {
    struct sigaction action;
    if (sigaction(SIGINT, NULL, &action) == 0 && action.sa_sigaction == on_ctrl_c)
        sigaction(SIGINT, &hosts_action, NULL);
}

static void forget_watch(void) {
    if (watched)
        take_handler_away();
    watched = NULL;
    handlers_running = 0;
    this_thread = UNKNOWN;
}

__attribute__((constructor)) static void guard_forks(void) {
    pthread_atfork(NULL, NULL, forget_watch);
}

sg_stop_flag *sg_watch_ctrl_c(sg_frame *frame) {
    if (watched != frame && frame->stops_at_ctrl_c && is_main_thread()) {
        is_interrupted = presses = 0;
        watched = frame;
        if (!put_handler_in_front())
            watched = NULL;
    }
    return watched == frame ? &is_interrupted : &never;
}

void sg_stop_watching(sg_frame *frame) {
    if (atomic_load_explicit(&watched, memory_order_relaxed) != frame)
        return;
    take_handler_away();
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
