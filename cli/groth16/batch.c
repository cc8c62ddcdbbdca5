/* Proving a batch. Each of several lanes takes a witness and sees it through: it reads or computes
 * it, waits for its turn with the key, and then blinds, verifies and writes while the next lane has
 * the key. */
#include "cli/groth16/batch.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/system.h"
#include "base/os/thread.h"

/* Lanes beyond those that hold a witness: enough to keep a GPU busy when the host's part of a
 * proof, with its two waits for the disk, takes ten times as long as the GPU's. One that waits
 * costs nothing. */
enum { FINISHING_LANES = 9 };

/* The most that the witnesses in hand may take together, if that leaves more than the fewest. */
enum { MOST_WITNESS_BYTES = 1 << 30 };

typedef struct {
    const cli_prover *prover;
    const wezk_vkey *vkey;
    size_t wires;
    wz_mutex turn; /* held to use the session's context, the key or the circuit */
    atomic_bool stopped;

    wz_mutex lock; /* guards the rest */
    wz_condition room;
    batch_queue queue;
    bool drained;
    unsigned in_hand, most_in_hand;
    uint64_t settled;
    batch_tally *tally;
    double first_proved; /* when */
} batch;

typedef struct {
    batch *batch;
    wz_thread thread;
    wezk_context *ctx; /* its own, on the CPU */
    batch_files files;
    bool in_hand;
    wezk_values witness;
    wezk_scalar *publics; /* kept when the witness is put down */
    size_t public_count;
} lane;

/* ---- Taking turns ---- */

static bool pick_up(lane *l)
{
    batch *b = l->batch;
    char name[BATCH_NAME_SIZE];
    wz_lock(&b->lock);
    while (b->in_hand == b->most_in_hand) wz_wait(&b->room, &b->lock);
    b->drained = b->drained || b->stopped || !b->queue.take(b->queue.user, name);
    l->in_hand = !b->drained;
    b->in_hand += l->in_hand;
    if (b->drained) wz_wake_all(&b->room);
    wz_unlock(&b->lock);
    if (l->in_hand) batch_files_for(b->prover, &l->files, name);
    return l->in_hand;
}

static void put_down(lane *l)
{
    batch *b = l->batch;
    wezk_values_destroy(&l->witness);
    if (!l->in_hand) return;
    l->in_hand = false;
    wz_lock(&b->lock);
    b->in_hand--;
    wz_wake_one(&b->room);
    wz_unlock(&b->lock);
}

static void settle(batch *b, batch_outcome outcome)
{
    wz_lock(&b->lock);
    if (b->tally->of[outcome]++ == 0 && outcome == BATCH_PROVED) b->first_proved = wz_now();
    cli_show_progress(b->prover->cli, "prove the batch", ++b->settled, b->queue.count);
    wz_unlock(&b->lock);
}

/* What would fail for every witness is said once, and under no witness's name. */
static batch_outcome stop(batch *b, const char *why)
{
    if (!atomic_exchange(&b->stopped, true)) cli_note(b->prover->cli, "%s", why);
    return BATCH_STOPPED;
}

/* ---- One witness ---- */

static bool read_witness(lane *l)
{
    const batch *b = l->batch;
    if (cli_prover_witness(b->prover, l->ctx, &l->witness, l->files.witness) != WEZK_OK)
        return !cli_fail(b->prover->cli, "%s", wezk_last_error(l->ctx));
    /* Proving refuses any other length. */
    if (l->witness.count == b->wires)
        memcpy(l->publics, l->witness.scalars + 1, l->public_count * sizeof *l->publics);
    return true;
}

