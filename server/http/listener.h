/* The socket that the server listens on. */
#ifndef SERVER_HTTP_LISTENER_H
#define SERVER_HTTP_LISTENER_H

#include <sys/socket.h>

#include "cli/cli.h"

typedef struct {
    struct sockaddr_storage address;
    socklen_t length;
    int socket;     /* -1 until it is open */
    char text[128]; /* HOST:PORT in numbers */
} http_listener;

/* Both return an exit status. The text is HOST:PORT, with an IPv6 host in brackets. For port 0 the
 * system chooses one as the socket opens. */
int listener_resolve(cli_session *cli, http_listener *listener, const char *text);
int listener_open(cli_session *cli, http_listener *listener);
void listener_close(http_listener *listener);

bool listener_is_loopback(const http_listener *listener);

/* Whether a Host header names this machine in a way that no name server has a say in. */
bool host_is_loopback(const char *header);

#endif
