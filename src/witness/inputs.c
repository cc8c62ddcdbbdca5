#include "witness/inputs.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/memory.h"
#include "witness/circom/input_table.h"
#include "witness/names.h"

enum { SHOWN_NAME = 200 };

/* What exceptionHandler gets from setInputSignal. */
enum { NOT_FOUND = 1, TOO_MANY = 2, PAST_THE_END = 6 };

static uint64_t hash_of(const char *name)
{
    return wz_name_hash(name, strlen(name));
}

static bool has_sizes(const wezk_calculator *calculator)
{
    return calculator->module.exports[WZ_GET_SIGNAL_SIZE] != WZ_NO_FUNCTION;
}

static wz_input_table table_of(const wezk_calculator *calculator)
{
    return (wz_input_table){.layout = &calculator->layout,
                            .has_sizes = has_sizes(calculator),
                            .inputs = calculator->inputs};
}

/* `run` is used only if the layout is not known, because the module's own getInputSignalSize reads
 * the library's scratch space for an unknown name, and so may give any size for it. */
static wezk_status find_size(size_t *size, const wezk_calculator *calculator, wz_run *run,
                             const char *name)
{
    uint64_t hash = hash_of(name);
    if (calculator->layout.curve) {
        *size = wz_input_named(table_of(calculator), hash).size;
        return WEZK_OK;
    }
    *size = WZ_UNKNOWN_SIZE;
    if (!has_sizes(calculator)) return WEZK_OK;
    uint32_t answer = 0;
    wezk_status status = wz_machine_export(run->machine, &answer, WZ_GET_SIGNAL_SIZE,
                                           (uint32_t)(hash >> 32), (uint32_t)hash, 0);
    *size = answer <= INT32_MAX ? answer : 0;
    return status;
}

wezk_status wz_calculator_signal_size(wezk_context *ctx, size_t *size,
                                      const wezk_calculator *calculator, const char *name)
{
    wz_run *run = NULL;
    *size = 0;
    wezk_status status =
        calculator->layout.curve ? WEZK_OK : wz_run_create(ctx, &run, calculator, WZ_LITERAL);
    if (status == WEZK_OK) status = find_size(size, calculator, run, name);
    wz_run_destroy(run);
    return status;
}

/* A name as it may go into a message: short, and unable to steer a terminal. */
typedef struct {
    char text[SHOWN_NAME];
} shown_name;

static shown_name show(const char *name)
{
    shown_name shown = {""};
    for (size_t i = 0; name[i] && i + 1 < SHOWN_NAME; i++)
        shown.text[i] = (char)(name[i] < ' ' || name[i] > '~' ? '?' : name[i]);
    return shown;
}

/* Applications look for the first words of these messages, which are snarkjs's. */

static wezk_status refuse_unknown(wz_error *error, const char *name)
{
    return wz_fail(error, WEZK_ERR_FORMAT, "Signal %s not found among the circuit's inputs",
                   show(name).text);
}

static wezk_status check_signal(wz_run *run, const wezk_signal *signal)
{
    wz_error *error = &run->ctx->error;
    if (!signal->name) return wz_null_argument(error, "a signal's name");
    if (!signal->scalars && signal->count > 0) return wz_null_argument(error, "a signal's array");
    size_t size;
    wezk_status status = find_size(&size, run->calculator, run, signal->name);
    if (status != WEZK_OK) return status;
    if (size == 0 && signal->count > 0) return refuse_unknown(error, signal->name);
    if (size != WZ_UNKNOWN_SIZE && signal->count != size)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "%s values for input signal %s: it takes %zu, not %zu",
                       signal->count < size ? "Not enough" : "Too many", show(signal->name).text,
                       size, signal->count);
    size_t bad = wz_fe_find_unreduced(run->calculator->curve->fr, signal->scalars, signal->count);
    if (bad == signal->count) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "value %zu of input signal %s is not below the field's modulus", bad,
                   show(signal->name).text);
}

static int compare_hashes(const void *a, const void *b)
{
    return (wz_load64(a) > wz_load64(b)) - (wz_load64(a) < wz_load64(b));
}

/* A name may come only once, and a field not beside its whole bus. circom's module has a check for
 * this, but it never fires, and a repeated signal would stand in for a missing one. */
static wezk_status check_repeats(wz_run *run, const wezk_signal *signals, size_t count)
{
    uint64_t *hashes = wz_alloc(count, sizeof *hashes);
    if (!hashes) return wz_run_out_of_memory(run);
    for (size_t i = 0; i < count; i++) hashes[i] = hash_of(signals[i].name);
    qsort(hashes, count, sizeof *hashes, compare_hashes);
    const char *repeated = NULL;
    for (size_t i = 0; i < count && !repeated; i++) {
        uint64_t hash = hash_of(signals[i].name);
        uint64_t bus = wz_name_hash(signals[i].name, strcspn(signals[i].name, ".["));
        const uint64_t *at = bsearch(&hash, hashes, count, sizeof hash, compare_hashes);
        if ((at > hashes && at[-1] == hash) || (at && at + 1 < hashes + count && at[1] == hash) ||
            (bus != hash && bsearch(&bus, hashes, count, sizeof bus, compare_hashes)))
            repeated = signals[i].name;
    }
    wz_free(hashes);
    if (!repeated) return WEZK_OK;
    return wz_fail(&run->ctx->error, WEZK_ERR_FORMAT,
                   "Signal already set: %s is given more than once", show(repeated).text);
}

