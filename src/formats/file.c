#include "formats/file.h"

static const char *advice(wz_kind kind, unsigned accepted)
{
    if (kind == WZ_JSON_ARRAY && accepted == WZ_KIND(WZ_WTNS))
        return "; a witness must be binary, as `wezk witness` writes it";
    if (kind == WZ_JSON_OBJECT && accepted == WZ_KIND(WZ_WTNS))
        return "; `wezk fullprove` proves from input.json";
    if (kind == WZ_CIRCOM) return "; compile it with `circom --r1cs --wasm`";
    return kind <= WZ_WASM && kind != WZ_JSON_OBJECT ? "; are the arguments swapped?" : "";
}

wezk_status wz_file_open_within(wz_file *file, wz_error *error, wezk_source source, uint64_t most,
                                unsigned accepted, const char *wanted)
{
    *file = (wz_file){.is.kind = WZ_EMPTY};
    wezk_status status = wz_reader_open_within(&file->reader, error, source, most);
    if (status == WEZK_OK) status = wz_identify(&file->is, error, &file->reader.source);
    if (status != WEZK_OK || wz_file_is(file, accepted)) return status;
    return wz_fail(error, WEZK_ERR_FORMAT, "expected %s, but this is %s%s", wanted, file->is.name,
                   advice(file->is.kind, accepted));
}

wezk_status wz_file_open(wz_file *file, wz_error *error, wezk_source source, unsigned accepted,
                         const char *wanted)
{
    return wz_file_open_within(file, error, source, UINT64_MAX, accepted, wanted);
}

void wz_file_blame(const wz_file *file, wz_error *error, wezk_status status)
{
    if (status == WEZK_ERR_FORMAT || status == WEZK_ERR_IO || status == WEZK_ERR_ARGUMENT ||
        status == WEZK_ERR_INVALID)
        wz_error_prefix(error, file->reader.path);
}

void wz_file_close(wz_file *file)
{
    wz_reader_close(&file->reader);
}

wezk_status wz_file_finish(wz_file *file, wz_error *error, wezk_status status)
{
    wz_file_blame(file, error, status);
    wz_file_close(file);
    return status;
}
