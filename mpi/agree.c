/* Each rank opens the files for itself, and one path can lead to other files on another machine. */
#include <string.h>

#include "base/os/draft.h"
#include "base/os/system.h"
#include "ranks.h"

/* What rank 0 sees. The digests tell files apart that differ by accident, not by design. */
typedef struct {
    uint64_t key, witness;
    uint64_t marker; /* names a file that it has put in a batch's output folder */
} view;

static bool digest(void *state, const void *data, size_t length)
{
    uint64_t *hash = state;
    for (size_t at = 0; at < length; at += sizeof *hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)data + at,
               length - at < sizeof word ? length - at : sizeof word);
        *hash = (*hash ^ *hash >> 32 ^ word) * 0x9e3779b97f4a7c15;
    }
    return true;
}

static int look(const cli_prover *prover, view *own)
{
    digest(&own->witness, prover->witness.scalars, prover->witness.count * sizeof(wezk_scalar));
    wezk_set_insecure(prover->cli->ctx, true); /* The key is only compared, so any will do. */
    return cli_report(prover->cli,
                      wezk_vkey_write(prover->cli->ctx, wezk_sink_callback(digest, &own->key),
                                      WEZK_FORMAT_JSON, wezk_key_vkey(prover->key)));
}

/* The next batch into that folder removes it if this job is killed. */
static const char *marker_path(char path[BATCH_PATH_SIZE], const cli_prover *prover, view of)
{
    wz_disposable_path(path, prover->out_folder, of.marker);
    return path;
}

static int leave_marker(const cli_prover *prover, view *own)
{
    char path[BATCH_PATH_SIZE];
    if (!wz_system_random(&own->marker, sizeof own->marker))
        return cli_path_error(prover->cli, "the random generator");
    return cli_report(
        prover->cli,
        wezk_write(prover->cli->ctx, wezk_sink_file(marker_path(path, prover, *own)), "", 0));
}

static int compare(const cli_prover *prover, view own, view first)
{
    char path[BATCH_PATH_SIZE];
    if (own.key != first.key)
        return cli_fail(prover->cli, "%s: it is not the key that rank 0 has", prover->key_path);
    if (own.witness != first.witness)
        return cli_fail(prover->cli, "%s: it is not the witness that rank 0 has",
                        prover->source_path);
    if (prover->batch && !wz_exists(marker_path(path, prover, first)))
        return cli_fail(prover->cli, "%s: it is not the folder that rank 0 writes to",
                        prover->out_folder);
    return CLI_OK;
}

int ranks_agree(mpi_job *job, const cli_prover *prover)
{
    if (job->size == 1) return CLI_OK;
    bool marks = prover->batch && job->rank == 0;
    view own = {0};
    if (look(prover, &own) != CLI_OK || (marks && leave_marker(prover, &own) != CLI_OK))
        return CLI_FAILED;

    view first = own;
    job_broadcast(&first, sizeof first);
    bool agreed = job_all(compare(prover, own, first) == CLI_OK);
    char path[BATCH_PATH_SIZE];
    if (marks) wz_remove(marker_path(path, prover, own));
    job->awaited = agreed;
    return agreed ? CLI_OK : CLI_FAILED;
}
