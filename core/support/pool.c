#include "support/pool.h"

#include "support/lock.h"
#include "support/os.h"
#include "support/settings.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

// Launches come in bursts, and waking a thread takes about as long as this.
static const double SPIN_SECONDS = 50e-6;

// Several calls may each have one. A worker that is free joins the oldest with an open seat.
typedef struct job {
    struct job *next;
    void (*work)(void *, int);
    void *context;
    int seats, next_seat; // the caller has seat 0
    atomic_int busy_workers;
} job;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_work, is_done;
    int workers;
    job *jobs;             // oldest first
    atomic_int open_seats; // in all of them
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .has_work = PTHREAD_COND_INITIALIZER,
          .is_done = PTHREAD_COND_INITIALIZER};

// Returns with the lock held.
static void wait_until(const atomic_int *counter, bool to_be_zero, pthread_cond_t *signal) {
    for (double start = sg_seconds();
         (*counter == 0) != to_be_zero && sg_seconds() - start < SPIN_SECONDS;)
        sched_yield();
    pthread_mutex_lock(&pool.lock);
    while ((*counter == 0) != to_be_zero)
        pthread_cond_wait(signal, &pool.lock);
}

_Noreturn static void *serve(void *unused) {
    (void)unused;
    for (;;) {
        wait_until(&pool.open_seats, false, &pool.has_work);
        job *joined = pool.jobs;
        while (joined->next_seat == joined->seats)
            joined = joined->next;
        int seat = joined->next_seat++;
        joined->busy_workers++;
        pool.open_seats--;
        pthread_mutex_unlock(&pool.lock);

        joined->work(joined->context, seat);

        pthread_mutex_lock(&pool.lock);
        if (--joined->busy_workers == 0)
            pthread_cond_broadcast(&pool.is_done);
        pthread_mutex_unlock(&pool.lock);
    }
}

static void forget_workers(void) {
    pool.workers = 0;
    pthread_mutex_init(&pool.lock, NULL);
    pthread_cond_init(&pool.has_work, NULL);
    pthread_cond_init(&pool.is_done, NULL);
}

__attribute__((constructor)) static void guard_forks(void) {
    pthread_atfork(NULL, NULL, forget_workers);
}

int sg_cpu_threads(void) {
    static int cores;
    int64_t wanted = sg_setting(SG_SETTING_THREADS);
    if (!cores)
        cores = sg_available_cores();
    return (int)SG_MIN_OF(wanted ? wanted : cores, SG_MOST_THREADS);
}

static job **link_to(const job *wanted) {
    job **link = &pool.jobs;
    while (*link != wanted)
        link = &(*link)->next;
    return link;
}

static void offer(job *offered) {
    pthread_mutex_lock(&pool.lock);
    while (pool.workers < offered->seats - 1 && sg_start_thread(serve, NULL))
        pool.workers++;
    *link_to(NULL) = offered;
    pool.open_seats += offered->seats - offered->next_seat;
    pthread_mutex_unlock(&pool.lock);
    pthread_cond_broadcast(&pool.has_work);
}

static void withdraw(const job *offered) {
    pthread_mutex_lock(&pool.lock);
    *link_to(offered) = offered->next;
    pool.open_seats -= offered->seats - offered->next_seat;
    pthread_mutex_unlock(&pool.lock);
}

void sg_run_in_parallel(int threads, sg_parallel_work *work, void *context) {
    if (threads <= 1) {
        work(context, 0);
        return;
    }
    job own = {.work = work, .context = context, .seats = threads, .next_seat = 1};
    offer(&own);
    work(context, 0);
    withdraw(&own);
    wait_until(&own.busy_workers, true, &pool.is_done);
    pthread_mutex_unlock(&pool.lock);
}

typedef struct {
    int threads;
    sg_parallel_work *work;
    void *context;
} parallel_call;

static void call_in_parallel(void *context) {
    const parallel_call *call = context;
    sg_run_in_parallel(call->threads, call->work, call->context);
}

void sg_run_parked(int threads, sg_parallel_work *work, void *context) {
    sg_park(call_in_parallel, &(parallel_call){threads, work, context});
}
