#include "server/queue.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <time.h>

enum {
    /* A job that two provers have died with may be the cause. From then on it runs alone, so that
     * it takes no others with it, and is given up after two more. */
    DEATHS_TO_SUSPECT = 2,
    DEATHS_TO_GIVE_UP = 4,

    /* Running jobs' witnesses may take this much together, unless there are only the fewest. */
    MOST_WITNESS_BYTES = 1 << 30,
    FEWEST_RUNNING = 3,

    LOOK_MILLISECONDS = 50, /* between looks at whether the client is still there */
    NO_LANE = -1
};

/* A job's place in the queue, on its thread's stack. */
struct queue_place {
    queue_job *job;
    uint64_t arrival;
    unsigned deaths;
    int lane;
    wz_condition called;
    queue_place *next;
};

/* A client that has only stopped sending looks the same, and nothing short of a write tells them
 * apart. */
static bool has_gone(int client)
{
#ifdef POLLRDHUP /* This sees the end even behind unread bytes, such as a further request. */
    return poll(&(struct pollfd){.fd = client, .events = POLLRDHUP}, 1, 0) > 0;
#else
    char byte;
    ssize_t length = recv(client, &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    return length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR);
#endif
}

/* ---- With the lock held ---- */

static bool is_suspect(const queue_place *place)
{
    return place->deaths >= DEATHS_TO_SUSPECT;
}

static bool may_run(const job_queue *q, const queue_place *place)
{
    if (q->now.state != PROVER_READY || q->idle == 0 || q->one_runs_alone) return false;
    if (is_suspect(place)) return q->now.running == 0;
    return q->now.running < FEWEST_RUNNING ||
           q->witness_bytes + place->job->witness_bytes <= MOST_WITNESS_BYTES;
}

static void join(job_queue *q, queue_place *place)
{
    queue_place **link = &q->first;
    while (*link && (*link)->arrival < place->arrival) link = &(*link)->next;
    place->next = *link;
    *link = place;
    q->now.waiting++;
}

static void leave(job_queue *q, const queue_place *place)
{
    queue_place **link = &q->first;
    while (*link && *link != place) link = &(*link)->next;
    *link = place->next;
    q->now.waiting--;
}

static void hand_out_lanes(job_queue *q)
{
    while (q->first && may_run(q, q->first)) {
        queue_place *place = q->first;
        leave(q, place);
        place->lane = q->lanes[--q->idle];
        q->now.running++;
        q->witness_bytes += place->job->witness_bytes;
        q->one_runs_alone = is_suspect(place);
        wz_wake_one(&place->called);
    }
}

static void give_lane_back(job_queue *q, queue_place *place)
{
    q->lanes[q->idle++] = place->lane;
    place->lane = NO_LANE;
    q->witness_bytes -= place->job->witness_bytes;
    q->one_runs_alone = false;
    if (--q->now.running == 0) wz_wake_one(&q->all_back);
}

static void wait_a_little(job_queue *q, queue_place *place)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long nanoseconds = until.tv_nsec + LOOK_MILLISECONDS * 1000000L;
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_timedwait(&place->called, &q->lock, &until);
}

static bool wait_for_lane(job_queue *q, queue_place *place)
{
    join(q, place);
    hand_out_lanes(q);
    bool gone = false;
    while (place->lane == NO_LANE && q->now.state != PROVER_DOWN && !gone) {
        wait_a_little(q, place);
        if (place->lane != NO_LANE) break;
        wz_unlock(&q->lock);
        gone = has_gone(place->job->client);
        wz_lock(&q->lock);
    }
    if (place->lane != NO_LANE) return true;
    leave(q, place);
    server_fault *fault = &place->job->result.fault;
    return gone ? fault_set(fault, FAULT_CLIENT_GONE, "the client has gone")
                : fault_set(fault, FAULT_UNAVAILABLE, "the prover cannot be started");
}

/* ---- A job ---- */

/* False if the prover has died. */
static bool exchange(int lane, queue_job *job)
{
    static const channel_job cancel = {.kind = JOB_CANCEL};
    if (!channel_send(lane, &job->header, sizeof job->header) ||
        !channel_send(lane, job->body, job->header.length))
        return false;
    while (!channel_wait(lane, LOOK_MILLISECONDS)) {
        if (!has_gone(job->client)) continue;
        if (!channel_send(lane, &cancel, sizeof cancel)) return false;
        break;
    }
    return channel_receive(lane, &job->result, sizeof job->result) &&
           (job->result.fault.code != FAULT_NONE ||
            channel_receive(lane, job->publics, job->public_count * sizeof *job->publics));
}

void queue_prove(job_queue *q, queue_job *job)
{
    queue_place place = {.job = job, .lane = NO_LANE, .called = WZ_CONDITION_INIT};
    wz_lock(&q->lock);
    place.arrival = q->arrivals++;
    while (wait_for_lane(q, &place)) {
        wz_unlock(&q->lock);
        bool answered = exchange(place.lane, job);
        wz_lock(&q->lock);
        give_lane_back(q, &place);
        if (answered) break;

        /* Its other lanes are as dead, and the supervisor may not have noticed yet. */
        q->now.state = PROVER_STARTING;
        if (++place.deaths == DEATHS_TO_GIVE_UP) {
            fault_set(&job->result.fault, FAULT_INTERNAL,
                      "the prover died on each of %d attempts at this request", DEATHS_TO_GIVE_UP);
            break;
        }
        q->now.retries++;
    }
    hand_out_lanes(q);
    wz_unlock(&q->lock);
}

/* ---- The whole ---- */

void queue_create(job_queue *q)
{
    *q = (job_queue){.lock = WZ_MUTEX_INIT, .all_back = WZ_CONDITION_INIT};
}

queue_figures queue_look(job_queue *q)
{
    wz_lock(&q->lock);
    queue_figures now = q->now;
    wz_unlock(&q->lock);
    return now;
}

void queue_open(job_queue *q, int *lanes, size_t count, unsigned gpus)
{
    wz_lock(&q->lock);
    q->lanes = lanes;
    q->idle = count;
    q->now.state = PROVER_READY;
    q->now.gpus = gpus;
    q->now.provers++;
    hand_out_lanes(q);
    wz_unlock(&q->lock);
}

void queue_close(job_queue *q, prover_state next)
{
    wz_lock(&q->lock);
    q->now.state = PROVER_STARTING;
    while (q->now.running > 0) wz_wait(&q->all_back, &q->lock);
    q->now.state = next;
    q->now.gpus = 0;
    q->lanes = NULL;
    q->idle = 0;
    wz_unlock(&q->lock);
}