/* The first input that none of the signals covers. `beside` gets the names, or NULL, on its two
 * sides. */
static wz_input_entry find_missing(const char **beside, wz_input_table table,
                                   const wezk_signal *signals, size_t count)
{
    const char **owners = wz_alloc((uint64_t)table.inputs + 1, sizeof *owners);
    if (!owners) return (wz_input_entry){0};
    uint32_t first = wz_first_input(table), gap = 0;
    for (const wezk_signal *signal = signals; signal < signals + count; signal++) {
        uint64_t at = wz_input_named(table, hash_of(signal->name)).first - first;
        for (uint64_t i = at; i < wz_min(at + signal->count, table.inputs); i++)
            owners[i] = signal->name;
    }
    while (owners[gap]) gap++;
    uint32_t end = gap;
    while (end < table.inputs && !owners[end]) end++;
    beside[0] = gap > 0 ? owners[gap - 1] : NULL;
    beside[1] = owners[end];
    wz_free(owners);
    return wz_input_at(table, first + gap, end - gap);
}

/* A field of a bus shares the start of its name with a neighbour. */
static void describe_missing(char *out, size_t size, const wezk_calculator *calculator,
                             const wezk_signal *signals, size_t count)
{
    const char *prefixes[3] = {""};
    wz_input_entry missing = find_missing(prefixes + 1, table_of(calculator), signals, count);
    if (missing.size == 0) return;
    for (size_t i = 0; i < WZ_COUNT(prefixes); i++) {
        const char *dot = prefixes[i] ? strrchr(prefixes[i], '.') : NULL;
        int length = dot ? (int)wz_min(dot + 1 - prefixes[i], SHOWN_NAME) : 0;
        char rest[WZ_FOUND_NAME];
        if ((i > 0 && !dot) || !wz_find_name(rest, missing.hash, prefixes[i], length)) continue;
        snprintf(out, size, ": input signal %.*s%s is missing", length, show(prefixes[i]).text,
                 rest);
        return;
    }
    snprintf(out, size,
             ": an input signal with %" PRIu32
             " value%s is missing. circuit.wasm does not hold its "
             "name, which is on line %" PRIu32 " of circuit.sym",
             missing.size, missing.size == 1 ? "" : "s", missing.first);
}

wezk_status wz_check_inputs(wz_run *run, const wezk_signal *signals, size_t count)
{
    wz_error *error = &run->ctx->error;
    uint32_t inputs = run->calculator->inputs;
    wezk_status status = WEZK_OK;
    uint64_t total = 0;
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        status = check_signal(run, &signals[i]);
        total += signals[i].count;
    }
    if (status == WEZK_OK) status = check_repeats(run, signals, count);
    if (status != WEZK_OK || total >= inputs) return status;
    char which[2 * SHOWN_NAME] = "";
    if (run->calculator->layout.curve)
        describe_missing(which, sizeof which, run->calculator, signals, count);
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "Not all inputs have been set. Only %" PRIu64 " out of %" PRIu32 "%s", total,
                   inputs, which);
}

/* A module whose table we cannot read makes the checks itself. */
static wezk_status blame(wz_run *run, const char *name)
{
    wz_error *error = &run->ctx->error;
    switch (run->exception) {
    case NOT_FOUND: return refuse_unknown(error, name);
    case TOO_MANY:
    case PAST_THE_END:
        return wz_fail(error, WEZK_ERR_FORMAT, "Too many signals set, at input signal %s",
                       show(name).text);
    default: return WEZK_ERR_INVALID;
    }
}

wezk_status wz_set_inputs(wz_run *run, const wezk_signal *signals, size_t count)
{
    wz_scalar number;
    wezk_status status = wz_machine_export(run->machine, NULL, WZ_INIT, 0, 0, 0);
    for (size_t s = 0; s < count && status == WEZK_OK; s++) {
        uint64_t hash = hash_of(signals[s].name);
        for (size_t i = 0; i < signals[s].count && status == WEZK_OK; i++) {
            memcpy(&number, &signals[s].scalars[i], sizeof number);
            status = wz_machine_write_shared(run->machine, &number);
            if (status == WEZK_OK)
                status = wz_machine_export(run->machine, NULL, WZ_SET_INPUT, (uint32_t)(hash >> 32),
                                           (uint32_t)hash, (uint32_t)i);
        }
        if (status == WEZK_ERR_INVALID) status = blame(run, signals[s].name);
    }
    wz_wipe(&number, sizeof number);
    return status;
}
