/* The ranks of an MPI job, and the few ways in which they talk. Any failure of MPI ends the job. */
#ifndef MPI_JOB_H
#define MPI_JOB_H

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int rank, size;
    int rank_on_host;
    bool awaited; /* another rank may be waiting for this one */
} mpi_job;

/* Threads may then call MPI, one at a time. False if this MPI does not allow that. */
bool job_join(mpi_job *job, int *argc, char ***argv);

/* A rank that leaves while it is awaited ends the whole job, and then this does not return. */
void job_leave(const mpi_job *job, int exit_status);

/* Each of these returns when it is done, and sleeps in the meantime. */
void job_send(const void *data, size_t size, int rank);
int job_receive(void *data, size_t size, int rank); /* or MPI_ANY_SOURCE; returns the sender */
void job_broadcast(void *data, size_t size);        /* from rank 0 */
void job_gather(void *all, const void *own, size_t size); /* to rank 0, in order of rank */
bool job_all(bool holds);                                 /* whether it does on every rank */

#endif
