/* The end of a contribution's record in a .ptau or a .zkey: its kind, the length of its attributes,
 * and those, each after its tag. No hash covers it. */
#ifndef WZ_FORMATS_CIRCOM_RECORD_TAIL_H
#define WZ_FORMATS_CIRCOM_RECORD_TAIL_H

#include "ceremony/origin.h"
#include "formats/stream.h"

/* Anything but what snarkjs writes fails the cursor with WEZK_ERR_FORMAT. */
void wz_take_record_tail(wz_cursor *cursor, wz_origin *origin);

void wz_put_record_tail(wz_output *output, const wz_origin *origin);
size_t wz_record_tail_bytes(const wz_origin *origin);

#endif
