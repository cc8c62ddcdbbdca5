#include "ceremony/sideline.h"

#include "base/memory.h"

static void *take_run(void *argument)
{
    wz_sideline *line = argument;
    line->take(line->user, &line->run, line->bytes);
    return NULL;
}

static void wait_for(wz_sideline *line)
{
    if (line->busy) wz_thread_join(line->thread);
    line->busy = false;
}

wezk_status wz_sideline_give(wz_sideline *line, const wz_runner *runner, const wz_run *run)
{
    enum { LEAST_POINTS = 1 << 10 }; /* that are worth a thread */
    wezk_context *ctx = runner->ctx;
    if (!line->bytes) line->bytes = wz_alloc(runner->capacity, wz_affine_bytes(runner->curve->g2));
    if (!line->bytes) return wz_out_of_memory(&ctx->error, "a run of points");
    wait_for(line);
    line->run = *run;
    wz_encode_run_to(runner, line->bytes, run, line->encoding);
    line->busy = run->count >= LEAST_POINTS && wz_pool_threads(ctx->pool) > 1 &&
                 wz_thread_start(&line->thread, take_run, line);
    if (!line->busy) take_run(line);
    return WEZK_OK;
}

void wz_sideline_end(wz_sideline *line)
{
    wait_for(line);
    wz_free(line->bytes);
    line->bytes = NULL;
}

static void hash_bytes(void *user, const wz_run *run, const uint8_t *bytes)
{
    wz_hashing_line *h = user;
    wz_blake2b_update(&h->hash, bytes, wz_run_bytes(run, h->line.encoding));
}

void wz_hashing_line_start(wz_hashing_line *h, wz_blake2b hash, wz_encoding encoding)
{
    *h = (wz_hashing_line){.line = {.encoding = encoding, .take = hash_bytes, .user = h},
                           .hash = hash};
}
