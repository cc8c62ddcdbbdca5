#include "witness/circom/idioms.h"

#include "base/bits.h"

/* An instruction of a pattern, whose operand is a number, a hole or a position in the library. */
typedef struct {
    uint8_t opcode;
    enum { NUMBER, HOLE, LIBRARY } kind;
    uint32_t operand;
} step;

/* clang-format off */
#define DO(opcode) {WASM_##opcode}
#define WITH(opcode, number) {WASM_##opcode, NUMBER, number}
#define WITH_HOLE(opcode, hole) {WASM_##opcode, HOLE, hole}
#define OPEN(opcode) WITH(opcode, WASM_VOID)
#define CONST(number) WITH(I32_CONST, number)
#define GET(local) WITH(LOCAL_GET, local)
#define SET(local) WITH(LOCAL_SET, local)
#define GET_HOLE(hole) WITH_HOLE(LOCAL_GET, hole)
#define SET_HOLE(hole) WITH_HOLE(LOCAL_SET, hole)
#define CALL(name) {WASM_CALL, LIBRARY, WZ_FR_##name}
#define STEP_HOLE(hole, opcode, by) GET_HOLE(hole), CONST(by), DO(opcode), SET_HOLE(hole)

static const step copy_loop[] = {
    OPEN(BLOCK), OPEN(LOOP),
        GET_HOLE(0), DO(I32_EQZ), WITH(BR_IF, 1),
        GET_HOLE(1), GET_HOLE(2), CALL(COPY),
        STEP_HOLE(0, I32_SUB, 1),
        STEP_HOLE(1, I32_ADD, WZ_CELL_BYTES),
        STEP_HOLE(2, I32_ADD, WZ_CELL_BYTES),
        WITH(BR, 0),
    DO(END), DO(END),
};

/* With a cell's address and an integer on the stack. */
#define STORE_SHORT                                                                                \
    DO(I32_STORE), GET_HOLE(0), CONST(0), WITH(I32_STORE, 4),                                      \
    GET_HOLE(0), CONST(WZ_CELL_LONG_AT), DO(I32_ADD), CALL(INT_ZERO)

/* It stores the input as a short integer if that is the same value. */
static const step take_input[] = {
    GET_HOLE(0), CONST(WZ_SHARED_CELL_AT), CALL(TO_INT), SET_HOLE(1), GET_HOLE(1), STORE_SHORT,
    GET_HOLE(0), CONST(WZ_SHARED_CELL_AT), CALL(EQ_R),
    OPEN(IF),
        GET_HOLE(0), GET_HOLE(1), STORE_SHORT,
    DO(ELSE),
        GET_HOLE(0), CONST(WZ_SHARED_CELL_AT), CALL(COPY),
    DO(END),
};

enum { BYTES, OLD_TOP, NEW_TOP, MEMORY, OUT_OF_MEMORY = 5 };
static const step reserve_stack[] = {
    CONST(0), DO(I32_LOAD), SET(OLD_TOP),
    GET(OLD_TOP), GET(BYTES), DO(I32_ADD), SET(NEW_TOP),
    CONST(0), GET(NEW_TOP), DO(I32_STORE),
    DO(MEMORY_SIZE), CONST(16), DO(I32_SHL), SET(MEMORY),
    GET(NEW_TOP), GET(MEMORY), DO(I32_GT_U),
    OPEN(IF),
        GET(NEW_TOP), GET(MEMORY), DO(I32_SUB), CONST(WZ_PAGE_BYTES - 1), DO(I32_ADD),
        CONST(16), DO(I32_SHR_U), DO(MEMORY_GROW), CONST(UINT32_MAX), DO(I32_EQ),
        OPEN(IF), CONST(OUT_OF_MEMORY), WITH(CALL, 0), DO(END),
    DO(END),
    GET(OLD_TOP), DO(END),
};

#define SHARE(local)                                                                               \
    CONST(WZ_SHARED_CELL_AT), GET(local), CALL(COPY),                                              \
    CONST(WZ_SHARED_CELL_AT), CALL(TO_LONG_NORMAL), DO(END)