/* Whether the outputs are this witness's public signals and a proof of them under this key. */
static bool is_finished(lane *l)
{
    const wezk_vkey *vkey = l->batch->vkey;
    if (l->witness.count != l->batch->wires || !batch_files_current(&l->files)) return false;
    wezk_values written = {0};
    wezk_proof proof;
    bool finished =
        wezk_publics_load(l->ctx, &written, wezk_source_file(l->files.publics)) == WEZK_OK &&
        written.count == l->public_count &&
        memcmp(written.scalars, l->publics, written.count * sizeof *l->publics) == 0 &&
        wezk_proof_load(l->ctx, &proof, vkey, wezk_source_file(l->files.proof)) == WEZK_OK &&
        wezk_verify(l->ctx, vkey, &proof, l->publics, l->public_count) == WEZK_OK;
    wezk_values_destroy(&written);
    return finished;
}

/* The part that needs the key. BATCH_PROVED means that the rest may follow. */
static batch_outcome take_turn(lane *l, wezk_partial *partial)
{
    batch *b = l->batch;
    cli_session *cli = b->prover->cli;
    batch_outcome outcome = BATCH_STOPPED;
    wz_lock(&b->turn);
    if (!b->stopped) {
        wezk_status status = wezk_prove_partial(cli->ctx, partial, b->prover->key,
                                                l->witness.scalars, l->witness.count, false);
        outcome = status == WEZK_OK              ? BATCH_PROVED
                  : cli_is_witness_fault(status) ? BATCH_REFUSED
                                                 : stop(b, wezk_last_error(cli->ctx));
        if (outcome == BATCH_REFUSED) cli_blame(cli, l->files.witness);
    }
    wz_unlock(&b->turn);
    return outcome;
}

/* Only the circuit can tell a wrong witness from a fault that would spoil the other proofs too. */
static batch_outcome explain(lane *l)
{
    batch *b = l->batch;
    const cli_prover *prover = b->prover;
    if (!prover->circuit) {
        cli_note(prover->cli, "%s with %s: %s", l->files.witness, prover->key_path,
                 wezk_last_error(l->ctx));
        return BATCH_UNVERIFIED;
    }
    wz_lock(&b->turn);
    bool sound = read_witness(l) && cli_prover_clears(prover, l->files.witness, &l->witness);
    wezk_values_destroy(&l->witness);
    wz_unlock(&b->turn);
    return sound ? stop(b, "a sound witness gave a proof that does not verify") : BATCH_UNVERIFIED;
}

static batch_outcome finish(lane *l, const wezk_partial *partial)
{
    batch *b = l->batch;
    wezk_proof proof;
    wezk_status status =
        wezk_prove_finish(l->ctx, &proof, b->vkey, partial, 1, l->publics, l->public_count);
    if (status == WEZK_ERR_INVALID) return explain(l);
    if (status == WEZK_OK)
        status = cli_prover_write(b->prover, l->ctx, l->files.proof, l->files.publics, &proof,
                                  l->publics);
    return status == WEZK_OK ? BATCH_PROVED : stop(b, wezk_last_error(l->ctx));
}

static batch_outcome prove(lane *l)
{
    const cli_prover *prover = l->batch->prover;
    if (!batch_files_plain(prover, &l->files) || !read_witness(l)) return BATCH_REFUSED;
    if (is_finished(l)) return BATCH_KEPT;
    if (!batch_files_writable(prover, l->ctx, &l->files)) return BATCH_REFUSED;
    wezk_partial partial;
    batch_outcome outcome = take_turn(l, &partial);
    put_down(l);
    if (outcome == BATCH_PROVED) outcome = finish(l, &partial);
    cli_wipe(&partial, sizeof partial);
    return outcome;
}

static void *work(void *user)
{
    lane *l = user;
    const cli_prover *prover = l->batch->prover;
    while (pick_up(l)) {
        batch_outcome outcome = prove(l);
        put_down(l);
        bool failed = outcome == BATCH_REFUSED || outcome == BATCH_UNVERIFIED;
        if (failed && wz_exists(l->files.proof))
            cli_note(prover->cli, "%s: this is left from before, and may not match %s",
                     l->files.proof, l->files.witness);
        settle(l->batch, outcome);
    }
    return NULL;
}

/* ---- The whole ---- */

