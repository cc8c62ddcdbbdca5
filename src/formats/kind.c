#include "formats/kind.h"

#include <ctype.h>

#include "base/bits.h"
#include "base/decoder.h"
#include "base/memory.h"
#include "formats/bellman/bellman.h"
#include "formats/bellman/exchange.h"

typedef struct {
    const char *bytes;
    size_t length;
    wz_kind kind;
    const char *name;
    size_t offset;
} signature;

#define BYTES(literal) literal, sizeof(literal) - 1
#define PACKED(what) WZ_FOREIGN, what ", which must be unpacked first"
#define UNMARKED WZ_FOREIGN, "UTF-16 text with no byte-order mark; save it as UTF-8"

static const signature signatures[] = {
    {BYTES("r1cs"), WZ_R1CS, "a circuit (.r1cs)"},
    {BYTES("wtns"), WZ_WTNS, "a witness (.wtns)"},
    {BYTES("zkey"), WZ_ZKEY, "a proving key (.zkey)"},
    {BYTES("ptau"), WZ_PTAU, "powers of tau (.ptau)"},
    {BYTES("\0asm"), WZ_WASM, "WebAssembly, such as circom's witness calculator"},
    {BYTES("\x93NUMPY"), WZ_NPY, "a NumPy array (.npy)"},
    {BYTES("zky"), WZ_ZKEY_CHUNK, "one section of a chunked key; the whole .zkey is needed"},
    {BYTES("\x1f\x8b\x08"), PACKED("gzip data")},
    {BYTES("BZh"), PACKED("bzip2 data")},
    {BYTES("\3757zXZ\0"), PACKED("xz data")},
    {BYTES("\x28\xb5\x2f\xfd"), PACKED("zstd data")},
    {BYTES("\x04\x22\x4d\x18"), PACKED("LZ4 data")},
    {BYTES("PK\x03\x04"), PACKED("a zip archive")},
    {BYTES("7z\xbc\xaf\x27\x1c"), PACKED("a 7z archive")},
    {BYTES("Rar!\x1a\x07"), PACKED("a RAR archive")},
    {BYTES("%PDF-"), WZ_FOREIGN, "a PDF document"},
    {BYTES("{\\rtf"), WZ_FOREIGN, "a rich text document; save it as plain text"},
    {BYTES("\177ELF"), WZ_FOREIGN, "a program"},
    {BYTES("\0\5\26\7"), WZ_FOREIGN, "the attributes that macOS keeps beside a file"},
    {BYTES("version https://git-lfs"), WZ_FOREIGN,
     "a Git LFS pointer, which `git lfs pull` replaces"},
    {BYTES("{\0"), UNMARKED},
    {BYTES("[\0"), UNMARKED},
    {BYTES("\0{"), UNMARKED},
    {BYTES("\0["), UNMARKED},
};

/* An archive begins with the name of its first member, which may look like any signature. */
static const signature tar = {BYTES("ustar"), PACKED("a tar archive"), .offset = 257};

static bool has_signature(const char *head, size_t length, const signature *s)
{
    return length >= s->offset + s->length && memcmp(head + s->offset, s->bytes, s->length) == 0;
}

static const signature *find_signature(const char *head, size_t length)
{
    if (has_signature(head, length, &tar) && memchr(head, 0, tar.offset)) return &tar;
    for (size_t i = 0; i < WZ_COUNT(signatures); i++)
        if (has_signature(head, length, &signatures[i])) return &signatures[i];
    return NULL;
}

/* Returns true, to end a search. */
static bool conclude(wz_identity *identity, wz_kind kind, const char *name)
{
    identity->kind = kind;
    snprintf(identity->name, sizeof identity->name, "%s", name);
    return true;
}

/* ---- Binary files ---- */

static bool identify_binary(wz_identity *identity, const char *head, size_t length, uint64_t total)
{
    static const uint8_t one[WEZK_SCALAR_BYTES] = {1};
    const uint8_t *bytes = (const uint8_t *)head;
    const signature *found = find_signature(head, length);
    if (found) return conclude(identity, found->kind, found->name);
    if (wz_bellman_is_proof(bytes, total))
        return conclude(identity, WZ_BELLMAN_PROOF, "a proof in bellman's format");
    if (wz_exchange_is_for(&wz_bls12_381, bytes, length))
        return wz_bellman_is_vkey(bytes, length, total)
                   ? conclude(identity, WZ_BELLMAN_VKEY, "a verifying key in bellman's format")
                   : conclude(identity, WZ_BELLMAN_PARAMETERS, "bellman's parameters");
    if (wz_exchange_is_for(&wz_bn254, bytes, length))
        return conclude(identity, WZ_BN254_PARAMETERS, "a ceremony's exchange file (.mpcparams)");
    if (total == 0 || total % sizeof one != 0 || memcmp(head, one, sizeof one) != 0) return false;
    return conclude(identity, WZ_BARE_WITNESS,
                    "bare witness values, it seems, without the .wtns header: 32 bytes for each "
                    "wire, the first being 1");
}

