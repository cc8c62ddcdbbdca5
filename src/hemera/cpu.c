/* The CPU engine. Each thread takes a few items at a time and permutes their states together. */
#include "hemera/cpu.h"

enum {
    BUNCH = 8,              /* states in the widest vector */
    TASK_PERMUTATIONS = 256 /* permutations that are worth waking a thread for */
};

typedef struct {
    const wezk_hemera *hemera;
    void (*bunch)(const void *work, size_t first, size_t count);
    const wz_hemera_job *job; /* or else the lists, and one level of their nodes */
    const wz_hemera_lists *lists;
    const wz_listed_node *nodes;
} cpu_work;

static uint8_t *job_input(const wz_hemera_job *job, size_t item)
{
    return job->in_length ? job->in.host + job->in.offset + item * job->in_size : NULL;
}

static uint8_t *job_output(const wz_hemera_job *job, size_t item)
{
    return job->out.host + job->out.offset + item * job->out_size;
}

static uint8_t *listed_digest(const cpu_work *work, uint32_t index)
{
    return (uint8_t *)work->lists->digests.items + index * work->hemera->digest_size;
}

static void permute_bunch(const wezk_hemera *hemera, wz_hemera_state *states, size_t count)
{
    wz_hemera_state *each[BUNCH];
    for (size_t i = 0; i < BUNCH; i++) each[i] = &states[i];
    wz_hemera_permute_many(hemera, each, count);
}

static void squeeze_bunch(const void *user, size_t first, size_t count)
{
    const cpu_work *work = user;
    const wz_hemera_job *job = work->job;
    size_t width = job->kind == WZ_JOB_PERMUTE ? job->out_size : work->hemera->digest_size;
    wz_hemera_state states[BUNCH];
    memcpy(states, job->in.host + job->in.offset + first * sizeof *states, count * sizeof *states);
    for (size_t i = 0; i < count; i++)
        for (unsigned k = 0; k < WZ_HEMERA_RATE; k++)
            states[i].lane[k] = wz_goldilocks_add(0, states[i].lane[k]);

    for (size_t done = 0; done < job->out_size; done += width) {
        if (done > 0 || job->kind == WZ_JOB_PERMUTE) permute_bunch(work->hemera, states, count);
        for (size_t i = 0; i < count; i++)
            memcpy(job_output(job, first + i) + done, &states[i], width);
    }
}

typedef struct {
    wz_sponge sponge;
    const uint8_t *data;
    size_t left;
    uint64_t counter;
    unsigned leaf_flags; /* cleared once the leaf has been started */
    bool padded;
    uint8_t *out;
} message;

static message find_message(const cpu_work *work, size_t item)
{
    const wz_hemera_job *job = work->job;
    if (job)
        return (message){.sponge = job->start,
                         .data = job_input(job, item),
                         .left = wz_min(job->in_size, job->in_length - item * job->in_size),
                         .counter = job->counter + item,
                         .leaf_flags = job->leaf_flags,
                         .out = job_output(job, item)};
    const wz_listed_leaf *leaf = (const wz_listed_leaf *)work->lists->leaves.items + item;
    const uint8_t *bytes = work->lists->bytes.items;
    return (message){.data = leaf->length ? bytes + leaf->offset : NULL,
                     .left = leaf->length,
                     .counter = leaf->counter,
                     .leaf_flags = leaf->flags,
                     .out = listed_digest(work, leaf->out)};
}

/* Make the state ready for the message's next permutation, or return false if it needs no more. */
static bool advance(const wezk_hemera *hemera, message *m)
{
    if (m->left > 0) {
        size_t taken = wz_sponge_fill(&m->sponge, m->data, m->left);
        m->data += taken;
        m->left -= taken;
        if (m->sponge.length % WZ_HEMERA_BLOCK == 0) return true;
    }
    if (!m->padded) {
        wz_sponge_pad(&m->sponge);
        m->padded = true;
        return true;
    }
    if (!m->leaf_flags) return false;
    wz_hemera_start_leaf(hemera, &m->sponge.state, m->counter, m->leaf_flags);
    m->leaf_flags = 0;
    return true;
}

