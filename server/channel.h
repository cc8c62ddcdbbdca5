/* What the server and its prover say to each other. The prover is a second process of the same
 * program, so structs pass as bytes. They share a control socket, which is the prover's standard
 * input, and one socket for each *lane*, which carries one job at a time.
 *
 *   control   server: channel_orders, a circuit_files for each circuit, an int for each lane
 *             prover: channel_greeting and a circuit_sizes for each circuit, once all is loaded
 *   a lane    server: channel_job and its body; later perhaps a channel_job of kind JOB_CANCEL
 *             prover: channel_result, and after success the public signals
 *
 * The prover ends when its lanes are closed. */
#ifndef SERVER_CHANNEL_H
#define SERVER_CHANNEL_H

#include "server/pinned.h"

typedef struct {
    size_t circuits, lanes;

    /* A prover that has lost a GPU, or has fewer than `usual_gpus`, ends so that another may get it
     * back, but only once it has worked for this many seconds. */
    double least_life;
    unsigned usual_gpus;

    bool without_gpu;
    bool is_restart; /* a circuit that cannot be loaded must then not stop the others */
} channel_orders;

typedef struct {
    pinned_file key, wasm; /* there may be no calculator */
} circuit_files;

typedef struct {
    unsigned gpus; /* that hold keys */
} channel_greeting;

typedef struct {
    uint64_t wires, inputs;
} circuit_sizes;

typedef enum {
    JOB_INPUTS,
    JOB_WITNESS,
    JOB_CANCEL /* for the lane's latest job, which is still answered */
} job_kind;

typedef struct {
    uint64_t kind; /* as wide as the others, so that no padding is sent */
    uint64_t circuit, length;
} channel_job;

typedef struct {
    server_fault fault;
    wezk_proof proof;
} channel_result;

/* The prover's exit status when it has no fault of its own to report but the device's. */
enum { PROVER_LOST_DEVICE = 3 };

/* All of the bytes, or false if the other process has closed the socket. */
bool channel_send(int socket, const void *data, size_t length);
bool channel_receive(int socket, void *data, size_t length);

/* Whether there is something to read, or the socket is closed, within that time. */
bool channel_wait(int socket, int milliseconds);

#endif
