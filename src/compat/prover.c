#include <prover.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wezk/groth16.h>

#include "../base/os/thread.h"
#include "message.h"

/* Eight coordinates of up to 77 or 115 digits, and 115 bytes around them. The first is rapidsnark's
 * figure, which callers have built in. */
enum { BN254_PROOF_SIZE = 810, ANY_PROOF_SIZE = 1100 };

enum { MANY_PROOFS = 0, ONE_PROOF = 1 };

typedef struct {
    wz_mutex lock;
    wezk_context *ctx;
    wezk_key *key;
} handle;

typedef struct {
    char *buffer;
    unsigned long long *size;
} output;

static unsigned long long public_size_for(const wezk_vkey *vkey)
{
    return 82ULL * wezk_vkey_publics(vkey) + 4;
}

static wezk_source bytes_source(const void *data, unsigned long long size)
{
    return (wezk_source){.data = data, .length = size};
}

/* ---- Sizes ---- */

void groth16_proof_size(unsigned long long *proof_size)
{
    if (proof_size) *proof_size = ANY_PROOF_SIZE;
}

static int find_public_size(wezk_source zkey, unsigned long long *size, wz_message why)
{
    if (!size) return wz_tell(why, PROVER_ERROR, "public_size is NULL");
    wezk_context *ctx;
    wezk_status status = wezk_context_create(&ctx, NULL);
    if (status != WEZK_OK) return wz_tell(why, PROVER_ERROR, wezk_status_text(status));

    wezk_vkey *vkey;
    int code = PROVER_OK;
    if (wezk_vkey_load(ctx, &vkey, zkey) == WEZK_OK)
        *size = public_size_for(vkey);
    else
        code = wz_tell(why, PROVER_ERROR, wezk_last_error(ctx));
    wezk_vkey_destroy(vkey);
    wezk_context_destroy(ctx);
    return code;
}

int groth16_public_size_for_zkey_buf(const void *zkey, unsigned long long zkey_size,
                                     unsigned long long *public_size, char *message,
                                     unsigned long long message_size)
{
    return find_public_size(bytes_source(zkey, zkey_size), public_size,
                            (wz_message){message, message_size});
}

int groth16_public_size_for_zkey_file(const char *zkey_path, unsigned long long *public_size,
                                      char *message, unsigned long long message_size)
{
    return find_public_size(wezk_source_file(zkey_path), public_size,
                            (wz_message){message, message_size});
}

/* ---- Handles ---- */

static bool read_device(wezk_options *options)
{
    const char *text = getenv("WEZK_DEVICE");
    if (!text || !*text || strcasecmp(text, "auto") == 0) return true;
    options->device = strcasecmp(text, "cpu") == 0 ? WEZK_DEVICE_CPU : WEZK_DEVICE_GPU;
    if (options->device == WEZK_DEVICE_CPU || strcasecmp(text, "gpu") == 0) return true;
    if (strncasecmp(text, "gpu:", 4) != 0) return false;
    char *end;
    unsigned long adapter = strtoul(text + 4, &end, 10);
    options->adapter = (uint32_t)adapter;
    return end > text + 4 && !*end && adapter == options->adapter;
}

static int create(void **prover, wezk_source zkey, uint32_t proofs, wz_message why)
{
    if (!prover) return wz_tell(why, PROVER_ERROR, "the place for the handle is NULL");
    *prover = NULL;
    wezk_options options = {.size = sizeof options};
    if (!read_device(&options))
        return wz_tell(why, PROVER_ERROR, "WEZK_DEVICE must be auto, cpu, gpu or gpu:N");
    handle *made = calloc(1, sizeof *made);
    if (!made) return wz_tell(why, PROVER_ERROR, wezk_status_text(WEZK_ERR_MEMORY));
    made->lock = WZ_MUTEX_INIT;

    wezk_key_options key_options = {.size = sizeof key_options, .proofs = proofs};
    wezk_status status = wezk_context_create(&made->ctx, &options);
    if (status == WEZK_OK) status = wezk_key_load(made->ctx, &made->key, zkey, &key_options);
    if (status == WEZK_OK) {
        *prover = made;
        return PROVER_OK;
    }
    wz_tell(why, PROVER_ERROR, made->ctx ? wezk_last_error(made->ctx) : wezk_status_text(status));
    groth16_prover_destroy(made);
    return PROVER_ERROR;
}

int groth16_prover_create(void **prover, const void *zkey, unsigned long long zkey_size,
                          char *message, unsigned long long message_size)
{
    return create(prover, bytes_source(zkey, zkey_size), MANY_PROOFS,
                  (wz_message){message, message_size});
}

int groth16_prover_create_zkey_file(void **prover, const char *zkey_path, char *message,
                                    unsigned long long message_size)
{
    return create(prover, wezk_source_file(zkey_path), MANY_PROOFS,
                  (wz_message){message, message_size});
}

void groth16_prover_destroy(void *prover)
{
    handle *h = prover;
    if (!h) return;
    wezk_key_destroy(h->key);
    wezk_context_destroy(h->ctx);
    free(h);
}

