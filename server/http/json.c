#include "server/http/json.h"

#include <stdlib.h>

#include "cli/files.h"

static int append(const char *data, size_t length, void *line)
{
    return cli_append(line, data, length) ? 0 : -1;
}

char *http_json_line(json_t *value)
{
    cli_bytes line = {0};
    bool whole = value && json_dump_callback(value, append, &line, JSON_COMPACT) == 0 &&
                 cli_append(&line, "\n", 1);
    json_decref(value);
    if (whole) return line.data;
    free(line.data);
    return NULL;
}

static json_t *cause_of(const server_fault *fault)
{
    json_t *cause = json_string(fault->cause);
    if (cause) return cause;
    /* It names something of the client's that is not UTF-8, or was cut within a character. */
    server_fault plain = *fault;
    for (char *c = plain.cause; *c; c++)
        if ((unsigned char)*c > 127) *c = '?';
    return json_string(plain.cause);
}

char *http_json_error(const server_fault *fault)
{
    return http_json_line(json_pack("{s:{s:s,s:o}}", "error", "code", fault_name(fault->code),
                                    "message", cause_of(fault)));
}
