#include "server/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/system.h"

extern char **environ; // NOLINT(readability-redundant-declaration): not every system declares it

enum {
    /* Beyond a lane for each processor: for the witnesses that wait for a GPU or are on it, and for
     * the proofs that are being blinded. */
    SPARE_LANES = 6,

    /* After so many failed starts in a row, `auto` does without the GPU, and after one more, jobs
     * no longer wait for a prover. */
    STARTS_WITH_GPU = 3,

    ATTEND_MILLISECONDS = 100,
    FAREWELL_MILLISECONDS = 10000 /* for a prover to wipe the device and end */
};

static const double LONGEST_PAUSE_SECONDS = 10; /* between failed starts */

/* How long a prover goes on without a GPU that there once was, in seconds. It doubles with each
 * that finds the GPU still missing, so one that is gone for good costs few restarts. */
static const double FIRST_LEAST_LIFE = 60, LAST_LEAST_LIFE = 3600;

const cli_option supervisor_as_prover = {.name = "--as-prover"};

/* ---- Starting ---- */

/* The second of the pair is left open across exec, for the prover. */
static bool open_socket(int *ours, int *theirs)
{
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0) return false;
    fcntl(pair[0], F_SETFD, FD_CLOEXEC);
    *ours = pair[0];
    *theirs = pair[1];
    return true;
}

static void close_all(int *sockets, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (sockets[i] >= 0) close(sockets[i]);
        sockets[i] = -1;
    }
}

/* The prover never takes the signals that stop the server. A terminal or a service manager sends
 * them to both, and it must stay for the work that was accepted. */
static bool spawn(supervisor *s, int control)
{
    static const char own_image[] = "/proc/self/exe"; /* the same even after an upgrade */
    sigset_t stopping;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGINT);
    sigaddset(&stopping, SIGHUP);

    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &stopping);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_init(&actions);
    int error = posix_spawn_file_actions_adddup2(&actions, control, STDIN_FILENO);
    if (error == 0)
        error = posix_spawnp(&s->prover, wz_exists(own_image) ? own_image : s->argv[0], &actions,
                             &attributes, s->argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) s->prover = 0;
    errno = error;
    return error == 0;
}

/* If the prover is dead already, the next look at the control socket shows it. */
static void give_orders(const supervisor *s, const int *lanes)
{
    channel_orders orders = {
        .circuits = s->circuits->count,
        .lanes = s->lane_count,
        .least_life = s->least_life,
        .usual_gpus = s->most_gpus,
        .without_gpu =
            s->failed_starts >= STARTS_WITH_GPU && s->cli->options.device == WEZK_DEVICE_AUTO,
        .is_restart = s->has_been_ready,
    };
    bool sent = channel_send(s->control, &orders, sizeof orders);
    for (size_t i = 0; i < orders.circuits && sent; i++)
        sent = channel_send(s->control, &s->circuits->all[i].files, sizeof(circuit_files));
    if (sent) channel_send(s->control, lanes, s->lane_count * sizeof *lanes);
}

static bool start(supervisor *s)
{
    /* The second half of s->lanes holds the prover's ends until it has them. */
    int control = -1, *lanes = s->lanes + s->lane_count;
    bool started = open_socket(&s->control, &control);
    for (size_t i = 0; i < s->lane_count && started; i++)
        started = open_socket(&s->lanes[i], &lanes[i]);
    started = started && spawn(s, control);
    if (!started) cli_note(s->cli, "cannot start a prover: %s", strerror(errno));
    close_all(&control, 1);
    if (started) give_orders(s, lanes);
    close_all(lanes, s->lane_count);
    return started;
}

