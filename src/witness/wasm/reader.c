#include "witness/wasm/reader.h"

static const char not_integer[] = "it uses more of WebAssembly than integer code needs";

void wz_cursor_fail(wz_cursor *cursor, const char *problem)
{
    if (!cursor->problem) {
        cursor->problem = problem;
        cursor->problem_at = cursor->at;
    }
    cursor->at = cursor->end;
}

uint8_t wz_read_byte(wz_cursor *cursor)
{
    if (cursor->at < cursor->end) return *cursor->at++;
    wz_cursor_fail(cursor, "something is cut short");
    return 0;
}

/* LEB128. The bits of its last byte that lie past `bits` must be zero, or copies of the sign. */
static uint64_t read_long_number(wz_cursor *cursor, unsigned bits, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < bits; shift += 7) {
        uint8_t byte = wz_read_byte(cursor);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte & 0x80) continue;
        bool negative = is_signed && (byte & 0x40);
        if (shift + 7 <= bits) return negative ? value | UINT64_MAX << (shift + 7) : value;
        unsigned used = bits - shift - is_signed;
        if (byte >> used == (negative ? 0x7f >> used : 0)) return value;
        break;
    }
    wz_cursor_fail(cursor, "a number is too large");
    return 0;
}

static inline uint64_t read_number(wz_cursor *cursor, unsigned bits, bool is_signed)
{
    if (cursor->at < cursor->end && *cursor->at < 0x40) return *cursor->at++;
    return read_long_number(cursor, bits, is_signed);
}

uint32_t wz_read_u32(wz_cursor *cursor)
{
    return (uint32_t)read_number(cursor, 32, false);
}

uint32_t wz_read_count(wz_cursor *cursor)
{
    uint32_t count = wz_read_u32(cursor);
    if (count <= (size_t)(cursor->end - cursor->at)) return count;
    wz_cursor_fail(cursor, "something is cut short");
    return 0;
}

wz_cursor wz_read_part(wz_cursor *cursor)
{
    uint32_t length = wz_read_count(cursor);
    cursor->at += length;
    return (wz_cursor){.at = cursor->at - length, .end = cursor->at};
}

uint8_t wz_read_type(wz_cursor *cursor)
{
    uint8_t type = wz_read_byte(cursor);
    if (type != WASM_I32 && type != WASM_I64) wz_cursor_fail(cursor, not_integer);
    return type;
}

wz_load_or_store wz_access_of(uint8_t opcode)
{
    /* The loads of parts of a value come in pairs, of which the first extends the sign. */
    enum { FIRST_PART = 0x2c, FIRST_WIDE_PART = 0x30, STORE8 = 0x3a, WIDE_STORE8 = 0x3c };
    if (opcode >= STORE8) {
        bool wide = opcode >= WIDE_STORE8;
        return (wz_load_or_store){.type = wide ? WASM_I64 : WASM_I32,
                                  .bytes =
                                      (uint8_t)(1 << (opcode - (wide ? WIDE_STORE8 : STORE8)))};
    }
    if (opcode >= FIRST_PART && opcode < WASM_I32_STORE) {
        bool wide = opcode >= FIRST_WIDE_PART;
        int pair = (opcode - (wide ? FIRST_WIDE_PART : FIRST_PART)) / 2;
        return (wz_load_or_store){.type = wide ? WASM_I64 : WASM_I32,
                                  .bytes = (uint8_t)(1 << pair),
                                  .is_signed = opcode % 2 == 0};
    }
    switch (opcode - (opcode < WASM_I32_STORE ? WASM_I32_LOAD : WASM_I32_STORE)) {
    case 0: return (wz_load_or_store){.type = WASM_I32, .bytes = 4};
    case 1: return (wz_load_or_store){.type = WASM_I64, .bytes = 8};
    default: return (wz_load_or_store){0};
    }
}

static wz_numeric numeric(uint8_t operands, uint8_t from, uint8_t to)
{
    return (wz_numeric){.operands = operands, .operand_type = from, .result_type = to};
}

