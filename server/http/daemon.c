#include "server/http/daemon.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "server/http/json.h"
#include "server/secrets.h"

enum {
    /* Beyond one for each accepted request: for those that are idle, or being refused. */
    SPARE_CONNECTIONS = 1024,
    THREAD_STACK_BYTES = 8 << 20, /* as the library gives its own threads */

    /* Accepted bodies may take this much together, unless there are only the fewest. */
    MOST_BODY_BYTES = 1 << 30,
    FEWEST_ACCEPTED = 3,

    /* Most clients read no answer until they have sent their body, so a refused one is read and
     * thrown away, unless it is this much longer than any that we would take. */
    MOST_WASTED_BYTES = 16 << 20
};

typedef struct {
    http_call call;
    uint64_t received; /* of the body, whether kept or not */
    size_t capacity;   /* set aside for it */
    bool is_accepted, is_answered;
} http_request;

static http_client *client_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

/* ---- The head ---- */

static bool refuse_length(http_call *call)
{
    return fault_set(&call->fault, FAULT_TOO_LARGE,
                     "this request takes a body of at most %" PRIu64 " bytes", call->most_bytes);
}

/* Room for the whole body is made at once, since growing it would leave copies behind. */
static bool accept_body(http_daemon *d, http_request *r, uint64_t length)
{
    server_fault *fault = &r->call.fault;
    wz_lock(&d->lock);
    bool fits = d->accepted < FEWEST_ACCEPTED || d->body_bytes + length <= MOST_BODY_BYTES;
    r->is_accepted = !d->is_draining && d->accepted < d->most_accepted && fits;
    if (r->is_accepted) {
        d->accepted++;
        d->body_bytes += r->capacity = length;
    }
    wz_unlock(&d->lock);
    if (!r->is_accepted) return fault_set(fault, FAULT_BUSY, "the queue is full");
    r->call.body = malloc(length + 1);
    return r->call.body || fault_out_of_memory(fault);
}

static bool is_draining(http_daemon *d)
{
    wz_lock(&d->lock);
    bool draining = d->is_draining;
    wz_unlock(&d->lock);
    return draining;
}

/* Returns whether to answer now, which closes the connection without reading the body. */
static bool take_head(http_daemon *d, http_request *r, struct MHD_Connection *connection,
                      const char *method, const char *path)
{
    http_call *call = &r->call;
    const char *declared = http_header(connection, "Content-Length");
    uint64_t length = declared ? strtoull(declared, NULL, 10) : 0;
    bool is_chunked = http_header(connection, "Transfer-Encoding") != NULL;

    if (guard_admits(&d->guard, &call->fault, connection) &&
        routes_choose(&d->service, call, method, path, http_header(connection, "Content-Type"))) {
        if (length > call->most_bytes)
            refuse_length(call);
        else if (call->route->expect)
            accept_body(d, r, is_chunked ? call->most_bytes : length);
        if (!r->is_accepted && is_draining(d))
            fault_set(&call->fault, FAULT_UNAVAILABLE, "the server is stopping");
    }
    return call->fault.code != FAULT_NONE &&
           (http_header(connection, "Expect") || length > call->most_bytes + MOST_WASTED_BYTES);
}

/* ---- The body ---- */

static void take_piece(http_request *r, http_client *client, const char *piece, size_t length)
{
    http_call *call = &r->call;
    r->received += length;
    if (r->received <= call->most_bytes) client_allow_for(client, length);
    if (call->fault.code != FAULT_NONE) return;
    if (r->received > r->capacity) {
        refuse_length(call);
        return;
    }
    memcpy(call->body + call->length, piece, length);
    call->length += length;
}

/* ---- The answer ---- */

