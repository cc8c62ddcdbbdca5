/* What the ranks do together, once rank 0 has checked the files. Each returns an exit status. */
#ifndef MPI_RANKS_H
#define MPI_RANKS_H

#include "cli/groth16/batch.h"
#include "job.h"

/* With the prover loaded: refuse, on every rank, unless all have the same key, and the same witness
 * or output folder. */
int ranks_agree(mpi_job *job, const cli_prover *prover);

int ranks_prove_one(mpi_job *job, cli_prover *prover);

/* Only rank 0 has a listing. */
int ranks_prove_batch(mpi_job *job, cli_prover *prover, batch_listing *listing, size_t unfinished);

#endif
