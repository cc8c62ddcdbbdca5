/* Lists of points in files, taken a run at a time, so that memory does not grow with the file. */
#ifndef WZ_CEREMONY_RUNS_H
#define WZ_CEREMONY_RUNS_H

#include "ceremony/encoding.h"
#include "points/points.h"

/* The engine and the buffers of one command. */
typedef struct {
    wezk_context *ctx;
    const wz_curve *curve;
    wz_points_job *job;
    size_t capacity; /* the most points in a run */
    uint64_t *points;
    uint8_t *bytes, *high;
    wz_scalar *weights;
} wz_runner;

/* `longest` is the number of points in the longest list. End it after a failure too; that wipes
 * any secrets from the engine, and is right for a zeroed runner. */
wezk_status wz_runner_begin(wezk_context *ctx, wz_runner *runner, const wz_points_work *work,
                            uint64_t longest);
void wz_runner_end(wz_runner *runner);

typedef struct {
    const char *name; /* for "point 7 of section 2 is not on the curve" */
    const wz_group *g;
    wz_source source; /* whole points */
    wz_encoding encoding;
    uint64_t skipped; /* points of that name that come before the source, for messages */
    bool finite;      /* infinity is a fault */
    bool tested;      /* these points have been tested already, or will only be hashed */
} wz_point_list;

static inline uint64_t wz_list_length(const wz_point_list *list)
{
    return list->source.length / wz_encoded_bytes(list->g, list->encoding);
}

/* Up to the runner's capacity of consecutive points, from number `first` of their list. */
typedef struct {
    const wz_group *g;
    uint64_t first;
    size_t count;
    uint64_t *points;
} wz_run;

/* Read, decode and test each run in turn, and pass it to `take`, which may change its points. */
typedef wezk_status (*wz_run_fn)(void *user, const wz_run *run);
wezk_status wz_for_each_run(wz_runner *runner, const wz_point_list *list, wz_run_fn take,
                            void *user);

/* The same into the caller's memory, which has room for the whole list. */
wezk_status wz_read_list(wz_runner *runner, uint64_t *points, const wz_point_list *list);

/* Pass `count` points that are in memory to `take` in runs. */
wezk_status wz_split_into_runs(const wz_runner *runner, const wz_group *g, uint64_t *points,
                               uint64_t count, wz_run_fn take, void *user);

/* Test points that we have just computed. A fault is the device's: WEZK_ERR_DEVICE. */
wezk_status wz_check_own_run(wz_runner *runner, const wz_run *run);

/* The run's bytes, which last until the runner's next read or encoding. */
const uint8_t *wz_encode_run(wz_runner *runner, const wz_run *run, wz_encoding encoding);
void wz_encode_run_to(const wz_runner *runner, uint8_t *bytes, const wz_run *run,
                      wz_encoding encoding);

static inline size_t wz_run_bytes(const wz_run *run, wz_encoding encoding)
{
    return run->count * wz_encoded_bytes(run->g, encoding);
}

#endif
