#include "server/http/guard.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "cli/files.h"
#include "server/http/listener.h"
#include "server/secrets.h"

enum { SHORTEST_TOKEN = 16 };

int guard_read_token(cli_session *cli, http_guard *guard, const char *path)
{
    static const char blanks[] = " \t\r\n";
    char *text = cli_read_text(cli, path);
    if (!text) return CLI_FAILED;
    const char *start = text + strspn(text, blanks), *end = start;
    while (isgraph((unsigned char)*end)) end++;
    size_t length = (size_t)(end - start);
    bool fits = !end[strspn(end, blanks)] && length >= SHORTEST_TOKEN && length < GUARD_TOKEN_SIZE;
    if (fits) memcpy(guard->token, start, length);
    secret_free(text, strlen(text));
    if (fits) return CLI_OK;
    return cli_fail(cli, "%s: a token is one word of %d to %d ASCII characters", path,
                    SHORTEST_TOKEN, GUARD_TOKEN_SIZE - 1);
}

/* Both tokens are padded to one length and compared whole, so the time taken shows neither where
 * they differ nor how long ours is. */
static bool has_token(const http_guard *guard, const char *authorization)
{
    static const char scheme[] = "Bearer ";
    if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0) return false;
    const char *offered = authorization + strlen(scheme);
    offered += strspn(offered, " ");
    size_t length = strlen(offered);
    if (length >= GUARD_TOKEN_SIZE) return false;

    char padded[GUARD_TOKEN_SIZE] = "";
    memcpy(padded, offered, length + 1);
    volatile unsigned char difference = 0;
    for (size_t i = 0; i < GUARD_TOKEN_SIZE; i++)
        difference |= (unsigned char)(padded[i] ^ guard->token[i]);
    return difference == 0;
}

/* The server has no pages of its own, so any page is another origin's. A browser marks a page's
 * POST with Origin, and its other requests to a loopback or TLS address with Sec-Fetch-Site, where
 * "none" is the user's own typing. */
static bool is_from_a_page(struct MHD_Connection *connection)
{
    const char *site = http_header(connection, "Sec-Fetch-Site");
    return http_header(connection, "Origin") || (site && strcmp(site, "none") != 0);
}

bool guard_admits(const http_guard *guard, server_fault *fault, struct MHD_Connection *connection)
{
    if (is_from_a_page(connection))
        return fault_set(fault, FAULT_FORBIDDEN, "web pages may not use this server");
    if (guard->token[0])
        return has_token(guard, http_header(connection, "Authorization")) ||
               fault_set(fault, FAULT_UNAUTHORIZED,
                         "this needs the server's token, as Authorization: Bearer TOKEN");

    /* A page whose own name has been pointed at this machine counts as our origin, and its GET has
     * neither mark. But it still sends that name. */
    const char *host = http_header(connection, "Host");
    return (host && host_is_loopback(host)) ||
           fault_set(fault, FAULT_FORBIDDEN,
                     "without --token-file, Host must be localhost or a loopback address");
}
