/* The numbers and instructions of WebAssembly's binary format, as far as integer code uses it. */
#ifndef WZ_WITNESS_WASM_READER_H
#define WZ_WITNESS_WASM_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reading cannot fail: the first problem is kept, and after it the cursor is at its end. */
typedef struct {
    const uint8_t *at, *end;
    const char *problem;
    const uint8_t *problem_at;
} wz_cursor;

void wz_cursor_fail(wz_cursor *cursor, const char *problem);
uint8_t wz_read_byte(wz_cursor *cursor);
uint32_t wz_read_u32(wz_cursor *cursor);

/* The length of a list, which cannot have more items than there are bytes left. */
uint32_t wz_read_count(wz_cursor *cursor);

/* A length and then that many bytes, which the result covers. */
wz_cursor wz_read_part(wz_cursor *cursor);

enum { WASM_VOID = 0x40, WASM_I64 = 0x7e, WASM_I32 = 0x7f };

uint8_t wz_read_type(wz_cursor *cursor);

/* The numeric opcodes come in runs, which the first and last of each stand for. */
enum {
    WASM_UNREACHABLE = 0x00,
    WASM_NOP = 0x01,
    WASM_BLOCK = 0x02,
    WASM_LOOP = 0x03,
    WASM_IF = 0x04,
    WASM_ELSE = 0x05,
    WASM_END = 0x0b,
    WASM_BR = 0x0c,
    WASM_BR_IF = 0x0d,
    WASM_BR_TABLE = 0x0e,
    WASM_RETURN = 0x0f,
    WASM_CALL = 0x10,
    WASM_CALL_INDIRECT = 0x11,
    WASM_DROP = 0x1a,
    WASM_SELECT = 0x1b,
    WASM_LOCAL_GET = 0x20,
    WASM_LOCAL_SET = 0x21,
    WASM_LOCAL_TEE = 0x22,
    WASM_GLOBAL_GET = 0x23,
    WASM_GLOBAL_SET = 0x24,
    WASM_I32_LOAD = 0x28,
    WASM_I32_STORE = 0x36,
    WASM_I64_STORE32 = 0x3e,
    WASM_MEMORY_SIZE = 0x3f,
    WASM_MEMORY_GROW = 0x40,
    WASM_I32_CONST = 0x41,
    WASM_I64_CONST = 0x42,
    WASM_I32_EQZ = 0x45,
    WASM_I32_EQ = 0x46,
    WASM_I32_GT_U = 0x4b,
    WASM_I64_EQZ = 0x50,
    WASM_I64_EQ = 0x51,
    WASM_I64_GE_U = 0x5a,
    WASM_I32_CLZ = 0x67,
    WASM_I32_ADD = 0x6a,
    WASM_I32_SUB = 0x6b,
    WASM_I32_MUL = 0x6c,
    WASM_I32_SHL = 0x74,
    WASM_I32_SHR_U = 0x76,
    WASM_I64_CLZ = 0x79,
    WASM_I64_ADD = 0x7c,
    WASM_I64_ROTR = 0x8a,
    WASM_I32_WRAP = 0xa7,
    WASM_I64_EXTEND_S = 0xac,
    WASM_I64_EXTEND_U = 0xad,
    WASM_I32_EXTEND8 = 0xc0,
    WASM_I32_EXTEND16 = 0xc1,
    WASM_I64_EXTEND8 = 0xc2,
    WASM_I64_EXTEND16 = 0xc3,
    WASM_I64_EXTEND32 = 0xc4,
    WASM_PREFIX = 0xfc,
    /* These two follow the prefix, as 10 and 11. */
    WASM_MEMORY_COPY = 0xfd,
    WASM_MEMORY_FILL = 0xfe
};

typedef struct {
    uint8_t opcode;
    /* A constant, an index, a block's type or an offset in memory; 0 if there is none. For br_table
     * it is the number of labels less one, and the caller reads them. */
    uint64_t operand;
} wz_instruction;

/* After a problem it gives `unreachable`. */
wz_instruction wz_read_instruction(wz_cursor *cursor);

/* The same, but it passes over a br_table's labels. */
wz_instruction wz_skip_instruction(wz_cursor *cursor);

/* What a load or a store moves. */
typedef struct {
    uint8_t type, bytes;
    bool is_signed;
} wz_load_or_store;

static inline bool wz_is_access(uint8_t opcode)
{
    return opcode >= WASM_I32_LOAD && opcode <= WASM_I64_STORE32;
}

/* `bytes` is 0 for a floating-point one. */
wz_load_or_store wz_access_of(uint8_t opcode);

/* What a numeric instruction takes and gives. */
typedef struct {
    uint8_t operands, operand_type, result_type;
} wz_numeric;

/* `operands` is 0 for any other instruction. */
wz_numeric wz_numeric_of(uint8_t opcode);

#endif
