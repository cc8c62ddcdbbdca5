/* One proof: each rank sums its share of the key's points, and rank 0 does the rest. */
#include <stdlib.h>

#include "ranks.h"

static int finish(const cli_prover *prover, const wezk_partial *partials, size_t shares)
{
    const wezk_vkey *vkey = wezk_key_vkey(prover->key);
    wezk_proof proof;
    wezk_status status = wezk_prove_finish(prover->cli->ctx, &proof, vkey, partials, shares,
                                           prover->witness.scalars + 1, wezk_vkey_publics(vkey));
    return cli_prover_conclude(prover, status, &proof);
}

/* Rank 0 gets every rank's partial sums in `all`. */
static wezk_status gather_sums(const cli_prover *prover, wezk_partial *all, bool with_b1)
{
    wezk_partial own;
    wezk_status status =
        wezk_prove_partial(prover->cli->ctx, &own, prover->key, prover->witness.scalars,
                           prover->witness.count, with_b1);
    if (status == WEZK_OK) job_gather(all, &own, sizeof own);
    cli_wipe(&own, sizeof own);
    return status;
}

int ranks_prove_one(mpi_job *job, cli_prover *prover)
{
    wezk_share share = {.index = (uint32_t)job->rank, .count = (uint32_t)job->size};
    int result = cli_prover_load(prover, share, 1);
    if (result == CLI_OK) result = ranks_agree(job, prover);
    if (result != CLI_OK) return result;
    wezk_partial *all = calloc(share.count, sizeof *all);
    if (!all) return cli_fail(prover->cli, "out of memory");

    wezk_status status = gather_sums(prover, all, false);
    if (status == WEZK_OK &&
        !job_all(job->rank != 0 ||
                 !wezk_partials_need_b1(wezk_key_vkey(prover->key), all, share.count)))
        status = gather_sums(prover, all, true);
    if (status == WEZK_OK) {
        job->awaited = false;
        if (job->rank == 0) result = finish(prover, all, share.count);
    } else {
        result = cli_prover_conclude(prover, status, NULL);
    }
    cli_wipe(all, share.count * sizeof *all);
    free(all);
    return result;
}
