#include "formats/circom/wtns.h"

#include "formats/counts.h"

enum { HEADER = 1, VALUES = 2 };

wezk_status wz_wtns_read(wz_wtns *wtns, wz_error *error, const wz_source *source)
{
    wz_container container;
    wezk_status status = wz_container_read(&container, error, source);
    if (status != WEZK_OK) return status;

    wz_cursor header;
    wz_section_start(&header, error, &container, HEADER);
    wtns->curve = wz_take_curve(&header, WZ_SCALAR_FIELD);
    wtns->count = wz_take32(&header);
    if (header.status != WEZK_OK) return header.status;
    status = wz_check_limit(error, wtns->count, "values");
    if (status != WEZK_OK) return status;
    return wz_section(&wtns->values, error, &container, VALUES,
                      (uint64_t)wtns->count * sizeof(wezk_scalar));
}

wezk_status wz_wtns_write(wezk_context *ctx, wezk_sink out, const wz_curve *curve,
                          const wezk_scalar *witness, uint32_t count)
{
    wz_output output;
    wz_output_open(&output, ctx, out, WZ_ACCESS_PRIVATE);
    wz_put_container(&output, "wtns", 2, 2);
    wz_put_section(&output, HEADER, wz_prime_bytes(curve->fr) + sizeof(uint32_t));
    wz_put_prime(&output, curve->fr);
    wz_put32(&output, count);
    wz_put_section(&output, VALUES, (uint64_t)count * sizeof *witness);
    wz_put(&output, witness, count * sizeof *witness);
    return wz_output_close(&output);
}
