/* Proofs, public signals and verifying keys in snarkjs's JSON. */
#ifndef WZ_FORMATS_JSON_GROTH16_H
#define WZ_FORMATS_JSON_GROTH16_H

#include "base/text.h"
#include "groth16/key.h"

/* The most public signals in a verifying key, or in an array whose key is not known. */
enum { WZ_JSON_MOST_PUBLICS = 1 << 21 };

/* A proof that names no curve is read as one on `usual`. */
wezk_status wz_json_read_proof(wz_error *error, wezk_proof *proof, const wz_curve *usual,
                               const wz_source *source);

/* An array of up to about `most` numbers. Destroy `publics` after a failure too. */
wezk_status wz_json_read_publics(wz_error *error, wezk_values *publics, uint64_t most,
                                 const wz_source *source);

/* The key's IC is in `*ic`, for wz_free after a failure too. */
wezk_status wz_json_read_vkey(wz_error *error, wz_key_data *key, uint64_t **ic,
                              const wz_source *source);

void wz_json_print_proof(wz_text *text, const wz_curve *curve, const wezk_proof *proof);
void wz_json_print_publics(wz_text *text, const wezk_scalar *publics, size_t count);
void wz_json_print_vkey(wz_text *text, const wezk_vkey *vkey);

#endif
