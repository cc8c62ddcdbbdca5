/* The open connections, each with a deadline for whatever we await of it. libmicrohttpd's own
 * timeout starts again with every byte, so a client could hold a connection by trickling. */
#ifndef SERVER_HTTP_CLIENTS_H
#define SERVER_HTTP_CLIENTS_H

#include <stdatomic.h>

#include "base/os/thread.h"

typedef struct http_client {
    int socket;
    _Atomic double deadline; /* by wz_now */
    struct http_client *next, **link;
} http_client;

typedef struct {
    double patience; /* seconds */
    wz_mutex lock;   /* guards the list, and keeps its sockets from being closed */
    http_client *first;
} client_list;

/* NULL if memory runs out. Remove a client before its socket is closed. */
http_client *clients_add(client_list *list, int socket);
void clients_remove(client_list *list, http_client *client);

/* Give the client the list's patience from now. */
void client_await(const client_list *list, http_client *client);

/* Add the time that so many bytes take at the slowest rate that we allow. */
void client_allow_for(http_client *client, size_t bytes);

/* It is the client that waits now, for as long as it likes. */
void client_excuse(http_client *client);

/* Shut the sockets of those that are late, which makes their threads close them. */
void clients_dismiss_late(client_list *list);

#endif
