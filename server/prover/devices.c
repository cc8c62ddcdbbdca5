#include "server/prover/devices.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/os/system.h"
#include "server/prover/shelf.h"

struct device {
    device_pool *pool;
    cli_session cli; /* a copy, for its own adapter and context */
    key_shelf shelf;
    wz_thread thread;
    bool has_thread;
};

/* Nothing is released first, since a failed driver may abort or hang in any call. */
static _Noreturn void abandon(device *d, const char *why)
{
    cli_note(&d->cli, "%s", why);
    _exit(PROVER_LOST_DEVICE);
}

/* ---- A device's thread ---- */

static void load_keys(device *d)
{
    device_pool *pool = d->pool;
    bool failed = false, uses_gpu = false;
    for (size_t i = 0; i < pool->orders->circuits && !failed; i++) {
        server_fault fault;
        wezk_status status = shelf_prepare(&d->shelf, &fault, i);
        if (status == WEZK_ERR_DEVICE) abandon(d, fault.cause);
        if (status != WEZK_OK) {
            cli_note(&d->cli, "%s", fault.cause);
            failed = !pool->orders->is_restart;
            continue;
        }
        uses_gpu |= d->shelf.slots[i].belongs_on_gpu;
        wz_lock(&pool->lock);
        pool->wires[i] = wezk_key_wires(d->shelf.slots[i].key);
        wz_unlock(&pool->lock);
    }
    wz_lock(&pool->lock);
    pool->has_failed |= failed;
    pool->gpus += uses_gpu;
    pool->loading--;
    wz_wake_one(&pool->loaded);
    wz_unlock(&pool->lock);
}

/* NULL once the pool is stopping. */
static device_turn *next_turn(device_pool *pool)
{
    wz_lock(&pool->lock);
    while (!pool->first && !pool->is_stopping) wz_wait(&pool->work, &pool->lock);
    device_turn *turn = pool->first;
    if (turn) pool->first = turn->next;
    if (!pool->first) pool->last_link = &pool->first;
    wz_unlock(&pool->lock);
    return turn;
}

static wezk_status take_turn(device *d, const device_turn *turn)
{
    if (!turn->progress(turn->user, "wait for a device", 1, 1)) return WEZK_ERR_CANCELLED;
    wezk_set_progress(d->cli.ctx, turn->progress, turn->user);
    double start = wz_now();
    wezk_status status =
        shelf_prove(&d->shelf, turn->fault, turn->partial, turn->circuit, turn->witness);
    wezk_set_progress(d->cli.ctx, NULL, NULL);
    if (status == WEZK_ERR_DEVICE) abandon(d, turn->fault->cause);
    if (status == WEZK_OK && cli_flag(&d->cli.args, &cli_verbose))
        cli_note(&d->cli, "%s: %.1f ms on device %u", d->pool->files[turn->circuit].key.name,
                 1e3 * (wz_now() - start), (unsigned)d->cli.options.adapter);
    return status;
}

static void *work(void *argument)
{
    device *d = argument;
    load_keys(d);
    const channel_orders *orders = d->pool->orders;
    double earliest_end = wz_now() + orders->least_life;
    for (device_turn *turn; (turn = next_turn(d->pool));) {
        bool lacks_gpu = d->shelf.has_fallen_back || d->pool->gpus < orders->usual_gpus;
        if (lacks_gpu && wz_now() >= earliest_end)
            abandon(d, "a GPU is out of use, so a new prover will try to open it");
        wezk_status status = take_turn(d, turn);
        wz_lock(&d->pool->lock);
        turn->status = status;
        turn->is_done = true;
        wz_wake_one(&turn->done);
        wz_unlock(&d->pool->lock);
    }
    return NULL;
}

wezk_status devices_prove(device_pool *pool, device_turn *turn)
{
    turn->done = WZ_CONDITION_INIT;
    wz_lock(&pool->lock);
    *pool->last_link = turn;
    pool->last_link = &turn->next;
    wz_wake_one(&pool->work);
    while (!turn->is_done) wz_wait(&turn->done, &pool->lock);
    wz_unlock(&pool->lock);
    return turn->status;
}

/* ---- The pool ---- */

/* How many adapters at the head of the list are like the first. A lesser one, such as the
 * integrated GPU beside a card, would keep each request that it took for many times as long. */
static size_t count_peers(const wezk_options *options)
{
    wezk_context *ctx;
    const wezk_adapter *const *adapters;
    size_t count, peers = 1;
    if (wezk_context_create(&ctx, options) == WEZK_OK &&
        wezk_adapters(ctx, &adapters, &count) == WEZK_OK && count > 1 &&
        (options->device == WEZK_DEVICE_GPU || adapters[0]->kind != WEZK_ADAPTER_SOFTWARE))
        while (peers < count && adapters[peers]->kind == adapters[0]->kind &&
               strcmp(adapters[peers]->backend, adapters[0]->backend) == 0)
            peers++;
    wezk_context_destroy(ctx);
    return peers;
}

static bool start_device(device *d, device_pool *pool)
{
    d->pool = pool;
    if (!cli_context(&d->cli)) return false;
    wezk_set_progress(d->cli.ctx, NULL, NULL);
    /* The command would outlive an abort and go on with the CPU, but a new prover has the GPU. */
    signal(SIGABRT, SIG_DFL);
    d->has_thread = shelf_create(&d->shelf, &d->cli, pool->files, pool->orders->circuits) &&
                    wz_thread_start(&d->thread, work, d);
    if (!d->has_thread) cli_note(&d->cli, "cannot start a thread");
    return d->has_thread;
}

bool devices_start(device_pool *pool, cli_session *cli, const channel_orders *orders,
                   const circuit_files *files)
{
    if (orders->without_gpu) cli->options.device = WEZK_DEVICE_CPU;
    bool just_one = cli->options.device == WEZK_DEVICE_CPU || cli->adapter_named;
    size_t wanted = just_one ? 1 : count_peers(&cli->options);
    *pool = (device_pool){.orders = orders,
                          .files = files,
                          .all = calloc(wanted, sizeof *pool->all),
                          .lock = WZ_MUTEX_INIT,
                          .work = WZ_CONDITION_INIT,
                          .loaded = WZ_CONDITION_INIT,
                          .last_link = &pool->first,
                          .loading = wanted,
                          .wires = calloc(orders->circuits, sizeof *pool->wires)};
    if (!pool->all || !pool->wires) return !cli_fail(cli, "out of memory");
    while (pool->count < wanted) {
        device *d = &pool->all[pool->count];
        d->cli = *cli;
        d->cli.options.adapter += (uint32_t)pool->count++;
        if (!start_device(d, pool)) return false;
    }
    return true;
}

bool devices_await(device_pool *pool)
{
    wz_lock(&pool->lock);
    while (pool->loading > 0) wz_wait(&pool->loaded, &pool->lock);
    wz_unlock(&pool->lock);
    return !pool->has_failed;
}

void devices_stop(device_pool *pool)
{
    wz_lock(&pool->lock);
    pool->is_stopping = true;
    wz_wake_all(&pool->work);
    wz_unlock(&pool->lock);
    for (size_t i = 0; i < pool->count; i++) {
        device *d = &pool->all[i];
        if (d->has_thread) wz_thread_join(d->thread);
        shelf_destroy(&d->shelf);
        wezk_context_destroy(d->cli.ctx);
    }
    free(pool->all);
    free(pool->wires);
}
