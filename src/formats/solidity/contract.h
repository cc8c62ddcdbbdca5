/* A verifying key as a Solidity contract. */
#ifndef WZ_FORMATS_SOLIDITY_CONTRACT_H
#define WZ_FORMATS_SOLIDITY_CONTRACT_H

#include "base/text.h"
#include "groth16/vkey.h"

/* `warning` is one line of the library's own words to put above the contract, or NULL. */
void wz_contract_print(wz_text *text, const wezk_vkey *vkey, const char *warning);

#endif
