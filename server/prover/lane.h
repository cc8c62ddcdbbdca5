/* The prover's end of a lane: a thread that sees one job at a time through. It reads or computes
 * the witness, waits for a turn on a device, and then blinds and verifies while the device goes on
 * to the next. */
#ifndef SERVER_PROVER_LANE_H
#define SERVER_PROVER_LANE_H

#include "server/prover/devices.h"

/* What all lanes share of a circuit, and only read. */
typedef struct {
    wezk_vkey *vkey;
    wezk_calculator *calculator;
    server_fault fault; /* why it could not be loaded, if so */
} lane_circuit;

typedef struct {
    int socket;
    const lane_circuit *circuits;
    device_pool *devices;

    wezk_context *ctx; /* its own, on the CPU */
    wz_thread thread;
    double next_look; /* when to see again whether the job is cancelled */
} prover_lane;

/* The caller has filled in the first group. */
bool lane_start(prover_lane *lane);

/* Wait until the server has closed the socket. */
void lane_join(prover_lane *lane);

#endif
