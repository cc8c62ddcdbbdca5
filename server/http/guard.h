/* Who may use the server: no web page, and if there is a token, only those who have it. */
#ifndef SERVER_HTTP_GUARD_H
#define SERVER_HTTP_GUARD_H

#include <microhttpd.h>

#include "server/fault.h"

enum { GUARD_TOKEN_SIZE = 1024 };

/* Zeroed, it has no token. */
typedef struct {
    char token[GUARD_TOKEN_SIZE]; /* padded with zeros */
} http_guard;

/* Returns an exit status. */
int guard_read_token(cli_session *cli, http_guard *guard, const char *path);

bool guard_admits(const http_guard *guard, server_fault *fault, struct MHD_Connection *connection);

/* A request's header, or NULL. */
static inline const char *http_header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

#endif
