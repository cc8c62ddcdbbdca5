#include "server/http/listener.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { HOST_SIZE = 256 };

/* Copy the host out of HOST[:PORT], without any brackets. Returns the port's digits, which may be
 * none, or NULL if the text has another form. */
static const char *split(char host[HOST_SIZE], const char *text)
{
    bool bracketed = *text == '[';
    text += bracketed;
    size_t length = strcspn(text, bracketed ? "]" : ":");
    if (length == 0 || length >= HOST_SIZE || (bracketed && !text[length])) return NULL;
    memcpy(host, text, length);
    host[length] = '\0';

    const char *rest = text + length + bracketed;
    if (!*rest) return rest;
    uint64_t port;
    const char *end = *rest == ':' ? cli_read_digits(&port, rest + 1) : NULL;
    return end && !*end && port <= UINT16_MAX ? rest + 1 : NULL;
}

static bool is_loopback_v4(struct in_addr address)
{
    return ntohl(address.s_addr) >> 24 == 127;
}

bool host_is_loopback(const char *header)
{
    char host[HOST_SIZE];
    struct in_addr v4;
    struct in6_addr v6;
    if (!split(host, header)) return false;
    if (inet_pton(AF_INET, host, &v4) == 1) return is_loopback_v4(v4);
    if (inet_pton(AF_INET6, host, &v6) == 1) return IN6_IS_ADDR_LOOPBACK(&v6);
    return strcasecmp(host, "localhost") == 0;
}

bool listener_is_loopback(const http_listener *listener)
{
    const void *address = &listener->address;
    if (listener->address.ss_family == AF_INET)
        return is_loopback_v4(((const struct sockaddr_in *)address)->sin_addr);
    return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
}

static void describe(http_listener *listener)
{
    char host[96] = "", port[8] = "";
    getnameinfo((const struct sockaddr *)&listener->address, listener->length, host, sizeof host,
                port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(listener->text, sizeof listener->text, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host,
             port);
}

int listener_resolve(cli_session *cli, http_listener *listener, const char *text)
{
    *listener = (http_listener){.socket = -1};
    char host[HOST_SIZE];
    const char *port = split(host, text);
    if (!port || !*port)
        return cli_usage(cli, "--listen takes HOST:PORT, such as [::1]:8080, not '%s'", text);

    struct addrinfo *found, wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int error = getaddrinfo(host, port, &wanted, &found);
    if (error != 0) return cli_fail(cli, "%s: %s", host, gai_strerror(error));
    memcpy(&listener->address, found->ai_addr, found->ai_addrlen);
    listener->length = found->ai_addrlen;
    freeaddrinfo(found);
    describe(listener);
    return CLI_OK;
}

int listener_open(cli_session *cli, http_listener *listener)
{
    struct sockaddr *address = (struct sockaddr *)&listener->address;
    int s = listener->socket = socket(address->sa_family, SOCK_STREAM, 0);
    if (s < 0 || fcntl(s, F_SETFD, FD_CLOEXEC) != 0 || fcntl(s, F_SETFL, O_NONBLOCK) != 0 ||
        setsockopt(s, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(s, address, listener->length) != 0 || listen(s, SOMAXCONN) != 0 ||
        getsockname(s, address, &listener->length) != 0)
        return cli_path_error(cli, listener->text);
    describe(listener);
    return CLI_OK;
}

void listener_close(http_listener *listener)
{
    if (listener->socket >= 0) close(listener->socket);
    listener->socket = -1;
}