wz_numeric wz_numeric_of(uint8_t opcode)
{
    if (opcode >= WASM_I32_CLZ && opcode < WASM_I64_CLZ)
        return numeric(opcode < WASM_I32_ADD ? 1 : 2, WASM_I32, WASM_I32);
    if (opcode >= WASM_I64_CLZ && opcode <= WASM_I64_ROTR)
        return numeric(opcode < WASM_I64_ADD ? 1 : 2, WASM_I64, WASM_I64);
    if (opcode >= WASM_I32_EQZ && opcode < WASM_I64_EQZ)
        return numeric(opcode == WASM_I32_EQZ ? 1 : 2, WASM_I32, WASM_I32);
    if (opcode >= WASM_I64_EQZ && opcode <= WASM_I64_GE_U)
        return numeric(opcode == WASM_I64_EQZ ? 1 : 2, WASM_I64, WASM_I32);
    switch (opcode) {
    case WASM_I32_WRAP: return numeric(1, WASM_I64, WASM_I32);
    case WASM_I64_EXTEND_S:
    case WASM_I64_EXTEND_U: return numeric(1, WASM_I32, WASM_I64);
    case WASM_I32_EXTEND8:
    case WASM_I32_EXTEND16: return numeric(1, WASM_I32, WASM_I32);
    case WASM_I64_EXTEND8:
    case WASM_I64_EXTEND16:
    case WASM_I64_EXTEND32: return numeric(1, WASM_I64, WASM_I64);
    default: return (wz_numeric){0};
    }
}

/* There is one memory and one table. */
static void read_zero_index(wz_cursor *cursor)
{
    if (wz_read_u32(cursor) != 0) wz_cursor_fail(cursor, "an index is out of range");
}

static uint32_t read_offset(wz_cursor *cursor, uint8_t opcode)
{
    uint8_t bytes = wz_access_of(opcode).bytes;
    if (bytes == 0) wz_cursor_fail(cursor, not_integer);
    uint32_t alignment_log = wz_read_u32(cursor);
    if (alignment_log > 3 || 1U << alignment_log > bytes)
        wz_cursor_fail(cursor, "an alignment is too large");
    return wz_read_u32(cursor);
}

static uint8_t read_prefixed(wz_cursor *cursor)
{
    enum { COPY = 10, FILL = 11 };
    uint32_t which = wz_read_u32(cursor);
    if (which != COPY && which != FILL) wz_cursor_fail(cursor, not_integer);
    read_zero_index(cursor);
    if (which == COPY) read_zero_index(cursor);
    return which == COPY ? WASM_MEMORY_COPY : WASM_MEMORY_FILL;
}

wz_instruction wz_read_instruction(wz_cursor *cursor)
{
    uint8_t opcode = wz_read_byte(cursor);
    uint64_t operand = 0;
    switch (opcode) {
    case WASM_UNREACHABLE:
    case WASM_NOP:
    case WASM_ELSE:
    case WASM_END:
    case WASM_RETURN:
    case WASM_DROP:
    case WASM_SELECT:
    case WASM_I32_ADD:
    case WASM_I32_MUL: break;
    case WASM_BLOCK:
    case WASM_LOOP:
    case WASM_IF:
        operand = wz_read_byte(cursor);
        if (operand != WASM_VOID && operand != WASM_I32 && operand != WASM_I64)
            wz_cursor_fail(cursor, not_integer);
        break;
    case WASM_BR:
    case WASM_BR_IF:
    case WASM_CALL:
    case WASM_LOCAL_GET:
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE:
    case WASM_GLOBAL_GET:
    case WASM_GLOBAL_SET: operand = read_number(cursor, 32, false); break;
    case WASM_BR_TABLE: operand = wz_read_count(cursor); break;
    case WASM_CALL_INDIRECT:
        operand = wz_read_u32(cursor);
        read_zero_index(cursor);
        break;
    case WASM_MEMORY_SIZE:
    case WASM_MEMORY_GROW: read_zero_index(cursor); break;
    case WASM_I32_CONST: operand = (uint32_t)read_number(cursor, 32, true); break;
    case WASM_I64_CONST: operand = read_number(cursor, 64, true); break;
    case WASM_PREFIX: opcode = read_prefixed(cursor); break;
    default:
        if (wz_is_access(opcode))
            operand = read_offset(cursor, opcode);
        else if (wz_numeric_of(opcode).operands == 0)
            wz_cursor_fail(cursor, not_integer);
    }
    return cursor->problem ? (wz_instruction){.opcode = WASM_UNREACHABLE}
                           : (wz_instruction){.opcode = opcode, .operand = operand};
}

wz_instruction wz_skip_instruction(wz_cursor *cursor)
{
    wz_instruction next = wz_read_instruction(cursor);
    for (uint64_t i = 0; next.opcode == WASM_BR_TABLE && i <= next.operand; i++)
        wz_read_u32(cursor);
    return next;
}
