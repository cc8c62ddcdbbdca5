/* wezk-mpi. Rank 0 reads the arguments first, so that help and mistakes are printed once. */
#include <stdio.h>

#include "base/os/process.h"
#include "ranks.h"

/* What rank 0 then tells the others. */
typedef struct {
    bool go, batch;
    size_t unfinished;
} orders;

typedef struct {
    cli_session cli; /* first, so that the command finds the rest */
    mpi_job job;
    orders orders;
    char speaker[32], trace_path[WZ_PATH_SIZE + 16];
} rank_session;

/* The ranks of a host take its hardware adapters in turn, unless one is named. */
static void choose_adapter(cli_session *cli, uint32_t rank_on_host)
{
    if (cli->adapter_named || cli->options.device == WEZK_DEVICE_CPU || rank_on_host == 0) return;
    wezk_context *ctx;
    const wezk_adapter *const *adapters;
    size_t count;
    uint32_t hardware = 0; /* They come first. */
    if (wezk_context_create(&ctx, NULL) == WEZK_OK &&
        wezk_adapters(ctx, &adapters, &count) == WEZK_OK)
        while (hardware < count && adapters[hardware]->kind != WEZK_ADAPTER_SOFTWARE) hardware++;
    wezk_context_destroy(ctx);
    if (hardware > 0) cli->options.adapter = rank_on_host % hardware;
}

static void speak_as_a_rank(rank_session *self)
{
    snprintf(self->speaker, sizeof self->speaker, "%s: rank %d", self->cli.program->name,
             self->job.rank);
    self->cli.speaker = self->speaker;
}

static int give_orders(rank_session *self, cli_prover *prover, batch_listing *listing)
{
    int result = prover->batch ? batch_list(prover, listing) : cli_prover_check_files(prover);
    if (result != CLI_OK || !cli_context(&self->cli)) return CLI_FAILED;
    self->orders = (orders){.go = true, .batch = prover->batch, .unfinished = listing->unfinished};
    job_broadcast(&self->orders, sizeof self->orders);
    self->job.awaited = true;
    speak_as_a_rank(self);
    return CLI_OK;
}

static int take_orders(rank_session *self, const cli_prover *prover)
{
    cli_session *cli = &self->cli;
    if (prover->batch != self->orders.batch)
        return cli_usage(cli, "--batch must be given to every rank or to none");
    if (cli->trace_path) {
        snprintf(self->trace_path, sizeof self->trace_path, "%s.%d", cli->trace_path,
                 self->job.rank);
        cli->trace_path = self->trace_path;
    }
    choose_adapter(cli, (uint32_t)self->job.rank_on_host);
    return CLI_OK;
}

static int run(cli_session *cli)
{
    rank_session *self = (rank_session *)cli;
    cli_prover prover;
    batch_listing listing = {0};
    int result = cli_prover_create(cli, &prover);
    if (result == CLI_OK)
        result =
            self->job.rank == 0 ? give_orders(self, &prover, &listing) : take_orders(self, &prover);
    if (result == CLI_OK)
        result = prover.batch
                     ? ranks_prove_batch(&self->job, &prover, &listing, self->orders.unfinished)
                     : ranks_prove_one(&self->job, &prover);
    batch_listing_destroy(&listing);
    cli_prover_destroy(&prover);
    return result;
}

static const cli_command prove = {
    .name = "prove",
    .summary = "make a Groth16 proof, or many",
    .about = "As wezk prove, on the ranks of an MPI job. For one proof each holds a share of the\n"
             "key's points; in a batch each takes witnesses from a queue. Every rank sees the\n"
             "witness. The ranks of a host take its GPUs in turn, unless --device names one.",
    .forms = CLI_PROVE_FORMS(run),
    .options = cli_prover_options,
};

static int take_part(rank_session *self, char **argv)
{
    if (self->job.rank == 0) {
        int result = cli_main(&self->cli, argv);
        if (!self->orders.go) job_broadcast(&self->orders, sizeof self->orders);
        return result;
    }
    job_broadcast(&self->orders, sizeof self->orders);
    if (!self->orders.go) return CLI_OK;
    self->job.awaited = true;
    speak_as_a_rank(self);
    return cli_main(&self->cli, argv);
}

int main(int argc, char **argv)
{
    static const cli_command *const commands[] = {&prove, NULL};
    static const cli_program program = {
        .name = "wezk-mpi", .summary = "Groth16 proofs on several machines.", .commands = commands};
    wz_program_start();
    rank_session self = {.cli = {.program = &program, .speaker = program.name}};
    int result = job_join(&self.job, &argc, &argv)
                     ? take_part(&self, argv)
                     : cli_fail(&self.cli, "this MPI library does not allow threads");
    job_leave(&self.job, result);
    return result;
}