/* Before circom 2.1.3. */
#define OLD_SHARE(local)                                                                           \
    GET(local), CALL(TO_LONG_NORMAL),                                                              \
    GET(local), CONST(WZ_CELL_LONG_AT), DO(I32_ADD), CONST(WZ_SHARED_NUMBER_AT), CALL(INT_COPY),   \
    DO(END)

#define FIND_WIRE                                                                                  \
    WITH_HOLE(I32_CONST, 0), GET(0), CONST(2), DO(I32_SHL), DO(I32_ADD), DO(I32_LOAD),             \
    CONST(WZ_CELL_BYTES), DO(I32_MUL), WITH_HOLE(I32_CONST, 1), DO(I32_ADD), SET(1)

#define FIND_SHARED_WORD CONST(WZ_SHARED_NUMBER_AT), GET(0), CONST(4), DO(I32_MUL), DO(I32_ADD)

static const step share[] = {SHARE(0)}, old_share[] = {OLD_SHARE(0)};
static const step get_witness[] = {FIND_WIRE, SHARE(1)};
static const step old_get_witness[] = {FIND_WIRE, OLD_SHARE(1)};
static const step get_prime[] = {
    CONST(WZ_PRIME_AT), CONST(WZ_SHARED_NUMBER_AT), CALL(INT_COPY), DO(END),
};
static const step read_shared[] = {FIND_SHARED_WORD, DO(I32_LOAD), DO(END)};
static const step write_shared[] = {FIND_SHARED_WORD, GET(1), DO(I32_STORE), DO(END)};

#define PATTERN(steps) {steps, WZ_COUNT(steps)}
/* clang-format on */

typedef struct {
    const step *steps;
    size_t count;
} pattern;

enum { SPELLINGS = 2 };

static const pattern patterns[][SPELLINGS] = {
    [WZ_IDIOM_COPY_LOOP] = {PATTERN(copy_loop)},
    [WZ_IDIOM_TAKE_INPUT] = {PATTERN(take_input)},
    [WZ_IDIOM_RESERVE_STACK] = {PATTERN(reserve_stack)},
    [WZ_IDIOM_SHARE] = {PATTERN(share), PATTERN(old_share)},
    [WZ_IDIOM_GET_WITNESS] = {PATTERN(get_witness), PATTERN(old_get_witness)},
    [WZ_IDIOM_GET_PRIME] = {PATTERN(get_prime)},
    [WZ_IDIOM_READ_SHARED] = {PATTERN(read_shared)},
    [WZ_IDIOM_WRITE_SHARED] = {PATTERN(write_shared)},
};

static bool match(const wz_module *module, wz_cursor *cursor, pattern p, uint32_t *holes)
{
    wz_cursor in = *cursor;
    unsigned filled = 0;
    for (const step *s = p.steps; s < p.steps + p.count; s++) {
        wz_instruction next = wz_read_instruction(&in);
        if (next.opcode != s->opcode) return false;
        if (s->kind == HOLE && s->operand == filled) {
            for (unsigned i = 0; i < filled; i++)
                if (holes[i] == next.operand) return false;
            holes[filled++] = (uint32_t)next.operand;
        }
        uint32_t expected = s->kind == HOLE      ? holes[s->operand]
                            : s->kind == LIBRARY ? module->imports + s->operand
                                                 : s->operand;
        if (next.operand != expected) return false;
    }
    *cursor = in;
    return true;
}

bool wz_match_idiom(const wz_module *module, wz_cursor *cursor, wz_idiom idiom,
                    uint32_t holes[WZ_IDIOM_HOLES])
{
    for (unsigned i = 0; i < SPELLINGS && patterns[idiom][i].steps; i++)
        if (match(module, cursor, patterns[idiom][i], holes)) return true;
    return false;
}

bool wz_function_is(const wz_module *module, uint32_t function, wz_idiom idiom,
                    uint32_t holes[WZ_IDIOM_HOLES])
{
    /* The pattern's last `end` can only be the function's. */
    wz_cursor in = wz_code_of(module, function);
    return wz_match_idiom(module, &in, idiom, holes);
}
