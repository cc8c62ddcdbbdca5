#include <verifier.h>

#include <stdlib.h>
#include <string.h>
#include <wezk/groth16.h>

#include "message.h"

static wezk_source text_source(const char *text)
{
    return wezk_source_memory(text, strlen(text));
}

int groth16_verify(const char *proof, const char *publics, const char *verifying_key, char *message,
                   unsigned long message_size)
{
    wz_message why = {message, message_size};
    if (!proof || !publics || !verifying_key) return wz_tell(why, VERIFIER_ERROR, "a text is NULL");
    wezk_context *ctx;
    const char *allowed = getenv("WEZK_INSECURE");
    wezk_options options = {.size = sizeof options,
                            .insecure = allowed && strcmp(allowed, "1") == 0};
    wezk_status status = wezk_context_create(&ctx, &options);
    if (status != WEZK_OK) return wz_tell(why, VERIFIER_ERROR, wezk_status_text(status));

    wezk_vkey *vkey;
    wezk_values signals = {0};
    wezk_proof points;
    status = wezk_vkey_load(ctx, &vkey, text_source(verifying_key));
    if (status == WEZK_OK)
        status = wezk_publics_load_for(ctx, &signals, vkey, text_source(publics));
    if (status == WEZK_OK) status = wezk_proof_load(ctx, &points, vkey, text_source(proof));
    if (status == WEZK_OK) status = wezk_verify(ctx, vkey, &points, signals.scalars, signals.count);

    char reason[1024];
    snprintf(reason, sizeof reason, "%s%s", wezk_last_error(ctx),
             status == WEZK_ERR_INSECURE ? " (WEZK_INSECURE=1)" : "");
    int code = VERIFIER_VALID_PROOF;
    if (status != WEZK_OK)
        code = wz_tell(why, status == WEZK_ERR_INVALID ? VERIFIER_INVALID_PROOF : VERIFIER_ERROR,
                       reason);
    wezk_values_destroy(&signals);
    wezk_vkey_destroy(vkey);
    wezk_context_destroy(ctx);
    return code;
}
