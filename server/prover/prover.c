#include "server/prover/prover.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/prover/lane.h"

enum { CONTROL = STDIN_FILENO };

typedef struct {
    cli_session *cli;
    channel_orders orders;
    circuit_files *files;
    lane_circuit *circuits;
    prover_lane *lanes;
    device_pool devices;
    wezk_context *ctx; /* on the CPU, for loading */
} prover;

static bool take_orders(prover *p)
{
    wezk_options options = {.size = sizeof options, .device = WEZK_DEVICE_CPU, .threads = 1};
    channel_orders *orders = &p->orders;
    if (!channel_receive(CONTROL, orders, sizeof *orders)) return false;
    p->files = calloc(orders->circuits, sizeof *p->files);
    p->circuits = calloc(orders->circuits, sizeof *p->circuits);
    p->lanes = calloc(orders->lanes, sizeof *p->lanes);
    if (!p->files || !p->circuits || !p->lanes || wezk_context_create(&p->ctx, &options) != WEZK_OK)
        return !cli_fail(p->cli, "out of memory");

    bool taken = channel_receive(CONTROL, p->files, orders->circuits * sizeof *p->files);
    for (size_t i = 0; i < orders->lanes && taken; i++) {
        p->lanes[i] = (prover_lane){.circuits = p->circuits, .devices = &p->devices};
        taken = channel_receive(CONTROL, &p->lanes[i].socket, sizeof p->lanes[i].socket);
    }
    return taken;
}

/* What a circuit's log() prints may be secret, so the calculator is given nowhere to print it. */
static bool load_circuit(wezk_context *ctx, lane_circuit *circuit, const circuit_files *files)
{
    server_fault *fault = &circuit->fault;
    if (!pinned_check(&files->key, fault)) return false;
    if (wezk_vkey_load(ctx, &circuit->vkey, pinned_source(&files->key)) != WEZK_OK)
        return pinned_blame(&files->key, fault, ctx);
    if (!pinned_exists(&files->wasm)) return true;
    if (!pinned_check(&files->wasm, fault)) return false;
    return wezk_calculator_load(ctx, &circuit->calculator, pinned_source(&files->wasm), NULL) ==
               WEZK_OK ||
           pinned_blame(&files->wasm, fault, ctx);
}

/* wezk_calculator_fits would need the key, which belongs to a device and may not be loaded. */
static bool calculator_fits(lane_circuit *circuit, const circuit_files *files, uint64_t wires)
{
    if (!circuit->calculator || wires == 0) return true;
    wezk_curve made = wezk_calculator_curve(circuit->calculator);
    wezk_curve taken = wezk_vkey_curve(circuit->vkey);
    if (made == taken && wezk_calculator_wires(circuit->calculator) == wires) return true;
    return fault_set(&circuit->fault, FAULT_INTERNAL,
                     "%s makes %zu wires on %s, but %s takes %" PRIu64 " on %s", files->wasm.name,
                     wezk_calculator_wires(circuit->calculator), wezk_curve_name(made),
                     files->key.name, wires, wezk_curve_name(taken));
}

/* The calculators load while the devices load the keys. */
static bool load(prover *p)
{
    for (size_t i = 0; i < p->orders.circuits; i++)
        load_circuit(p->ctx, &p->circuits[i], &p->files[i]);
    if (!devices_await(&p->devices)) return false;
    for (size_t i = 0; i < p->orders.circuits; i++) {
        lane_circuit *circuit = &p->circuits[i];
        if (circuit->fault.code == FAULT_NONE &&
            calculator_fits(circuit, &p->files[i], p->devices.wires[i]))
            continue;
        cli_note(p->cli, "%s", circuit->fault.cause);
        if (!p->orders.is_restart) return false;
    }
    return true;
}

/* If the server has gone, the lanes will find that out. */
static void greet(const prover *p)
{
    bool sent = channel_send(CONTROL, &(channel_greeting){.gpus = p->devices.gpus},
                             sizeof(channel_greeting));
    for (size_t i = 0; i < p->orders.circuits && sent; i++) {
        const wezk_calculator *calculator = p->circuits[i].calculator;
        circuit_sizes sizes = {.wires = p->devices.wires[i],
                               .inputs = calculator ? wezk_calculator_inputs(calculator) : 0};
        sent = channel_send(CONTROL, &sizes, sizeof sizes);
    }
}

static void serve(prover *p)
{
    for (size_t i = 0; i < p->orders.lanes; i++)
        if (!lane_start(&p->lanes[i])) _exit(cli_fail(p->cli, "cannot start a thread"));
    greet(p);
    for (size_t i = 0; i < p->orders.lanes; i++) lane_join(&p->lanes[i]);
}

int prover_run(cli_session *cli)
{
    prover p = {.cli = cli};
    bool loaded = false;
    if (take_orders(&p)) {
        loaded = devices_start(&p.devices, cli, &p.orders, p.files) && load(&p);
        if (loaded) serve(&p);
        devices_stop(&p.devices);
    }
    for (size_t i = 0; p.circuits && i < p.orders.circuits; i++) {
        wezk_calculator_destroy(p.circuits[i].calculator);
        wezk_vkey_destroy(p.circuits[i].vkey);
    }
    wezk_context_destroy(p.ctx);
    free(p.lanes);
    free(p.circuits);
    free(p.files);
    return loaded ? CLI_OK : CLI_FAILED;
}