static bool welcome(supervisor *s)
{
    channel_greeting greeting;
    if (!channel_receive(s->control, &greeting, sizeof greeting)) return false;
    for (size_t i = 0; i < s->circuits->count; i++) {
        circuit_sizes sizes;
        if (!channel_receive(s->control, &sizes, sizeof sizes)) return false;
        if (!s->has_been_ready) s->circuits->all[i].sizes = sizes;
    }
    s->is_ready = s->has_been_ready = true;
    s->failed_starts = 0;
    if (greeting.gpus > s->most_gpus) s->most_gpus = greeting.gpus;
    s->least_life =
        greeting.gpus == s->most_gpus ? FIRST_LEAST_LIFE : fmin(2 * s->least_life, LAST_LEAST_LIFE);
    if (greeting.gpus == 0)
        cli_note(s->cli, "prover %d is ready, on the CPU", s->prover);
    else
        cli_note(s->cli, "prover %d is ready, on %u GPU%s", s->prover, greeting.gpus,
                 greeting.gpus > 1 ? "s" : "");
    queue_open(s->queue, s->lanes, s->lane_count, greeting.gpus);
    return true;
}

/* ---- Ending ---- */

/* Returns its status, as waitpid gives it. One that is ending by itself keeps its own. */
static int reap(supervisor *s)
{
    int status = 0;
    kill(s->prover, SIGKILL);
    while (waitpid(s->prover, &status, 0) < 0 && errno == EINTR) continue;
    s->prover = 0;
    return status;
}

/* Returns whether there is reason to start another. */
static bool plan_next_start(supervisor *s)
{
    if (!s->is_ready) s->failed_starts++;
    s->is_ready = false;
    bool is_down = s->failed_starts > STARTS_WITH_GPU;
    queue_close(s->queue, is_down ? PROVER_DOWN : PROVER_STARTING);
    close_all(s->lanes, s->lane_count);
    close_all(&s->control, 1);

    double pause = 0.1 * s->failed_starts * s->failed_starts;
    s->next_start = wz_now() + fmin(pause, LONGEST_PAUSE_SECONDS);
    return s->has_been_ready || !is_down;
}

static bool bury(supervisor *s)
{
    pid_t prover = s->prover;
    int status = reap(s);
    if (WIFSIGNALED(status))
        cli_note(s->cli, "prover %d has died: %s", prover, strsignal(WTERMSIG(status)));
    else if (!s->has_been_ready && WEXITSTATUS(status) != PROVER_LOST_DEVICE)
        return false; /* It has said what is wrong with the files or the options. */
    else
        cli_note(s->cli, "prover %d has ended", prover);
    return plan_next_start(s);
}

/* ---- The whole ---- */

bool supervisor_attend(supervisor *s)
{
    if (!s->prover && wz_now() >= s->next_start && !start(s)) return plan_next_start(s);
    /* With no prover there is no socket, and this only sleeps. */
    if (!channel_wait(s->control, ATTEND_MILLISECONDS)) return true;
    return (!s->is_ready && welcome(s)) || bury(s);
}

bool supervisor_create(supervisor *s, cli_session *cli, circuit_list *circuits, job_queue *queue,
                       char *const *argv)
{
    size_t argc = 0, threads = cli->options.threads ? cli->options.threads : wz_processor_count();
    while (argv[argc]) argc++;
    *s = (supervisor){.cli = cli, .circuits = circuits, .queue = queue, .control = -1};
    s->argv = calloc(argc + 2, sizeof *s->argv);
    s->lanes = malloc(2 * (threads + SPARE_LANES) * sizeof *s->lanes);
    if (!s->argv || !s->lanes) return false;

    s->lane_count = threads + SPARE_LANES;
    for (size_t i = 0; i < 2 * s->lane_count; i++) s->lanes[i] = -1;
    s->argv[0] = argv[0];
    s->argv[1] = (char *)supervisor_as_prover.name;
    for (size_t i = 1; i < argc; i++) s->argv[i + 1] = argv[i];
    return true;
}

void supervisor_destroy(supervisor *s)
{
    queue_close(s->queue, PROVER_DOWN);
    close_all(s->lanes, s->lane_count);
    if (s->is_ready) channel_wait(s->control, FAREWELL_MILLISECONDS);
    if (s->prover) reap(s);
    close_all(&s->control, 1);
    free(s->lanes);
    free(s->argv);
}
