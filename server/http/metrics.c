#include "server/http/metrics.h"

#include <inttypes.h>
#include <stdlib.h>

static const double bounds[] = {0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120};
enum { BOUNDS = sizeof bounds / sizeof *bounds };

struct proof_times {
    uint64_t within[BOUNDS], count;
    double seconds;
};

bool metrics_create(server_metrics *metrics, const circuit_list *circuits)
{
    *metrics = (server_metrics){.circuits = circuits,
                                .lock = WZ_MUTEX_INIT,
                                .times = calloc(circuits->count, sizeof *metrics->times)};
    return metrics->times != NULL;
}

void metrics_destroy(server_metrics *metrics)
{
    free(metrics->times);
}

void metrics_count_request(server_metrics *metrics, fault_code outcome)
{
    wz_lock(&metrics->lock);
    metrics->requests[outcome]++;
    wz_unlock(&metrics->lock);
}

void metrics_count_proof(server_metrics *metrics, size_t circuit, double seconds)
{
    proof_times *times = &metrics->times[circuit];
    wz_lock(&metrics->lock);
    for (size_t i = 0; i < BOUNDS; i++) times->within[i] += seconds <= bounds[i];
    times->count++;
    times->seconds += seconds;
    wz_unlock(&metrics->lock);
}

/* ---- The text ---- */

static void introduce(FILE *out, const char *name, const char *type, const char *help)
{
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void print_single(FILE *out, const char *name, const char *type, uint64_t value,
                         const char *help)
{
    introduce(out, name, type, help);
    fprintf(out, "%s %" PRIu64 "\n", name, value);
}

/* A name has no control characters, which leaves two to escape. */
static void print_times(FILE *out, const char *name, const proof_times *times)
{
    char label[2 * WZ_NAME_SIZE] = "", *end = label;
    for (const char *c = name; *c; *end++ = *c++)
        if (*c == '"' || *c == '\\') *end++ = '\\';
    for (size_t i = 0; i < BOUNDS; i++)
        fprintf(out, "wezk_proof_seconds_bucket{circuit=\"%s\",le=\"%g\"} %" PRIu64 "\n", label,
                bounds[i], times->within[i]);
    fprintf(out, "wezk_proof_seconds_bucket{circuit=\"%s\",le=\"+Inf\"} %" PRIu64 "\n", label,
            times->count);
    fprintf(out, "wezk_proof_seconds_sum{circuit=\"%s\"} %.6f\n", label, times->seconds);
    fprintf(out, "wezk_proof_seconds_count{circuit=\"%s\"} %" PRIu64 "\n", label, times->count);
}

char *metrics_text(server_metrics *metrics, queue_figures queue)
{
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out) return NULL;

    wz_lock(&metrics->lock);
    introduce(out, "wezk_requests_total", "counter", "Requests, by how they ended.");
    for (fault_code code = 0; code < FAULT_CODES; code++)
        fprintf(out, "wezk_requests_total{code=\"%s\"} %" PRIu64 "\n", fault_name(code),
                metrics->requests[code]);
    introduce(out, "wezk_proof_seconds", "histogram",
              "From a whole request to its proof, with the wait in the queue.");
    for (size_t i = 0; i < metrics->circuits->count; i++)
        print_times(out, metrics->circuits->all[i].name, &metrics->times[i]);
    wz_unlock(&metrics->lock);

    print_single(out, "wezk_jobs_waiting", "gauge", queue.waiting, "Proofs not yet begun.");
    print_single(out, "wezk_jobs_running", "gauge", queue.running, "Proofs in the prover.");
    print_single(out, "wezk_job_retries_total", "counter", queue.retries,
                 "Proofs that were begun again because the prover died.");
    print_single(out, "wezk_prover_ready", "gauge", queue.state == PROVER_READY,
                 "Whether a prover is taking jobs.");
    print_single(out, "wezk_prover_gpus", "gauge", queue.gpus, "GPUs that the prover is using.");
    print_single(out, "wezk_prover_restarts_total", "counter", queue.provers - 1,
                 "Provers that have taken the place of one that died.");

    bool failed = ferror(out);
    if (fclose(out) == 0 && !failed) return text;
    free(text);
    return NULL;
}
