/* NumPy's .npy files of real or complex floating-point numbers, versions 1 to 3. */
#ifndef WZ_FORMATS_NPY_NPY_H
#define WZ_FORMATS_NPY_NPY_H

#include "base/sink.h"
#include "base/source.h"

enum { WZ_NPY_MAX_AXES = 64 }; /* NumPy's own limit */

typedef struct {
    unsigned axes;
    uint64_t shape[WZ_NPY_MAX_AXES];
    uint64_t count; /* the product of the shape */

    unsigned parts, part_bytes; /* 1 or 2 numbers in an element, of 4 or 8 bytes */
    bool big_endian, fortran_order;
    wz_source data;
} wz_npy;

/* The length of the last axis, or 1 for a single number. */
static inline uint64_t wz_npy_row_length(const wz_npy *npy)
{
    return npy->axes ? npy->shape[npy->axes - 1] : 1;
}

/* Read the header, and check that the rest of the source is exactly the array that it describes. */
wezk_status wz_npy_open(wz_npy *npy, wz_error *error, const wz_source *source);

/* Read the elements as pairs of floats in C order. One too large for a float is WEZK_ERR_FORMAT.
 * `underflowed` has a flag for each row, which is set if a double in it was so small that it lost
 * more than rounding to a float usually does. */
wezk_status wz_npy_read_complex(const wz_npy *npy, wz_error *error, float *out, bool *underflowed);

/* Write a file of such pairs with the shape of `like`. */
wezk_status wz_npy_write_complex(wz_writer *writer, wz_error *error, const wz_npy *like,
                                 const float *values);

#endif
