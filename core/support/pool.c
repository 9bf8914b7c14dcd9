#include "support/pool.h"

#include "support/os.h"
#include "support/settings.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

// Launches come in bursts, and waking a thread takes about as long as this.
static const double SPIN_SECONDS = 50e-6;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_work, is_done;
    int workers;
    atomic_int open_seats; // how many more threads may join the job
    atomic_int busy;
    int next_seat;
    void (*work)(void *, int);
    void *context;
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
        pool.open_seats--;
        pool.busy++;
        int seat = pool.next_seat++;
        pthread_mutex_unlock(&pool.lock);
        pool.work(pool.context, seat);
        pthread_mutex_lock(&pool.lock);
        if (--pool.busy == 0)
            pthread_cond_signal(&pool.is_done);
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
    cores = cores ? cores : sg_available_cores();
    return (int)SG_MIN_OF(wanted ? wanted : cores, SG_MOST_THREADS);
}

void sg_run_in_parallel(int threads, void (*work)(void *context, int thread), void *context) {
    if (threads <= 1) {
        work(context, 0);
        return;
    }
    while (pool.workers < threads - 1 && sg_start_thread(serve, NULL))
        pool.workers++;
    pthread_mutex_lock(&pool.lock);
    pool.work = work;
    pool.context = context;
    pool.next_seat = 1;
    pool.open_seats = threads - 1;
    pthread_mutex_unlock(&pool.lock);
    pthread_cond_broadcast(&pool.has_work);

    work(context, 0);

    pthread_mutex_lock(&pool.lock);
    pool.open_seats = 0;
    pthread_mutex_unlock(&pool.lock);
    wait_until(&pool.busy, true, &pool.is_done);
    pthread_mutex_unlock(&pool.lock);
}