static bool add_headers(struct MHD_Response *response, const http_call *call, bool is_last)
{
    fault_code code = call->fault.code;
    const char *const headers[][2] = {
        {"Content-Type", code == FAULT_NONE ? call->route->answer_type : "application/json"},
        {"Cache-Control", "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Allow", code == FAULT_WRONG_METHOD ? call->route->method : NULL},
        {"WWW-Authenticate", code == FAULT_UNAUTHORIZED ? "Bearer" : NULL},
        {"Retry-After", fault_status(code) == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
        {"Connection", is_last ? "close" : NULL},
    };
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        if (headers[i][1] && !MHD_add_response_header(response, headers[i][0], headers[i][1]))
            return false;
    return true;
}

/* NULL if there can be no answer. */
static char *make_answer(http_daemon *d, http_call *call)
{
    server_fault *fault = &call->fault;
    char *text = fault->code == FAULT_NONE ? call->route->answer(&d->service, call) : NULL;
    secret_free(call->body, call->length);
    call->body = NULL;
    if (!text && fault->code == FAULT_NONE) fault_out_of_memory(fault);
    /* Only our own faults are logged: the causes of others can quote a client. */
    if (fault->code == FAULT_INTERNAL) cli_note(d->service.cli, "%s", fault->cause);
    return text || fault->code == FAULT_CLIENT_GONE ? text : http_json_error(fault);
}

static enum MHD_Result answer(http_daemon *d, http_request *r, struct MHD_Connection *connection)
{
    http_call *call = &r->call;
    http_client *client = client_of(connection);
    client_excuse(client);
    char *text = make_answer(d, call);
    client_await(&d->clients, client);
    r->is_answered = true;
    metrics_count_request(&d->service.metrics, call->fault.code);
    if (!text) return MHD_NO;

    size_t length = strlen(text);
    client_allow_for(client, length);
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(length, text, free);
    if (!response) {
        free(text);
        return MHD_NO;
    }
    enum MHD_Result queued =
        add_headers(response, call, is_draining(d))
            ? MHD_queue_response(connection, fault_status(call->fault.code), response)
            : MHD_NO;
    MHD_destroy_response(response);
    return queued;
}

/* ---- libmicrohttpd's calls ---- */

/* Called for a request's head, then for each piece of its body, and then once more. MHD_NO closes
 * the connection. */
static enum MHD_Result on_request(void *daemon, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_length, void **state)
{
    (void)version;
    http_daemon *d = daemon;
    http_request *r = *state;
    http_client *client = client_of(connection);
    if (!r) {
        *state = r = client ? calloc(1, sizeof *r) : NULL;
        if (!r) return MHD_NO;
        r->call.client = client->socket;
        client_await(&d->clients, client);
        return take_head(d, r, connection, method, path) ? answer(d, r, connection) : MHD_YES;
    }
    if (*piece_length == 0) return answer(d, r, connection);
    take_piece(r, client, piece, *piece_length);
    *piece_length = 0;
    return r->received <= r->call.most_bytes + MOST_WASTED_BYTES ? MHD_YES : MHD_NO;
}

static void on_request_end(void *daemon, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode how)
{
    (void)how;
    http_daemon *d = daemon;
    http_request *r = *state;
    if (!r) return;
    if (!r->is_answered) metrics_count_request(&d->service.metrics, FAULT_CLIENT_GONE);
    client_await(&d->clients, client_of(connection));
    secret_free(r->call.body, r->call.length);
    wz_lock(&d->lock);
    d->accepted -= r->is_accepted;
    d->body_bytes -= r->capacity;
    wz_unlock(&d->lock);
    free(r);
    *state = NULL;
}

static void on_connection(void *daemon, struct MHD_Connection *connection, void **client,
                          enum MHD_ConnectionNotificationCode event)
{
    http_daemon *d = daemon;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED)
        clients_remove(&d->clients, *client);
    else
        *client = clients_add(
            &d->clients,
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
}

/* ---- The whole ---- */

int daemon_start(http_daemon *d)
{
    d->lock = WZ_MUTEX_INIT;
    d->clients.lock = WZ_MUTEX_INIT;
    if (!metrics_create(&d->service.metrics, d->service.circuits))
        return cli_fail(d->service.cli, "out of memory");
    /* It is given no log, since its messages quote requests. */
    // clang-format off
    d->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC,
        0, NULL, NULL, on_request, d,
        MHD_OPTION_LISTEN_SOCKET, d->listener.socket,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)d->most_accepted + SPARE_CONNECTIONS,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK_BYTES,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, d,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, d,
        MHD_OPTION_END);
    // clang-format on
    return d->daemon ? CLI_OK : cli_fail(d->service.cli, "cannot start libmicrohttpd");
}

void daemon_drain(http_daemon *d)
{
    wz_lock(&d->lock);
    d->is_draining = true;
    wz_unlock(&d->lock);
    /* The socket may not be closed while the daemon runs, but this has the system refuse callers
     * instead of leaving them to wait. */
    MHD_quiesce_daemon(d->daemon);
    shutdown(d->listener.socket, SHUT_RDWR);
}

bool daemon_is_idle(http_daemon *d)
{
    wz_lock(&d->lock);
    bool idle = d->accepted == 0;
    wz_unlock(&d->lock);
    return idle;
}

void daemon_stop(http_daemon *d)
{
    if (d->daemon) MHD_stop_daemon(d->daemon);
    metrics_destroy(&d->service.metrics);
    listener_close(&d->listener);
}
