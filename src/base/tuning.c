#include "base/tuning.h"

const wz_knob wz_knob_plain_cpu = {.name = "plain-cpu", .least = 1, .most = 1};

/* The knob's position, or the count if it has not been set. */
static size_t find(const wz_tuning *tuning, const wz_knob *knob)
{
    size_t i = 0;
    while (i < tuning->count && tuning->knobs[i] != knob) i++;
    return i;
}

void wz_tune(wz_tuning *tuning, const wz_knob *knob, uint32_t value)
{
    size_t i = find(tuning, knob);
    if (i == tuning->count) tuning->knobs[tuning->count++] = knob;
    tuning->values[i] = value;
}

uint32_t wz_tuned(const wz_tuning *tuning, const wz_knob *knob, uint32_t usual)
{
    size_t i = find(tuning, knob);
    return i < tuning->count && tuning->values[i] ? tuning->values[i] : usual;
}
