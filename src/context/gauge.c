/* Timing this machine's CPU at one kind of work. It is quick enough to need no cache. */
#include <math.h>

#include "base/os/system.h"
#include "context/context.h"

enum { ROUNDS = 3 }; /* The best counts, since the system may interrupt one. */

static const double ROUND_SECONDS = 1e-4;

/* Run the gauge until the clock shows `length` more than `*now`, and return the seconds for each
 * run. A browser's clock is coarse, but this ends just as it moves, and so the next starts then. */
static double run_for(double *now, double length, wz_cpu_gauge *gauge, const void *argument)
{
    double start = *now;
    unsigned runs = 0;
    for (; *now - start <= length; runs++, *now = wz_now()) gauge(argument);
    return (*now - start) / runs;
}

double wz_time_gauge(wz_cpu_gauge *gauge, const void *argument)
{
    double now = wz_now(), best = INFINITY;
    run_for(&now, 0, gauge, argument);
    for (unsigned round = 0; round < ROUNDS; round++)
        best = fmin(best, run_for(&now, ROUND_SECONDS, gauge, argument));
    return best;
}

double wz_gauge_cpu(wezk_context *ctx, wz_cpu_gauge *gauge, const void *argument)
{
    if (ctx->options.device != WEZK_DEVICE_AUTO || ctx->no_hardware) return 0;
    size_t i = 0;
    while (i + 1 < WZ_MAX_GAUGES && ctx->gauged[i].gauge && ctx->gauged[i].gauge != gauge) i++;
    if (ctx->gauged[i].gauge != gauge) ctx->gauged[i].seconds = wz_time_gauge(gauge, argument);
    ctx->gauged[i].gauge = gauge;
    return ctx->gauged[i].seconds;
}
