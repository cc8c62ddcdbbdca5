/* What each path does, apart from how requests arrive. openapi.yaml describes the same. */
#ifndef SERVER_HTTP_ROUTES_H
#define SERVER_HTTP_ROUTES_H

#include "server/http/metrics.h"

/* What answers are made from. */
typedef struct {
    cli_session *cli;
    const circuit_list *circuits;
    job_queue *queue;
    server_metrics metrics;
} http_service;

typedef struct http_route http_route;

typedef struct {
    const http_route *route;
    const server_circuit *circuit; /* if the path names one */
    job_kind kind;                 /* of a request to prove */
    uint64_t most_bytes;           /* of the body; 0 if it takes none */

    int client; /* its socket */
    char *body;
    size_t length;

    server_fault fault;
} http_call;

struct http_route {
    const char *method;
    const char *path; /* after /circuits/NAME, if it is about a circuit */
    bool is_about_a_circuit;
    const char *answer_type;

    /* For a route that takes a body: refuse the call, or set its most_bytes. */
    bool (*expect)(http_call *call, const char *content_type);
    /* The answer's text, for free(). NULL with no fault set means that memory ran out. */
    char *(*answer)(http_service *service, http_call *call);
};

/* Fill in the call's first group from a request's head, or set its fault. */
bool routes_choose(const http_service *service, http_call *call, const char *method,
                   const char *path, const char *content_type);

/* ---- In proofs.c ---- */

char *routes_prove(http_service *service, http_call *call);
char *routes_verify(http_service *service, http_call *call);

#endif
