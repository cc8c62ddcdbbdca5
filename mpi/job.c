#include "job.h"

#include "base/os/system.h"

bool job_join(mpi_job *job, int *argc, char ***argv)
{
    int threading;
    MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &job->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &job->size);

    MPI_Comm host;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, job->rank, MPI_INFO_NULL, &host);
    MPI_Comm_rank(host, &job->rank_on_host);
    MPI_Comm_free(&host);
    return threading >= MPI_THREAD_SERIALIZED;
}

void job_leave(const mpi_job *job, int exit_status)
{
    if (job->awaited && job->size > 1) MPI_Abort(MPI_COMM_WORLD, exit_status ? exit_status : 1);
    MPI_Finalize();
}

/* MPI's own waits spin, and would take a processor from those who are still proving. */
static void sleep_until_done(MPI_Request request)
{
    for (int done;; wz_sleep(0.0005)) {
        MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
        if (done) return;
    }
}

void job_send(const void *data, size_t size, int rank)
{
    MPI_Request request;
    MPI_Isend(data, (int)size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &request);
    sleep_until_done(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

int job_receive(void *data, size_t size, int rank)
{
    MPI_Request request;
    MPI_Status status;
    MPI_Irecv(data, (int)size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &request);
    sleep_until_done(request);
    MPI_Wait(&request, &status);
    return status.MPI_SOURCE;
}

void job_broadcast(void *data, size_t size)
{
    MPI_Request request;
    MPI_Ibcast(data, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    sleep_until_done(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void job_gather(void *all, const void *own, size_t size)
{
    MPI_Request request;
    MPI_Igather(own, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    sleep_until_done(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

bool job_all(bool holds)
{
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, &holds, 1, MPI_C_BOOL, MPI_LAND, MPI_COMM_WORLD, &request);
    sleep_until_done(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return holds;
}
