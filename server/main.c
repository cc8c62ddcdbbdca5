/* wezk-server. This process speaks HTTP and keeps the queue; a child of it, the prover, proves. */
#include <signal.h>
#include <sys/resource.h>

#include "base/os/process.h"
#include "cli/groth16/options.h"
#include "server/http/daemon.h"
#include "server/prover/prover.h"
#include "server/secrets.h"
#include "server/supervisor.h"

#define USUAL_ADDRESS "127.0.0.1:8716"
enum { USUAL_QUEUE = 256, USUAL_TIMEOUT = 30 };

static const cli_option address = {.name = "--listen",
                                   .value = "HOST:PORT",
                                   .help = "(default: " USUAL_ADDRESS
                                           "); any but loopback needs a token"};
static const cli_option token_file = {.name = "--token-file",
                                      .value = "FILE",
                                      .help = "every request must bear the token in this file"};
static const cli_option queue_length = {.name = "--queue",
                                        .value = "N",
                                        .least = 1,
                                        .most = 10000,
                                        .help = "the most requests to have in hand (default: 256)"};
static const cli_option timeout = {.name = "--timeout",
                                   .value = "SECONDS",
                                   .least = 1,
                                   .most = 86400,
                                   .help = "how long to wait for a client (default: 30)"};

typedef struct {
    cli_session cli; /* first, so that the command finds the rest */
    char *const *argv;
} server_session;

/* ---- The process ---- */

static atomic_bool is_stopping;

static void on_stop_signal(int number)
{
    (void)number;
    is_stopping = true;
}

/* A signal that is ignored, as under nohup, stays so. */
static void stop_on(int number, int flags)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_IGN) return;
    action.sa_handler = on_stop_signal;
    action.sa_flags = SA_RESTART | flags;
    sigaction(number, &action, NULL);
}

static void catch_stop_signals(void)
{
    stop_on(SIGTERM, 0);
    stop_on(SIGHUP, 0);
    stop_on(SIGINT, (int)SA_RESETHAND); /* A second Ctrl-C does not wait. */
}

/* Each connection, lane and file takes a descriptor, and the usual limit is only 1,024. */
static void allow_many_descriptors(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

/* ---- Serving ---- */

static int choose_address(cli_session *cli, http_daemon *http)
{
    const char *text = cli_value(&cli->args, &address);
    const char *token_path = cli_value(&cli->args, &token_file);
    int result = listener_resolve(cli, &http->listener, text ? text : USUAL_ADDRESS);
    if (result != CLI_OK) return result;
    if (token_path) return guard_read_token(cli, &http->guard, token_path);
    if (listener_is_loopback(&http->listener)) return CLI_OK;
    return cli_usage(cli, "other machines could reach %s, so it needs --token-file",
                     http->listener.text);
}

static int serve(cli_session *cli, http_daemon *http, supervisor *s)
{
    catch_stop_signals();
    while (!s->has_been_ready && !is_stopping)
        if (!supervisor_attend(s)) return CLI_FAILED;
    if (is_stopping) return CLI_OK;
    if (daemon_start(http) != CLI_OK) return CLI_FAILED;
    cli_note(cli, "listening on http://%s", http->listener.text);

    for (bool draining = false; !draining || !daemon_is_idle(http);) {
        supervisor_attend(s);
        clients_dismiss_late(&http->clients);
        if (draining || !is_stopping) continue;
        draining = true;
        daemon_drain(http);
        cli_note(cli, "stopping, once the accepted requests are answered");
    }
    return CLI_OK;
}

static int run_server(cli_session *cli, char *const *argv)
{
    circuit_list circuits = {0};
    job_queue queue;
    queue_create(&queue);
    http_daemon http = {
        .service = {.cli = cli, .circuits = &circuits, .queue = &queue},
        .clients = {.patience = (double)cli_number(&cli->args, &timeout, USUAL_TIMEOUT)},
        .most_accepted = cli_number(&cli->args, &queue_length, USUAL_QUEUE)};
    allow_many_descriptors();

    /* This context only reads verifying keys and the token, so it never opens a GPU. */
    if (!cli_context(cli)) return CLI_FAILED;
    int result = choose_address(cli, &http);
    if (result == CLI_OK) result = circuits_open(cli, &circuits, cli->args.operands[0]);
    if (result == CLI_OK) result = listener_open(cli, &http.listener);
    if (result == CLI_OK) {
        supervisor s;
        result = supervisor_create(&s, cli, &circuits, &queue, argv)
                     ? serve(cli, &http, &s)
                     : cli_fail(cli, "out of memory");
        supervisor_destroy(&s);
    }
    daemon_stop(&http);
    circuits_destroy(&circuits);
    return result;
}

static int run(cli_session *cli)
{
    secrets_forbid_core_dumps();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* If it were ignored, the prover's exit status would be lost. */
    cli->options.insecure = cli_flag(&cli->args, &cli_insecure);
    if (cli_flag(&cli->args, &supervisor_as_prover)) return prover_run(cli);
    return run_server(cli, ((server_session *)cli)->argv);
}

static const cli_command command = {
    .about = "Serve Groth16 proofs over HTTP, for every NAME.zkey in DIR, and from inputs too\n"
             "where there is a NAME.wasm:\n\n"
             "  POST /circuits/NAME/prove    inputs as application/json, or a .wtns as\n"
             "                               application/octet-stream\n"
             "  POST /circuits/NAME/verify   what prove answers\n"
             "  GET  /circuits/NAME/verification_key.json, /circuits, /health, /metrics",
    .forms =
        CLI_LIST(cli_form, &(const cli_form){.operands = "DIR", .least = 1, .most = 1, .run = run}),
    .options = CLI_LIST(cli_option, &address, &token_file, &queue_length, &timeout, &cli_insecure,
                        &supervisor_as_prover),
};

int main(int argc, char **argv)
{
    static const cli_command *const commands[] = {&command, NULL};
    static const cli_program program = {
        .name = "wezk-server", .commands = commands, .writes_no_files = true};
    (void)argc;
    wz_program_start();
    server_session self = {.cli = {.program = &program, .speaker = program.name}, .argv = argv};
    return cli_main(&self.cli, argv);
}
