#include "server/prover/lane.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/os/system.h"
#include "server/secrets.h"

/* During a job the server sends nothing but its cancellation. */
static bool is_wanted(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage, (void)done, (void)total;
    prover_lane *lane = user;
    double now = wz_now();
    if (now < lane->next_look) return true;
    if (channel_wait(lane->socket, 0)) return false;
    lane->next_look = now + 0.02;
    return true;
}

/* The server keeps every job, so the simplest answer to having no memory is to end. */
static void *allocate(size_t bytes)
{
    void *block = malloc(bytes ? bytes : 1);
    if (!block) _exit(CLI_FAILED);
    return block;
}

static bool succeeded(const prover_lane *lane, server_fault *fault, wezk_status status)
{
    if (status == WEZK_OK) return true;
    fault_code code = status == WEZK_ERR_FORMAT      ? FAULT_MALFORMED
                      : status == WEZK_ERR_INVALID   ? FAULT_UNSATISFIED
                      : status == WEZK_ERR_CANCELLED ? FAULT_CLIENT_GONE
                                                     : FAULT_INTERNAL;
    return fault_set(fault, code, "%s", wezk_last_error(lane->ctx));
}

static bool get_witness(prover_lane *lane, server_fault *fault, wezk_values *witness,
                        const channel_job *job, const void *body)
{
    const lane_circuit *circuit = &lane->circuits[job->circuit];
    *fault = circuit->fault;
    if (fault->code != FAULT_NONE) return false;
    wezk_source source = wezk_source_memory(body, job->length);
    if (job->kind == JOB_WITNESS)
        return succeeded(
            lane, fault,
            wezk_witness_load(lane->ctx, witness, wezk_vkey_curve(circuit->vkey), source));
    wezk_status status = wezk_witness_from_json(lane->ctx, witness, circuit->calculator, source);
    /* Inputs that drive the circuit past its limits on steps or memory have no witness either. */
    return succeeded(lane, fault, status == WEZK_ERR_ARGUMENT ? WEZK_ERR_INVALID : status);
}

static bool prove(prover_lane *lane, channel_result *result, const channel_job *job,
                  const wezk_values *witness)
{
    const wezk_vkey *vkey = lane->circuits[job->circuit].vkey;
    server_fault *fault = &result->fault;
    wezk_partial *partial = allocate(sizeof *partial);
    wezk_status status = devices_prove(lane->devices, &(device_turn){.circuit = job->circuit,
                                                                     .witness = witness,
                                                                     .progress = is_wanted,
                                                                     .user = lane,
                                                                     .partial = partial,
                                                                     .fault = fault});
    if (status == WEZK_ERR_CANCELLED) fault_set(fault, FAULT_CLIENT_GONE, "the client has gone");
    if (status == WEZK_OK)
        succeeded(lane, fault,
                  wezk_prove_finish(lane->ctx, &result->proof, vkey, partial, 1,
                                    witness->scalars + 1, wezk_vkey_publics(vkey)));
    /* The calculator has accepted these inputs, which leaves our files or our device. */
    if (fault->code == FAULT_UNSATISFIED && job->kind == JOB_INPUTS) fault->code = FAULT_INTERNAL;
    secret_free(partial, sizeof *partial);
    return fault->code == FAULT_NONE;
}

/* False if the server has gone. */
static bool answer(prover_lane *lane, const channel_job *job)
{
    channel_result result = {0};
    wezk_values witness = {0};
    lane->next_look = 0;

    void *body = allocate(job->length);
    bool received = channel_receive(lane->socket, body, job->length);
    bool has_witness = received && get_witness(lane, &result.fault, &witness, job, body);
    secret_free(body, job->length);
    bool proved = has_witness && prove(lane, &result, job, &witness);

    bool sent = received && channel_send(lane->socket, &result, sizeof result);
    if (sent && proved)
        sent = channel_send(lane->socket, witness.scalars + 1,
                            wezk_vkey_publics(lane->circuits[job->circuit].vkey) *
                                sizeof(wezk_scalar));
    wezk_values_destroy(&witness);
    return sent;
}

static void *work(void *argument)
{
    prover_lane *lane = argument;
    for (channel_job job; channel_receive(lane->socket, &job, sizeof job);)
        if (job.kind != JOB_CANCEL && !answer(lane, &job)) break;
    return NULL;
}

bool lane_start(prover_lane *lane)
{
    wezk_options options = {.size = sizeof options, .device = WEZK_DEVICE_CPU, .threads = 1};
    if (wezk_context_create(&lane->ctx, &options) != WEZK_OK) return false;
    wezk_set_progress(lane->ctx, is_wanted, lane);
    return wz_thread_start(&lane->thread, work, lane);
}

void lane_join(prover_lane *lane)
{
    wz_thread_join(lane->thread);
    wezk_context_destroy(lane->ctx);
}