/* ---- Text, of which `text` is the terminated start ---- */

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* By the first member that only one kind has. Other tools' keys count, so that they are guarded. */
static bool identify_object(wz_identity *identity, const char *text)
{
    static const struct {
        const char *member;
        wz_kind kind;
    } members[] = {
        {"\"pi_a\"", WZ_JSON_PROOF},     {"\"vk_alpha_1\"", WZ_JSON_VKEY},
        {"\"nPublic\"", WZ_JSON_VKEY},   {"\"IC\"", WZ_JSON_VKEY},
        {"\"gamma_abc\"", WZ_JSON_VKEY}, {"\"Alpha\"", WZ_JSON_VKEY},
    };
    for (const char *at = text; (at = strchr(at, '"')); at++) {
        for (size_t i = 0; i < WZ_COUNT(members); i++) {
            size_t length = strlen(members[i].member);
            if (strncmp(at, members[i].member, length) != 0 || *skip_space(at + length) != ':')
                continue;
            return conclude(identity, members[i].kind,
                            members[i].kind == WZ_JSON_PROOF ? "a proof in JSON"
                                                             : "a verifying key in JSON");
        }
    }
    return conclude(identity, WZ_JSON_OBJECT, "a JSON object");
}

static bool identify_text(wz_identity *identity, const char *text)
{
    char first = *skip_space(text);
    if (first == '{') return identify_object(identity, text);
    if (first == '[')
        return conclude(identity, WZ_JSON_ARRAY,
                        "a JSON array, such as public.json or witness.json");
    if (first == '<')
        return conclude(identity, WZ_FOREIGN, "a web page, perhaps from a download that failed");
    if (strstr(text, "pragma circom") || strstr(text, "component main"))
        return conclude(identity, WZ_CIRCOM, "circom source");
    if (first != '`' && first != '/' && first != '#') return false;
    return conclude(identity, WZ_OTHER_TEXT, "text that begins with a comment or a Markdown fence");
}

/* Text may have a stray control character, and NULs after its end. */
static bool is_text(const char *bytes, size_t length)
{
    while (length > 0 && bytes[length - 1] == '\0') length--;
    size_t controls = 0;
    for (size_t i = 0; i < length; i++)
        controls += iscntrl((unsigned char)bytes[i]) && !isspace((unsigned char)bytes[i]);
    return length > 0 && !memchr(bytes, 0, length) && controls <= 1 + length / 100;
}

static void identify_decoded(wz_identity *identity, wz_decoder *decoder, uint64_t total)
{
    char *text = decoder->piece;
    size_t length = (size_t)wz_min(decoder->length, sizeof decoder->piece - 1);
    text[length] = '\0';
    bool textual = is_text(text, length);
    const signature *inside = find_signature(text, length);
    if (inside && inside->kind != WZ_FOREIGN) {
        conclude(identity, WZ_FOREIGN, "a binary file that was damaged by being saved as text");
    } else if (decoder->rest.length == 0 && skip_space(text) == text + length) {
        conclude(identity, WZ_EMPTY, "empty");
    } else if (!textual || !identify_text(identity, text)) {
        identity->kind = textual ? WZ_OTHER_TEXT : WZ_OTHER_BINARY;
        snprintf(identity->name, sizeof identity->name,
                 "%llu byte%s of %s in no format that wezk knows", (unsigned long long)total,
                 total == 1 ? "" : "s", textual ? "text" : "binary data");
    }
}

wezk_status wz_identify(wz_identity *identity, wz_error *error, const wz_source *source)
{
    char head[1024];
    size_t length = (size_t)wz_min(source->length, sizeof head);
    wezk_status status = wz_source_read(source, error, head, 0, length);
    bool known = status == WEZK_OK && identify_binary(identity, head, length, source->length);
    wz_wipe(head, sizeof head);
    if (status != WEZK_OK || known) return status;

    wz_decoder decoder;
    status = wz_decoder_open(&decoder, error, source);
    if (status == WEZK_OK) status = wz_decoder_next(&decoder, error);
    if (status == WEZK_OK) identify_decoded(identity, &decoder, source->length);
    wz_decoder_close(&decoder);
    return status;
}
