/* A .zkey as its ceremony sees it: the chain of contributions, and lists of points. */
#ifndef WZ_FORMATS_CIRCOM_ZKEY_CEREMONY_H
#define WZ_FORMATS_CIRCOM_ZKEY_CEREMONY_H

#include "ceremony/key/chain.h"
#include "ceremony/runs.h"
#include "formats/circom/zkey.h"

/* Read section 10 of a file that wz_zkey_read has made `key` from. Nothing is tested but its
 * layout. Free the links after a failure too. */
wezk_status wz_zkey_read_chain(wz_chain *chain, wz_error *error, const wz_key_data *key,
                               const wz_source *source);

void wz_zkey_put_chain(wz_output *output, const wz_chain *chain);

/* The points of section 3, or of one from 5 to 9. */
wz_point_list wz_zkey_list(const wz_key_data *key, wz_zkey_section section);

#endif
