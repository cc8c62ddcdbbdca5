/* Requests, from their first byte to their last, on libmicrohttpd. Each connection has a thread,
 * which waits for as long as its request takes. */
#ifndef SERVER_HTTP_DAEMON_H
#define SERVER_HTTP_DAEMON_H

#include "server/http/clients.h"
#include "server/http/guard.h"
#include "server/http/listener.h"
#include "server/http/routes.h"

typedef struct {
    /* The caller fills these in, but for the service's metrics and the list of clients. */
    http_service service;
    http_listener listener;
    http_guard guard;
    client_list clients;
    size_t most_accepted;

    struct MHD_Daemon *daemon;
    wz_mutex lock;       /* guards the rest */
    size_t accepted;     /* requests whose bodies we have agreed to take, until they are answered */
    uint64_t body_bytes; /* set aside for those */
    bool is_draining;
} http_daemon;

/* Returns an exit status; whatever that is, the daemon may be stopped. */
int daemon_start(http_daemon *d);

/* Close the listener, and refuse any further request on the connections that are open. */
void daemon_drain(http_daemon *d);

/* Whether every request that was accepted has had its answer. */
bool daemon_is_idle(http_daemon *d);

void daemon_stop(http_daemon *d);

#endif
