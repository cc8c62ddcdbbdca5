#include "server/fault.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    const char *name;
    unsigned status;
} codes[FAULT_CODES] = {
    [FAULT_NONE] = {.name = "ok", .status = 200},
    [FAULT_MALFORMED] = {.name = "malformed", .status = 400},
    [FAULT_UNAUTHORIZED] = {.name = "unauthorized", .status = 401},
    [FAULT_FORBIDDEN] = {.name = "forbidden", .status = 403},
    [FAULT_NOT_FOUND] = {.name = "not_found", .status = 404},
    [FAULT_WRONG_METHOD] = {.name = "wrong_method", .status = 405},
    [FAULT_INSECURE_KEY] = {.name = "insecure_key", .status = 409},
    [FAULT_TOO_LARGE] = {.name = "too_large", .status = 413},
    [FAULT_WRONG_TYPE] = {.name = "wrong_type", .status = 415},
    [FAULT_UNSATISFIED] = {.name = "unsatisfied", .status = 422},
    [FAULT_INVALID_PROOF] = {.name = "invalid_proof", .status = 422},
    [FAULT_INTERNAL] = {.name = "internal", .status = 500},
    [FAULT_BUSY] = {.name = "busy", .status = 503},
    [FAULT_UNAVAILABLE] = {.name = "unavailable", .status = 503},
    [FAULT_CLIENT_GONE] = {.name = "client_gone"},
};

const char *fault_name(fault_code code)
{
    return codes[code].name;
}

unsigned fault_status(fault_code code)
{
    return codes[code].status;
}

bool fault_set(server_fault *fault, fault_code code, const char *format, ...)
{
    fault->code = code;
    va_list args;
    va_start(args, format);
    vsnprintf(fault->cause, sizeof fault->cause, format, args);
    va_end(args);
    return false;
}

bool fault_out_of_memory(server_fault *fault)
{
    return fault_set(fault, FAULT_INTERNAL, "the server is out of memory");
}
