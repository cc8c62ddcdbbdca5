#include "witness/circom/library.h"

#include "base/bits.h"
#include "base/blake2b.h"
#include "witness/values/wide.h"

/* The first 256 bits of each digest. */
static const struct {
    const wz_curve *curve;
    uint64_t digest[4];
} libraries[] = {
    {&wz_bn254, {0x1370e707ee12d8a0, 0xe8e20f9c10926ca4, 0xeae7eb662c6509dd, 0x12edeb140496db0e}},
    {&wz_bls12_381,
     {0x41329a5f60c8f277, 0xd761d61a1c9a03ee, 0x48b9a741cca2401f, 0x8d239b30a8c59406}},
};

static void hash_part(wz_blake2b *hash, const uint8_t *begin, const uint8_t *end)
{
    uint64_t length = (uint64_t)(end - begin);
    wz_blake2b_update(hash, &length, sizeof length);
    wz_blake2b_update(hash, begin, (size_t)length);
}

/* Calls are hashed by position in the library, since releases differ in how many imports they have.
 */
static void hash_function(wz_blake2b *hash, const wz_module *module, uint32_t index)
{
    const wz_function *function = &module->functions.items[index];
    const wz_signature *signature = &function->signature;
    hash_part(hash, signature->parameters, signature->parameters + signature->parameter_count);
    wz_blake2b_update(hash, &signature->result, sizeof signature->result);
    const uint8_t *unhashed = function->declared;
    for (wz_cursor in = wz_code_of(module, index); in.at < in.end;) {
        const uint8_t *start = in.at;
        wz_instruction next = wz_skip_instruction(&in);
        if (next.opcode != WASM_CALL) continue;
        hash_part(hash, unhashed, start + 1);
        uint64_t position = next.operand - module->imports;
        wz_blake2b_update(hash, &position, sizeof position);
        unhashed = in.at;
    }
    hash_part(hash, unhashed, function->end);
}

const wz_curve *wz_recognise_library(const wz_module *module,
                                     const uint8_t memory[WZ_LIBRARY_DATA_END])
{
    if (module->functions.count - module->imports < WZ_LIBRARY_FUNCTIONS) return NULL;
    wz_blake2b hash;
    wz_blake2b_start(&hash);
    hash_part(&hash, memory + WZ_LIBRARY_DATA_AT, memory + WZ_LIBRARY_DATA_END);
    for (uint32_t i = 0; i < WZ_LIBRARY_FUNCTIONS; i++)
        hash_function(&hash, module, module->imports + i);
    uint8_t digest[WZ_BLAKE2B_BYTES];
    wz_blake2b_finish(&hash, digest);
    for (size_t i = 0; i < WZ_COUNT(libraries); i++)
        if (memcmp(digest, libraries[i].digest, sizeof libraries[i].digest) == 0)
            return libraries[i].curve;
    return NULL;
}

wz_operator wz_library_operator(uint32_t position)
{
    static const uint8_t positions[WZ_OPERATORS] = {
        [WZ_NEGATE] = 41,
        [WZ_ADD] = 44,
        [WZ_SUBTRACT] = 45,
        [WZ_EQUAL] = 48,
        [WZ_NOT_EQUAL] = 49,
        [WZ_GREATER] = 50,
        [WZ_GREATER_OR_EQUAL] = 51,
        [WZ_LESS] = 52,
        [WZ_LESS_OR_EQUAL] = 53,
        [WZ_MULTIPLY] = 54,
        [WZ_QUOTIENT] = 55,
        [WZ_REMAINDER] = 56,
        [WZ_DIVIDE] = 58,
        [WZ_POWER] = 59,
        [WZ_SHIFT_LEFT] = 68,
        [WZ_SHIFT_RIGHT] = 69,
        [WZ_BIT_AND] = 71,
        [WZ_BIT_OR] = 73,
        [WZ_BIT_XOR] = 75,
        [WZ_BIT_NOT] = 77,
        [WZ_AND] = 78,
        [WZ_OR] = 79,
        [WZ_NOT] = 80,
    };
    if (position == 0 || position >= WZ_LIBRARY_FUNCTIONS) return WZ_OPERATORS;
    const uint8_t *found = memchr(positions, (int)position, sizeof positions);
    return found ? (wz_operator)(found - positions) : WZ_OPERATORS;
}

wz_value wz_decode_cell(const wz_field *field, wz_constant *room, const uint8_t cell[WZ_CELL_BYTES])
{
    bool is_long = cell[WZ_CELL_FLAGS_AT] & WZ_CELL_IS_LONG;
    bool is_montgomery = cell[WZ_CELL_FLAGS_AT] & WZ_CELL_IS_MONTGOMERY;
    wz_value short_value = wz_small((int32_t)wz_load32(cell));
    if (!is_long && !is_montgomery) return short_value;

    wz_scalar number;
    memcpy(&number, cell + WZ_CELL_LONG_AT, sizeof number);
    if (!wz_wide_less(number.limb, field->modulus)) return WZ_UNKNOWN_VALUE;
    if (is_montgomery) wz_fe_to_plain(field, number.limb, number.limb);
    wz_value value = wz_constant_from(field, room, &number);
    /* A short cell may carry its Montgomery form as well. */
    return is_long || value == short_value ? value : WZ_UNKNOWN_VALUE;
}
