/* Answers in JSON. Each function gives NULL when memory runs out, and takes NULL as such. */
#ifndef SERVER_HTTP_JSON_H
#define SERVER_HTTP_JSON_H

#include <jansson.h>

#include "server/fault.h"

/* Release the value, and return it as a line of text for free(). */
char *http_json_line(json_t *value);

/* The answer that tells of a fault, for free(). */
char *http_json_error(const server_fault *fault);

#endif
