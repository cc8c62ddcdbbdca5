/* Keys under which anyone can make a proof with no witness. docs/security.md has the forgeries. */
#ifndef WZ_GROTH16_FORGERY_H
#define WZ_GROTH16_FORGERY_H

#include "groth16/vkey.h"

/* Set the key's `weakness` if its points, which have been checked, or its ceremony show one.
 * Returns WEZK_OK or WEZK_ERR_MEMORY. */
wezk_status wz_find_weakness(wz_error *error, wezk_vkey *vkey, bool only_beacons);

#endif
