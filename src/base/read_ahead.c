#include "base/read_ahead.h"

#include "base/bits.h"

enum { STEP = 256 << 10 }; /* Stopping waits for at most this many bytes. */

static void *read_sources(void *argument)
{
    wz_read_ahead *job = argument;
    char dropped[STEP];
    wz_error ignored;
    for (const wz_source *source = job->sources; source < job->sources + job->count; source++)
        for (uint64_t at = 0; source->concurrent && at < source->length; at += STEP)
            if (job->stopped || wz_source_read(source, &ignored, dropped, at,
                                               wz_min(STEP, source->length - at)) != WEZK_OK)
                return NULL;
    return NULL;
}

void wz_read_ahead_start(wz_read_ahead *job)
{
    job->started = wz_thread_start(&job->thread, read_sources, job);
}

void wz_read_ahead_stop(wz_read_ahead *job)
{
    job->stopped = true;
    if (job->started) wz_thread_join(job->thread);
}
