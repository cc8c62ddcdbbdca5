/* A batch: every rank loads the whole key and proves. Rank 0 also has a thread that deals out the
 * witnesses' names, and while it runs, no other thread there calls MPI. */
#include <stdlib.h>

#include "base/os/thread.h"
#include "ranks.h"

/* A rank asks for a name, and gets an empty one if none is left; or it leaves, with its tally. */
typedef struct {
    bool leaving;
    batch_tally tally;
} request;

typedef struct {
    size_t ranks;
    batch_listing *listing;
    wz_mutex lock; /* guards the listing and the rest */
    size_t *dealt; /* to each rank */
    batch_tally total;
} dealer;

/* A rank starts by asking for BATCH_IN_HAND witnesses. Those are dealt in turn, lest the first rank
 * to ask take all of a short batch; the rest go to whoever is ready. */
static bool deal(dealer *d, char name[BATCH_NAME_SIZE], size_t rank)
{
    wz_lock(&d->lock);
    size_t round = d->dealt[rank]++;
    size_t index = round < BATCH_IN_HAND ? round * d->ranks + rank
                                         : BATCH_IN_HAND * d->ranks + d->listing->next++;
    bool dealt = !d->total.of[BATCH_STOPPED] && batch_name(d->listing, name, index);
    wz_unlock(&d->lock);
    return dealt;
}

static void add_tally(dealer *d, const batch_tally *tally)
{
    wz_lock(&d->lock);
    for (int i = 0; i < BATCH_OUTCOMES; i++) d->total.of[i] += tally->of[i];
    wz_unlock(&d->lock);
}

static void *serve(void *user)
{
    dealer *d = user;
    for (size_t working = d->ranks - 1; working > 0;) {
        request asked;
        int rank = job_receive(&asked, sizeof asked, MPI_ANY_SOURCE);
        if (asked.leaving) {
            add_tally(d, &asked.tally);
            working--;
        } else {
            char name[BATCH_NAME_SIZE] = "";
            deal(d, name, (size_t)rank);
            job_send(name, sizeof name, rank);
        }
    }
    return NULL;
}

static bool take_own(void *d, char name[BATCH_NAME_SIZE])
{
    return deal(d, name, 0);
}

static int lead(mpi_job *job, const cli_prover *prover, batch_listing *listing)
{
    dealer d = {.ranks = (size_t)job->size, .listing = listing, .lock = WZ_MUTEX_INIT};
    d.dealt = calloc(d.ranks, sizeof *d.dealt);
    wz_thread server;
    if (!d.dealt || !wz_thread_start(&server, serve, &d)) {
        free(d.dealt);
        return cli_fail(prover->cli, "cannot start a thread");
    }
    batch_tally tally = {0};
    batch_run(prover, &tally, (batch_queue){.take = take_own, .user = &d});
    add_tally(&d, &tally);
    wz_thread_join(server);
    job->awaited = false;
    free(d.dealt);
    return batch_report(prover, &d.total, listing->witnesses.count);
}

static bool ask(void *unused, char name[BATCH_NAME_SIZE])
{
    static const request for_a_name;
    (void)unused;
    job_send(&for_a_name, sizeof for_a_name, 0);
    job_receive(name, BATCH_NAME_SIZE, 0);
    return name[0] != '\0';
}

/* Rank 0's exit status speaks for the whole batch. */
static int follow(mpi_job *job, const cli_prover *prover)
{
    request last = {.leaving = true};
    batch_run(prover, &last.tally, (batch_queue){.take = ask});
    job_send(&last, sizeof last, 0);
    job->awaited = false;
    return CLI_OK;
}

int ranks_prove_batch(mpi_job *job, cli_prover *prover, batch_listing *listing, size_t unfinished)
{
    size_t ranks = (size_t)job->size;
    int result = cli_prover_load(prover, CLI_WHOLE_KEY, (unfinished + ranks - 1) / ranks);
    if (result == CLI_OK) result = ranks_agree(job, prover);
    if (result != CLI_OK) return result;
    return job->rank == 0 ? lead(job, prover, listing) : follow(job, prover);
}
