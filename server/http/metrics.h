/* Counts of what the server has done, in Prometheus's text format. Any thread may call these. */
#ifndef SERVER_HTTP_METRICS_H
#define SERVER_HTTP_METRICS_H

#include "server/circuits.h"
#include "server/queue.h"

typedef struct proof_times proof_times;

typedef struct {
    const circuit_list *circuits;
    wz_mutex lock;
    uint64_t requests[FAULT_CODES];
    proof_times *times; /* for each circuit */
} server_metrics;

bool metrics_create(server_metrics *metrics, const circuit_list *circuits);
void metrics_destroy(server_metrics *metrics);

void metrics_count_request(server_metrics *metrics, fault_code outcome);
void metrics_count_proof(server_metrics *metrics, size_t circuit, double seconds);

/* For free(); NULL if memory runs out. */
char *metrics_text(server_metrics *metrics, queue_figures queue);

#endif
