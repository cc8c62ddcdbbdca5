/* Why a request fails. openapi.yaml and docs/server.md list the same codes. */
#ifndef SERVER_FAULT_H
#define SERVER_FAULT_H

#include "cli/cli.h"

typedef enum {
    FAULT_NONE,
    FAULT_MALFORMED,
    FAULT_UNAUTHORIZED,
    FAULT_FORBIDDEN,
    FAULT_NOT_FOUND,
    FAULT_WRONG_METHOD,
    FAULT_INSECURE_KEY,
    FAULT_TOO_LARGE,
    FAULT_WRONG_TYPE,
    FAULT_UNSATISFIED,
    FAULT_INVALID_PROOF,
    FAULT_INTERNAL,
    FAULT_BUSY,
    FAULT_UNAVAILABLE,
    FAULT_CLIENT_GONE, /* counted, but there is nobody to tell */
    FAULT_CODES
} fault_code;

/* Zeroed, it is success. It has no pointers, so it can pass between processes. */
typedef struct {
    fault_code code;
    char cause[512];
} server_fault;

/* The code as clients see it, and its HTTP status. */
const char *fault_name(fault_code code);
unsigned fault_status(fault_code code);

/* Both return false, for the caller to return. */
bool fault_set(server_fault *fault, fault_code code, const char *format, ...) CLI_PRINTF(3);
bool fault_out_of_memory(server_fault *fault);

#endif