static void sponge_bunch(const void *user, size_t first, size_t count)
{
    const cpu_work *work = user;
    message messages[BUNCH];
    for (size_t i = 0; i < count; i++) messages[i] = find_message(work, first + i);
    for (size_t busy = count; busy > 0;) {
        wz_hemera_state *states[BUNCH];
        busy = 0;
        for (size_t i = 0; i < count; i++)
            if (advance(work->hemera, &messages[i])) states[busy++] = &messages[i].sponge.state;
        if (busy > 0) wz_hemera_permute_many(work->hemera, states, busy);
    }
    for (size_t i = 0; i < count; i++)
        memcpy(messages[i].out, &messages[i].sponge.state, work->hemera->digest_size);
}

typedef struct {
    const uint8_t *left, *right;
    uint8_t *out;
} node_digests;

static node_digests find_digests(const cpu_work *work, wz_hemera_state *state, size_t item)
{
    const wz_hemera_job *job = work->job;
    if (job) {
        *state = job->start.state;
        const uint8_t *pair = job->in.host + job->in.offset + item * job->in_size;
        return (node_digests){
            .left = pair, .right = pair + work->hemera->digest_size, .out = job_output(job, item)};
    }
    const wz_listed_node *node = &work->nodes[item];
    *state = (wz_hemera_state){.lane[WZ_LANE_FLAGS] = node->flags};
    return (node_digests){.left = listed_digest(work, node->left),
                          .right = listed_digest(work, node->right),
                          .out = listed_digest(work, node->out)};
}

static void node_bunch(const void *user, size_t first, size_t count)
{
    const cpu_work *work = user;
    const wezk_hemera *hemera = work->hemera;
    wz_hemera_state states[BUNCH];
    node_digests nodes[BUNCH];
    for (size_t i = 0; i < count; i++) nodes[i] = find_digests(work, &states[i], first + i);
    for (unsigned turn = 0; turn < wz_hemera_node_permutations(hemera); turn++) {
        for (size_t i = 0; i < count; i++)
            wz_hemera_add_children(hemera, &states[i], nodes[i].left, nodes[i].right, turn);
        permute_bunch(hemera, states, count);
    }
    for (size_t i = 0; i < count; i++) memcpy(nodes[i].out, &states[i], hemera->digest_size);
}

static void run_range(void *user, size_t begin, size_t end)
{
    const cpu_work *work = user;
    for (size_t i = begin; i < end; i += BUNCH) work->bunch(work, i, wz_min(BUNCH, end - i));
}

static void run_on_threads(cpu_work work, size_t count, uint64_t permutations)
{
    wz_pool *pool = work.hemera->ctx->pool;
    uint64_t worthwhile = wz_div_up(TASK_PERMUTATIONS, permutations);
    /* Whole bunches, unless that would leave threads idle: a thread gains more than a lane. */
    uint64_t fair = wz_max(wz_div_up(count, wz_pool_threads(pool)), worthwhile);
    wz_parallel_ranges(pool, count, wz_min(wz_round_up(worthwhile, BUNCH), fair), run_range, &work);
}

void wz_hemera_cpu_job(const wezk_hemera *hemera, const wz_hemera_job *job)
{
    cpu_work work = {.hemera = hemera, .bunch = squeeze_bunch, .job = job};
    if (job->kind == WZ_JOB_SPONGE) work.bunch = sponge_bunch;
    if (job->kind == WZ_JOB_NODE) work.bunch = node_bunch;
    run_on_threads(work, job->count, wz_hemera_job_permutations(hemera, job));
}

void wz_hemera_cpu_lists(const wezk_hemera *hemera, const wz_hemera_lists *lists)
{
    size_t leaves = lists->leaves.count;
    run_on_threads((cpu_work){.hemera = hemera, .bunch = sponge_bunch, .lists = lists}, leaves,
                   lists->bytes.count / wz_max(leaves, 1) / WZ_HEMERA_BLOCK + 2);
    for (size_t level = 0; level < WZ_COUNT(lists->nodes); level++)
        run_on_threads((cpu_work){.hemera = hemera,
                                  .bunch = node_bunch,
                                  .lists = lists,
                                  .nodes = lists->nodes[level].items},
                       lists->nodes[level].count, wz_hemera_node_permutations(hemera));
}