static bool start_lane(lane *l, batch *b)
{
    /* A lane verifies only to see whether its own work is done, which any key allows. */
    wezk_options options = {
        .size = sizeof options, .device = WEZK_DEVICE_CPU, .threads = 1, .insecure = true};
    *l = (lane){.batch = b, .public_count = wezk_vkey_publics(b->vkey)};
    l->publics = calloc(l->public_count + 1, sizeof *l->publics);
    if (l->publics && wezk_context_create(&l->ctx, &options) == WEZK_OK &&
        wz_thread_start(&l->thread, work, l))
        return true;
    wezk_context_destroy(l->ctx);
    free(l->publics);
    return false;
}

static void end_lane(lane *l)
{
    wz_thread_join(l->thread);
    wezk_context_destroy(l->ctx);
    free(l->publics);
}

/* The first proof builds the kernels, so it is timed apart. */
static void tell_times(const batch *b, double start)
{
    uint64_t proved = b->tally->of[BATCH_PROVED];
    double end = wz_now();
    if (proved > 0) cli_note(b->prover->cli, "%" PRIu64 " proved in %.3f s", proved, end - start);
    if (proved > 1)
        cli_note(b->prover->cli, "%.2f ms for each proof after the first",
                 1e3 * (end - b->first_proved) / (double)(proved - 1));
}

/* Reading a witness is quick, but computing one takes a processor: so one for each, and two more.
 */
static unsigned most_in_hand(const cli_prover *prover)
{
    if (!prover->calculator) return BATCH_IN_HAND;
    unsigned threads =
        prover->cli->options.threads ? prover->cli->options.threads : wz_processor_count();
    size_t fitting = MOST_WITNESS_BYTES / sizeof(wezk_scalar) / wezk_key_wires(prover->key);
    return fitting < BATCH_IN_HAND ? BATCH_IN_HAND
           : fitting < threads + 2 ? (unsigned)fitting
                                   : threads + 2;
}

void batch_run(const cli_prover *prover, batch_tally *tally, batch_queue queue)
{
    batch b = {
        .prover = prover,
        .vkey = wezk_key_vkey(prover->key),
        .wires = wezk_key_wires(prover->key),
        .turn = WZ_MUTEX_INIT,
        .lock = WZ_MUTEX_INIT,
        .room = WZ_CONDITION_INIT,
        .queue = queue,
        .most_in_hand = most_in_hand(prover),
        .tally = tally,
    };
    wezk_set_progress(prover->cli->ctx, NULL, NULL); /* The bar counts witnesses instead. */
    double start = wz_now();

    size_t started = 0, wanted = b.most_in_hand + FINISHING_LANES;
    lane *lanes = calloc(wanted, sizeof *lanes);
    while (lanes && started < wanted && start_lane(&lanes[started], &b)) started++;
    if (started == 0) settle(&b, stop(&b, "cannot start a thread"));
    for (size_t i = 0; i < started; i++) end_lane(&lanes[i]);
    free(lanes);

    cli_hide_progress(prover->cli);
    if (cli_flag(&prover->cli->args, &cli_verbose)) tell_times(&b, start);
}

int batch_report(const cli_prover *prover, const batch_tally *tally, size_t count)
{
    const uint64_t *of = tally->of;
    uint64_t done = of[BATCH_PROVED] + of[BATCH_KEPT];
    uint64_t failed = of[BATCH_REFUSED] + of[BATCH_UNVERIFIED];
    if (of[BATCH_UNVERIFIED] && !prover->circuit) cli_note(prover->cli, CLI_R1CS_HINT);
    if (of[BATCH_STOPPED])
        cli_note(prover->cli, "the batch stopped with %" PRIu64 " of its %zu witnesses left",
                 count - done - failed, count);
    printf("%" PRIu64 " proved, %" PRIu64 " kept, %" PRIu64 " failed\n", of[BATCH_PROVED],
           of[BATCH_KEPT], failed);
    return done == count ? CLI_OK : CLI_FAILED;
}
