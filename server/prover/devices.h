/* The devices that make proofs' sums: every GPU of the best kind, or else the CPU. Each has a
 * thread, a context and a shelf of keys, and takes the next turn as soon as it is free. */
#ifndef SERVER_PROVER_DEVICES_H
#define SERVER_PROVER_DEVICES_H

#include "base/os/thread.h"
#include "server/channel.h"

/* One witness's turn on a device. The caller fills in the first group. */
typedef struct device_turn {
    size_t circuit;
    const wezk_values *witness;
    wezk_progress_fn progress; /* called on the device's thread, first before any work */
    void *user;
    wezk_partial *partial;
    server_fault *fault;

    wezk_status status;
    bool is_done;
    wz_condition done;
    struct device_turn *next;
} device_turn;

typedef struct device device;

typedef struct {
    const channel_orders *orders;
    const circuit_files *files;
    device *all;
    size_t count;

    wz_mutex lock; /* guards the rest */
    wz_condition work, loaded;
    device_turn *first, **last_link;
    size_t loading;
    uint64_t *wires; /* of each circuit's key; 0 if no device could load it */
    unsigned gpus;
    bool has_failed, is_stopping;
} device_pool;

/* Choose the devices, and have each begin to load the keys. False after saying why not; either way
 * the pool may be stopped. */
bool devices_start(device_pool *pool, cli_session *cli, const channel_orders *orders,
                   const circuit_files *files);

/* Wait for the loading. False if it has failed, and has said why. */
bool devices_await(device_pool *pool);

/* Queue a turn and wait for it. If a device fails, this process ends, for another to open it anew.
 */
wezk_status devices_prove(device_pool *pool, device_turn *turn);

void devices_stop(device_pool *pool);

#endif
