#include "server/http/clients.h"

#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/os/system.h"

static const double SLOWEST_BYTES_PER_SECOND = 64 << 10;

http_client *clients_add(client_list *list, int socket)
{
    http_client *client = calloc(1, sizeof *client);
    if (!client) return NULL;
    client->socket = socket;
    client_await(list, client);
    wz_lock(&list->lock);
    client->next = list->first;
    client->link = &list->first;
    if (list->first) list->first->link = &client->next;
    list->first = client;
    wz_unlock(&list->lock);
    return client;
}

void clients_remove(client_list *list, http_client *client)
{
    if (!client) return;
    wz_lock(&list->lock);
    *client->link = client->next;
    if (client->next) client->next->link = client->link;
    wz_unlock(&list->lock);
    free(client);
}

void client_await(const client_list *list, http_client *client)
{
    client->deadline = wz_now() + list->patience;
}

void client_allow_for(http_client *client, size_t bytes)
{
    /* Only the client's own thread writes, so this need not be one step. */
    client->deadline = client->deadline + (double)bytes / SLOWEST_BYTES_PER_SECOND;
}

void client_excuse(http_client *client)
{
    client->deadline = INFINITY;
}

void clients_dismiss_late(client_list *list)
{
    double now = wz_now();
    wz_lock(&list->lock);
    for (const http_client *client = list->first; client; client = client->next)
        if (now > client->deadline) shutdown(client->socket, SHUT_RDWR);
    wz_unlock(&list->lock);
}