/* ---- Proving ---- */

/* JSON without white space, which none of its strings hold. With no buffer it only counts. */
typedef struct {
    char *buffer;
    size_t length;
} compact_text;

static bool append_compactly(void *user, const void *data, size_t length)
{
    compact_text *text = user;
    for (const char *c = data; length > 0; c++, length--) {
        if (*c == ' ' || *c == '\n') continue;
        if (text->buffer) text->buffer[text->length] = *c;
        text->length++;
    }
    return true;
}

static wezk_status print(const handle *h, compact_text *proof_text, compact_text *public_text,
                         const wezk_proof *proof, const wezk_values *witness)
{
    return wezk_proof_write(h->ctx, wezk_sink_callback(append_compactly, proof_text),
                            wezk_sink_callback(append_compactly, public_text), WEZK_FORMAT_JSON,
                            proof, witness->scalars + 1, wezk_vkey_publics(wezk_key_vkey(h->key)));
}

static void terminate(output out, size_t length)
{
    out.buffer[length] = 0;
    *out.size = length;
}

static int prove_witness(const handle *h, const wezk_values *witness, output proof_out,
                         output public_out, wz_message why)
{
    wezk_proof proof;
    compact_text proof_text = {0}, public_text = {0};
    wezk_status status = wezk_prove(h->ctx, &proof, h->key, witness->scalars, witness->count);
    if (status == WEZK_OK) status = print(h, &proof_text, &public_text, &proof, witness);
    if (status != WEZK_OK) {
        bool wrong_length = witness->count != wezk_key_wires(h->key);
        return wz_tell(why, wrong_length ? PROVER_INVALID_WITNESS_LENGTH : PROVER_ERROR,
                       wezk_last_error(h->ctx));
    }
    if (proof_text.length >= *proof_out.size || public_text.length >= *public_out.size) {
        *proof_out.size = proof.curve == WEZK_BN254 ? BN254_PROOF_SIZE : ANY_PROOF_SIZE;
        *public_out.size = public_size_for(wezk_key_vkey(h->key));
        return wz_tell(why, PROVER_ERROR_SHORT_BUFFER, "an output buffer is too short");
    }

    proof_text = (compact_text){proof_out.buffer};
    public_text = (compact_text){public_out.buffer};
    if (print(h, &proof_text, &public_text, &proof, witness) != WEZK_OK)
        return wz_tell(why, PROVER_ERROR, wezk_last_error(h->ctx));
    terminate(proof_out, proof_text.length);
    terminate(public_out, public_text.length);
    return PROVER_OK;
}

static int prove(handle *h, wezk_source wtns, output proof_out, output public_out, wz_message why)
{
    if (!h || !proof_out.buffer || !proof_out.size || !public_out.buffer || !public_out.size)
        return wz_tell(why, PROVER_ERROR, "the handle, an output buffer or its size is NULL");
    wz_lock(&h->lock);
    wezk_values witness;
    wezk_curve curve = wezk_vkey_curve(wezk_key_vkey(h->key));
    int code = wezk_witness_load(h->ctx, &witness, curve, wtns) == WEZK_OK
                   ? prove_witness(h, &witness, proof_out, public_out, why)
                   : wz_tell(why, PROVER_ERROR, wezk_last_error(h->ctx));
    wezk_values_destroy(&witness);
    wz_unlock(&h->lock);
    return code;
}

static int prove_once(wezk_source zkey, wezk_source wtns, output proof_out, output public_out,
                      wz_message why)
{
    void *prover;
    int code = create(&prover, zkey, ONE_PROOF, why);
    if (code == PROVER_OK) code = prove(prover, wtns, proof_out, public_out, why);
    groth16_prover_destroy(prover);
    return code;
}

int groth16_prover_prove(void *prover, const void *wtns, unsigned long long wtns_size, char *proof,
                         unsigned long long *proof_size, char *publics,
                         unsigned long long *public_size, char *message,
                         unsigned long long message_size)
{
    return prove(prover, bytes_source(wtns, wtns_size), (output){proof, proof_size},
                 (output){publics, public_size}, (wz_message){message, message_size});
}

int groth16_prover(const void *zkey, unsigned long long zkey_size, const void *wtns,
                   unsigned long long wtns_size, char *proof, unsigned long long *proof_size,
                   char *publics, unsigned long long *public_size, char *message,
                   unsigned long long message_size)
{
    return prove_once(bytes_source(zkey, zkey_size), bytes_source(wtns, wtns_size),
                      (output){proof, proof_size}, (output){publics, public_size},
                      (wz_message){message, message_size});
}

int groth16_prover_zkey_file(const char *zkey_path, const void *wtns, unsigned long long wtns_size,
                             char *proof, unsigned long long *proof_size, char *publics,
                             unsigned long long *public_size, char *message,
                             unsigned long long message_size)
{
    return prove_once(wezk_source_file(zkey_path), bytes_source(wtns, wtns_size),
                      (output){proof, proof_size}, (output){publics, public_size},
                      (wz_message){message, message_size});
}
