/* The overrides of wezk_tune. A module defines a knob beside the choice that it replaces, and
 * src/catalogue/knobs.c lists them all. */
#ifndef WZ_BASE_TUNING_H
#define WZ_BASE_TUNING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WZ_MAX_KNOBS = 16 };

typedef struct {
    const char *name;
    uint32_t least, most; /* 0 is allowed too, and leaves the choice to the library */
} wz_knob;

/* The knobs that have been set. Zeroed, it has none. */
typedef struct {
    size_t count;
    const wz_knob *knobs[WZ_MAX_KNOBS];
    uint32_t values[WZ_MAX_KNOBS];
} wz_tuning;

void wz_tune(wz_tuning *tuning, const wz_knob *knob, uint32_t value);

/* The knob's value, or `usual` if it has none. */
uint32_t wz_tuned(const wz_tuning *tuning, const wz_knob *knob, uint32_t usual);

/* 1 keeps to portable C, whatever instructions the processor has. */
extern const wz_knob wz_knob_plain_cpu;

static inline bool wz_plain_cpu(const wz_tuning *tuning)
{
    return wz_tuned(tuning, &wz_knob_plain_cpu, false);
}

#endif
