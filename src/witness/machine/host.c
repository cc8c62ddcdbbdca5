/* What a module imports: its exceptions and its log(), as circom's witness_calculator.js has them.
 */
#include <inttypes.h>
#include <stdio.h>

#include "base/bits.h"
#include "base/memory.h"
#include "witness/machine/machine.h"
#include "witness/values/wide.h"

/* circom's own messages have at most 256 characters. A longer line of log() is cut into several. */
enum { MAX_MESSAGE = 512, MAX_LINE = 1 << 16 };

enum { NUMBER_WORDS = sizeof(wz_scalar) / sizeof(uint32_t), DIGIT_STEPS = 10 };

wezk_status wz_machine_read_shared(wz_machine *machine, wz_scalar *number)
{
    *number = machine->run->shared;
    if (machine->run->method != WZ_LITERAL) return WEZK_OK;
    wezk_status status = WEZK_OK;
    for (uint32_t i = 0, word = 0; i < NUMBER_WORDS && status == WEZK_OK; i++) {
        status = wz_machine_export(machine, &word, WZ_READ_SHARED, i, 0, 0);
        memcpy((uint8_t *)number + i * sizeof word, &word, sizeof word);
    }
    return status;
}

wezk_status wz_machine_write_shared(wz_machine *machine, const wz_scalar *number)
{
    machine->run->shared = *number;
    if (machine->run->method != WZ_LITERAL) return WEZK_OK;
    wezk_status status = WEZK_OK;
    for (uint32_t i = 0; i < NUMBER_WORDS && status == WEZK_OK; i++) {
        uint32_t word = wz_load32((const uint8_t *)number + i * sizeof word);
        status = wz_machine_export(machine, NULL, WZ_WRITE_SHARED, i, word, 0);
    }
    return status;
}

static wezk_status read_message(wz_machine *machine, char text[MAX_MESSAGE])
{
    wezk_status status = WEZK_OK;
    size_t length = 0;
    for (uint32_t code = 0; length + 1 < MAX_MESSAGE; text[length++] = (char)code) {
        status = wz_machine_export(machine, &code, WZ_GET_MESSAGE_CHAR, 0, 0, 0);
        if (status != WEZK_OK || (uint8_t)code == 0) break;
    }
    text[length] = '\0';
    return status;
}

/* Add the waiting message to the trace, which must not steer a terminal that shows it. */
static wezk_status take_error_text(wz_machine *machine)
{
    char text[MAX_MESSAGE], *trace = machine->run->trace;
    wezk_status status = read_message(machine, text);
    for (char *c = text; *c; c++)
        if (*c < ' ' || *c > '~') *c = '?';
    size_t length = strlen(trace);
    if (*text) snprintf(trace + length, WZ_MAX_TRACE - length, "%s%s", length ? "; " : " ", text);
    return status;
}

static wezk_status raise_exception(wz_machine *machine, uint32_t code)
{
    /* Applications look for these words, which are snarkjs's. */
    static const char *const exceptions[] = {
        "Unknown error",
        "Signal not found",
        "Too many signals set",
        "Signal already set",
        "Assert Failed",
        "Not enough memory",
        "Input signal array access exceeds the size",
        "Out of bounds array access",
    };
    wz_run *run = machine->run;
    /* Before circom 2.0.7 the message is left for this call to fetch. */
    bool is_old = run->calculator->module.exports[WZ_GET_MINOR_VERSION] == WZ_NO_FUNCTION;
    wezk_status status = is_old ? take_error_text(machine) : WEZK_OK;
    if (status != WEZK_OK) return status;
    run->exception = code;
    return wz_fail(&run->ctx->error, WEZK_ERR_INVALID, "%s.%s",
                   exceptions[code < WZ_COUNT(exceptions) ? code : 0], run->trace);
}

/* An attempt that gives up has passed on just what the next one starts with. */
static void end_line(wz_run *run)
{
    const wezk_calculator_options *options = &run->calculator->options;
    if (++run->lines > run->lines_passed_on) {
        run->lines_passed_on = run->lines;
        if (options->log) options->log(options->log_user, run->line.count ? run->line.items : "");
    }
    run->line.count = 0;
}

static wezk_status log_text(wz_run *run, const char *text)
{
    if (run->line.count + MAX_MESSAGE > MAX_LINE) end_line(run);
    if (!wz_list_reserve_secret(&run->line, run->line.count + MAX_MESSAGE + 1))
        return wz_run_out_of_memory(run);
    char *line = run->line.items;
    if (run->line.count > 0) line[run->line.count++] = ' ';
    for (; *text; text++) {
        bool steers = ((uint8_t)*text < ' ' && *text != '\t') || *text == '\x7f';
        line[run->line.count++] = (char)(steers ? '?' : *text);
    }
    line[run->line.count] = '\0';
    return WEZK_OK;
}

static wezk_status log_number(wz_run *run, wz_scalar *number)
{
    static const wz_scalar ten = {{10}};
    char text[80] = "", *first = text + sizeof text - 1;
    do {
        wz_scalar digit, whole = *number;
        wz_wide_divide(number, &digit, &whole, &ten);
        *--first = (char)('0' + digit.limb[0]);
        run->arithmetic.fuel -= DIGIT_STEPS;
    } while (wz_wide_length(number) > 0);
    wezk_status status = log_text(run, first);
    wz_wipe(text, sizeof text);
    return status;
}

static wezk_status do_import(wz_machine *machine, wz_import import, uint32_t argument)
{
    wz_run *run = machine->run;
    if (import == WZ_IMPORT_EXCEPTION) return raise_exception(machine, argument);
    if (import == WZ_IMPORT_ERROR_TEXT) return take_error_text(machine);

    wezk_status status;
    bool ends_line = true;
    if (import == WZ_IMPORT_LOG_VALUE) {
        wz_scalar number;
        status = wz_machine_read_shared(machine, &number);
        if (status == WEZK_OK) status = log_number(run, &number);
        ends_line = run->calculator->module.exports[WZ_GET_MINOR_VERSION] == WZ_NO_FUNCTION;
    } else if (import == WZ_IMPORT_LOG_INTEGER) {
        status = log_number(run, &(wz_scalar){{argument}});
    } else {
        char text[MAX_MESSAGE];
        status = read_message(machine, text);
        ends_line = strcmp(text, "\n") == 0;
        if (status == WEZK_OK && !ends_line) status = log_text(run, text);
    }
    if (status == WEZK_OK && ends_line) end_line(run);
    return status;
}

wezk_status wz_machine_import(wz_machine *machine, wz_import import, uint32_t argument)
{
    /* Imports call exports, and that is as deep as the C stack may go. */
    if (machine->in_import) return wz_trap(machine->run, "calls the host while answering it");
    machine->in_import = true;
    wezk_status status = do_import(machine, import, argument);
    machine->in_import = false;
    return status;
}
