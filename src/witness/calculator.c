/* Loading a calculator. */
#include "witness/calculator.h"

#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"
#include "witness/machine/machine.h"
#include "witness/specialise/specialise.h"

#define MAX_MODULE_BYTES ((uint64_t)1 << 30)
#define MAX_MEMORY_BYTES ((uint64_t)WZ_MAX_PAGES * WZ_PAGE_BYTES)
#define DEFAULT_STEPS ((uint64_t)1 << 34)

/* Asking a module about itself takes a few hundred steps. */
enum { STEPS_FOR_EACH_WIRE = 1 << 20, STEPS_FOR_QUESTIONS = 1 << 20 };

wezk_status wz_check_module_length(wz_error *error, uint64_t length)
{
    if (length <= MAX_MODULE_BYTES) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_ARGUMENT, "the module is larger than the limit of 1 GiB");
}

static wezk_status ask_for_curve(wz_machine *machine, const wz_curve **curve)
{
    wz_scalar prime;
    wezk_status status = wz_machine_export(machine, NULL, WZ_GET_PRIME, 0, 0, 0);
    if (status == WEZK_OK) status = wz_machine_read_shared(machine, &prime);
    for (const wz_curve *const *c = wz_curves; *c && status == WEZK_OK; c++)
        if (memcmp((*c)->fr->modulus, &prime, sizeof prime) == 0) *curve = *c;
    return status;
}

static wezk_status ask(wz_run *run, wezk_calculator *calculator)
{
    wz_error *error = &run->ctx->error;
    wz_machine *machine = run->machine;
    uint32_t version, words;
    wezk_status status = wz_machine_export(machine, &version, WZ_GET_VERSION, 0, 0, 0);
    if (status == WEZK_OK && version != 2)
        return wz_fail(error, WEZK_ERR_FORMAT, "the module comes from circom %" PRIu32 ", not 2",
                       version);
    if (status == WEZK_OK) status = wz_machine_export(machine, &words, WZ_GET_FIELD_WORDS, 0, 0, 0);
    if (status == WEZK_OK && words == sizeof(wz_scalar) / sizeof words) {
        calculator->curve = calculator->layout.curve;
        if (!calculator->curve) status = ask_for_curve(machine, &calculator->curve);
    }
    char names[WZ_CURVE_NAMES_BYTES];
    if (status == WEZK_OK && !calculator->curve)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "the circuit is for another prime; compile it with --prime %s",
                       wz_curve_names(names, true, " or "));
    if (status == WEZK_OK)
        status = wz_machine_export(machine, &calculator->inputs, WZ_GET_INPUT_SIZE, 0, 0, 0);
    if (status == WEZK_OK)
        status = wz_machine_export(machine, &calculator->wires, WZ_GET_WITNESS_SIZE, 0, 0, 0);
    if (status != WEZK_OK) return status;

    /* A module lists its wires, and has room for its inputs. */
    if (calculator->wires == 0 || calculator->wires > calculator->module.length / 4 ||
        calculator->inputs > run->memory_bytes / sizeof(wz_scalar))
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "the module is damaged: it claims %" PRIu32 " wires and %" PRIu32 " inputs",
                       calculator->wires, calculator->inputs);
    if (run->method == WZ_LITERAL) return WEZK_OK;
    return wz_wires_are_in_order(&calculator->layout, calculator->wires) ? WEZK_OK : WZ_GIVE_UP;
}

/* Translate the module for the method, and learn its field and its counts. */
static wezk_status prepare(wezk_context *ctx, wezk_calculator *calculator, wz_method method)
{
    calculator->method = method;
    calculator->curve = NULL;
    wz_code_free(&calculator->code);
    if (method == WZ_LITERAL) wz_layout_free(&calculator->layout);
    wezk_status status =
        wz_translate(ctx, &calculator->code, &calculator->module, method != WZ_LITERAL);
    wz_run *run = NULL;
    if (status == WEZK_OK) status = wz_run_create(ctx, &run, calculator, method);
    if (status == WEZK_OK) status = ask(run, calculator);
    wz_run_destroy(run);
    if (status != WEZK_ERR_INVALID && status != WEZK_ERR_ARGUMENT) return status;
    wz_error_prefix(&ctx->error, "the module is damaged");
    return WEZK_ERR_FORMAT;
}

static wezk_status load(wezk_context *ctx, wezk_calculator *calculator, size_t length,
                        wezk_calculator_options options)
{
    wz_module *module = &calculator->module;
    wezk_status status = wz_module_decode(ctx, module, calculator->bytes, length);
    if (status != WEZK_OK) return status;
    if (options.max_memory == 0 || options.max_memory > MAX_MEMORY_BYTES)
        options.max_memory = MAX_MEMORY_BYTES;
    uint64_t memory = (uint64_t)module->pages * WZ_PAGE_BYTES;
    if (memory > options.max_memory)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "the module needs %" PRIu64 " bytes of memory, and the limit is %" PRIu64,
                       memory, options.max_memory);

    calculator->options = (wezk_calculator_options){.max_memory = options.max_memory,
                                                    .max_steps = STEPS_FOR_QUESTIONS};
    status = wz_layout_find(&ctx->error, &calculator->layout, module);
    if (status != WEZK_OK) return status;
    status = calculator->layout.curve ? prepare(ctx, calculator, WZ_NATIVE) : WZ_GIVE_UP;
    if (status == WZ_GIVE_UP) status = prepare(ctx, calculator, WZ_LITERAL);
    if (status != WEZK_OK) return status;

    if (options.max_steps == 0)
        options.max_steps = DEFAULT_STEPS + (uint64_t)STEPS_FOR_EACH_WIRE * calculator->wires;
    calculator->options = options;
    if (calculator->method == WZ_NATIVE) return wz_specialise(ctx, calculator);
    wz_log(ctx, "the calculator is not as any known circom writes it, so it runs slowly");
    return WEZK_OK;
}

wezk_status wz_calculator_create(wezk_context *ctx, wezk_calculator **calculator,
                                 const uint8_t *bytes, size_t length,
                                 const wezk_calculator_options *options)
{
    *calculator = NULL;
    wezk_calculator_options chosen;
    wezk_status status = wz_read_options(&ctx->error, &chosen, sizeof chosen, options);
    if (status == WEZK_OK) status = wz_check_module_length(&ctx->error, length);
    if (status != WEZK_OK) return status;
    wezk_calculator *made = wz_alloc(1, sizeof *made);
    if (made) made->bytes = wz_alloc(length, 1);
    if (!made || !made->bytes) {
        wz_free(made);
        return wz_out_of_memory(&ctx->error, "a witness calculator");
    }
    if (length > 0) memcpy(made->bytes, bytes, length);

    wz_stage(ctx, "load the calculator");
    status = load(ctx, made, length, chosen);
    wz_stage(ctx, NULL);
    if (status == WEZK_OK)
        *calculator = made;
    else
        wezk_calculator_destroy(made);
    return status;
}

void wezk_calculator_destroy(wezk_calculator *calculator)
{
    if (!calculator) return;
    wz_programs_free(calculator);
    wz_code_free(&calculator->code);
    wz_layout_free(&calculator->layout);
    wz_module_free(&calculator->module);
    wz_free(calculator->bytes);
    wz_free(calculator);
}

wezk_curve wezk_calculator_curve(const wezk_calculator *calculator)
{
    return calculator->curve->id;
}

size_t wezk_calculator_wires(const wezk_calculator *calculator)
{
    return calculator->wires;
}

size_t wezk_calculator_inputs(const wezk_calculator *calculator)
{
    return calculator->inputs;
}
