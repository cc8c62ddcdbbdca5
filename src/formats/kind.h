/* Telling what a file is from its first bytes. */
#ifndef WZ_FORMATS_KIND_H
#define WZ_FORMATS_KIND_H

#include "base/source.h"

typedef enum {
    WZ_R1CS,
    WZ_WTNS,
    WZ_ZKEY,
    WZ_PTAU,
    WZ_BELLMAN_PARAMETERS,
    WZ_BN254_PARAMETERS, /* the same layout on BN254, which only ceremonies use */
    WZ_BELLMAN_VKEY,
    WZ_BELLMAN_PROOF,
    WZ_JSON_PROOF,
    WZ_JSON_VKEY,
    WZ_JSON_ARRAY,
    WZ_JSON_OBJECT, /* any other */
    WZ_WASM,
    WZ_NPY,
    /* The rest are known so that a message can name them, or so that they are not overwritten. */
    WZ_CIRCOM,
    WZ_ZKEY_CHUNK,
    WZ_BARE_WITNESS,
    WZ_FOREIGN, /* an archive, a web page or the like */
    WZ_EMPTY,
    WZ_OTHER_TEXT,
    WZ_OTHER_BINARY
} wz_kind;

/* Sets of kinds. */
#define WZ_KIND(kind) (1U << (kind))
#define WZ_ANY_KIND (~0U)
enum {
    WZ_KEY_KINDS = WZ_KIND(WZ_ZKEY) | WZ_KIND(WZ_BELLMAN_PARAMETERS),
    WZ_VKEY_KINDS = WZ_KIND(WZ_JSON_VKEY) | WZ_KIND(WZ_BELLMAN_VKEY),
    WZ_PROOF_KINDS = WZ_KIND(WZ_JSON_PROOF) | WZ_KIND(WZ_BELLMAN_PROOF),
    WZ_OBJECT_KINDS = WZ_KIND(WZ_JSON_PROOF) | WZ_KIND(WZ_JSON_VKEY) | WZ_KIND(WZ_JSON_OBJECT)
};

typedef struct {
    wz_kind kind;
    char name[128]; /* what follows "this is": "a witness (.wtns)" */
} wz_identity;

/* Fails only if the source cannot be read. */
wezk_status wz_identify(wz_identity *identity, wz_error *error, const wz_source *source);

#endif
