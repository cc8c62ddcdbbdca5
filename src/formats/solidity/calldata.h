/* A proof as the arguments of the contract's verifyProof, in the words and spacing of snarkjs. */
#ifndef WZ_FORMATS_SOLIDITY_CALLDATA_H
#define WZ_FORMATS_SOLIDITY_CALLDATA_H

#include "base/text.h"
#include "groth16/point_checks.h"

/* WEZK_ERR_ARGUMENT for a point that is not in its group. */
wezk_status wz_calldata_print(wz_error *error, wz_text *text, const wz_curve *curve,
                              const wezk_proof *proof, const wezk_scalar *publics, size_t count);

#endif
