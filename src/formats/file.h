/* An input, opened and recognised by its contents. */
#ifndef WZ_FORMATS_FILE_H
#define WZ_FORMATS_FILE_H

#include <jansson.h>

#include "base/source.h"

typedef enum {
    WZ_R1CS,
    WZ_WTNS,
    WZ_ZKEY,
    WZ_PTAU,
    WZ_BELLMAN_PARAMETERS,
    WZ_BELLMAN_VKEY,
    WZ_BELLMAN_PROOF,
    WZ_JSON_PROOF,
    WZ_JSON_VKEY,
    WZ_JSON_ARRAY,
    /* The rest are known only so that a message can say what was given. */
    WZ_JSON_OBJECT,
    WZ_WASM,
    WZ_CIRCOM,
    WZ_ARCHIVE,
    WZ_WEB_PAGE,
    WZ_ANNOTATED,
    WZ_LFS_POINTER,
    WZ_EMPTY,
    WZ_UNKNOWN
} wz_kind;

#define WZ_KIND(kind) (1U << (kind))

/* It must not move while it is open. */
typedef struct {
    wz_reader reader;
    wz_kind kind;
    json_t *json; /* the parsed contents of a JSON kind */
} wz_file;

/* Fails unless the file is one of the `accepted` kinds, which `wanted` describes. Close the file
 * after a failure too. */
wezk_status wz_file_open(wz_file *file, wz_error *error, wezk_source source, unsigned accepted,
                         const char *wanted);

/* Put the file's name before the message, if the file is to blame for this status. */
void wz_file_blame(const wz_file *file, wz_error *error, wezk_status status);

void wz_file_close(wz_file *file);

/* Blame, close, and return `status`. */
wezk_status wz_file_finish(wz_file *file, wz_error *error, wezk_status status);

/* "a witness (.wtns)" */
const char *wz_kind_name(wz_kind kind);

#endif
