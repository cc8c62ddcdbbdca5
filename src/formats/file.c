#include "formats/file.h"

#include "base/bits.h"
#include "base/memory.h"
#include "formats/bellman/bellman.h"
#include "formats/json/json.h"

enum { HEAD_BYTES = 1024 };

static const unsigned json_kinds =
    WZ_KIND(WZ_JSON_PROOF) | WZ_KIND(WZ_JSON_VKEY) | WZ_KIND(WZ_JSON_ARRAY);

const char *wz_kind_name(wz_kind kind)
{
    static const char *const names[] = {
        [WZ_R1CS] = "a circuit (.r1cs)",
        [WZ_WTNS] = "a witness (.wtns)",
        [WZ_ZKEY] = "a proving key (.zkey)",
        [WZ_PTAU] = "powers of tau (.ptau)",
        [WZ_BELLMAN_PARAMETERS] = "bellman's parameters",
        [WZ_BELLMAN_VKEY] = "a verifying key in bellman's format",
        [WZ_BELLMAN_PROOF] = "a proof in bellman's format",
        [WZ_JSON_PROOF] = "a proof in JSON",
        [WZ_JSON_VKEY] = "a verifying key in JSON",
        [WZ_JSON_ARRAY] = "a JSON array, such as public.json or witness.json",
        [WZ_JSON_OBJECT] = "a JSON object",
        [WZ_WASM] = "WebAssembly, such as circom's witness calculator",
        [WZ_CIRCOM] = "circom source",
        [WZ_ARCHIVE] = "compressed, and must be unpacked first",
        [WZ_WEB_PAGE] = "a web page, perhaps from a download that failed",
        [WZ_ANNOTATED] = "text that begins with a comment or a Markdown fence",
        [WZ_LFS_POINTER] = "a Git LFS pointer, which `git lfs pull` replaces",
        [WZ_EMPTY] = "empty",
        [WZ_UNKNOWN] = "in no format that wezk knows",
    };
    return names[kind];
}

static wz_kind kind_by_magic(const uint8_t *head, size_t length)
{
    static const struct {
        const char *magic;
        size_t length;
        wz_kind kind;
    } magics[] = {
        {"r1cs", 4, WZ_R1CS},
        {"wtns", 4, WZ_WTNS},
        {"zkey", 4, WZ_ZKEY},
        {"ptau", 4, WZ_PTAU},
        {"\0asm", 4, WZ_WASM},
        {"pragma circom", 13, WZ_CIRCOM},
        {"\x1f\x8b\x08", 3, WZ_ARCHIVE},
        {"PK\x03\x04", 4, WZ_ARCHIVE},
        {"\x28\xb5\x2f\xfd", 4, WZ_ARCHIVE},
        {"version https://git-lfs", 23, WZ_LFS_POINTER},
    };
    for (size_t i = 0; i < WZ_COUNT(magics); i++)
        if (length >= magics[i].length && memcmp(head, magics[i].magic, magics[i].length) == 0)
            return magics[i].kind;
    return WZ_UNKNOWN;
}

/* By the first character that is not white space, a byte-order mark or half of a UTF-16 unit. */
static wz_kind kind_of_text(const uint8_t *head, size_t length)
{
    static const char skipped[] = " \t\r\n\xef\xbb\xbf\xfe\xff";
    size_t at = 0;
    while (at < length && memchr(skipped, head[at], sizeof skipped)) at++;
    if (at == length) return length < HEAD_BYTES ? WZ_EMPTY : WZ_UNKNOWN;
    switch (head[at]) {
    case '{': return WZ_JSON_OBJECT;
    case '[': return WZ_JSON_ARRAY;
    case '<': return WZ_WEB_PAGE;
    case '`':
    case '/':
    case '#': return WZ_ANNOTATED;
    default: return WZ_UNKNOWN;
    }
}

static wezk_status recognise(wz_file *file, wz_error *error)
{
    const wz_source *source = &file->reader.source;
    uint8_t head[HEAD_BYTES];
    size_t length = (size_t)wz_min(source->length, sizeof head);
    wezk_status status = wz_source_read(source, error, head, 0, length);
    if (status != WEZK_OK) return status;

    file->kind = kind_by_magic(head, length);
    if (file->kind == WZ_UNKNOWN) file->kind = wz_bellman_kind(head, length, source->length);
    if (file->kind == WZ_UNKNOWN) file->kind = kind_of_text(head, length);
    wz_wipe(head, sizeof head);
    return WEZK_OK;
}

static wezk_status parse_json(wz_file *file, wz_error *error)
{
    wezk_status status = wz_json_parse(error, &file->json, &file->reader.source);
    const json_t *root = file->json;
    if (json_object_get(root, "vk_alpha_1") || json_object_get(root, "nPublic"))
        file->kind = WZ_JSON_VKEY;
    else if (json_object_get(root, "pi_a") || json_object_get(root, "protocol"))
        file->kind = WZ_JSON_PROOF;
    return status;
}

static const char *advice(wz_kind kind, unsigned accepted)
{
    if (kind == WZ_JSON_ARRAY && accepted == WZ_KIND(WZ_WTNS))
        return "; a witness must be binary, as `snarkjs wtns calculate` writes it";
    if (kind == WZ_JSON_OBJECT && accepted == WZ_KIND(WZ_WTNS))
        return "; `snarkjs wtns calculate` makes a witness from input.json";
    if (kind == WZ_CIRCOM) return "; compile it with `circom --r1cs`";
    return kind < WZ_JSON_OBJECT ? "; are the arguments swapped?" : "";
}

wezk_status wz_file_open(wz_file *file, wz_error *error, wezk_source source, unsigned accepted,
                         const char *wanted)
{
    *file = (wz_file){.kind = WZ_UNKNOWN};
    wezk_status status = wz_reader_open(&file->reader, error, source);
    if (status == WEZK_OK) status = recognise(file, error);
    bool is_json = file->kind == WZ_JSON_OBJECT || file->kind == WZ_JSON_ARRAY;
    if (status == WEZK_OK && is_json && (accepted & json_kinds)) status = parse_json(file, error);
    if (status != WEZK_OK || (accepted & WZ_KIND(file->kind))) return status;
    return wz_fail(error, WEZK_ERR_FORMAT, "expected %s, but this is %s%s", wanted,
                   wz_kind_name(file->kind), advice(file->kind, accepted));
}

void wz_file_blame(const wz_file *file, wz_error *error, wezk_status status)
{
    if (status == WEZK_ERR_FORMAT || status == WEZK_ERR_IO || status == WEZK_ERR_ARGUMENT)
        wz_error_prefix(error, file->reader.path);
}

void wz_file_close(wz_file *file)
{
    json_decref(file->json);
    file->json = NULL;
    wz_reader_close(&file->reader);
}

wezk_status wz_file_finish(wz_file *file, wz_error *error, wezk_status status)
{
    wz_file_blame(file, error, status);
    wz_file_close(file);
    return status;
}
