/* A WebAssembly module with the imports and exports of circom's calculators, decoded and valid. */
#ifndef WZ_WITNESS_WASM_MODULE_H
#define WZ_WITNESS_WASM_MODULE_H

#include "context/context.h"
#include "witness/list.h"
#include "witness/wasm/reader.h"

#define WZ_NO_FUNCTION UINT32_MAX

/* circom's functions have at most 4 parameters and 22 locals. These bounds keep the number of a
 * register within 16 bits. */
enum { WZ_MAX_PARAMETERS = 64, WZ_MAX_LOCALS = 2048, WZ_MAX_OPERANDS = 50000 };

enum { WZ_PAGE_BYTES = 1 << 16, WZ_MAX_PAGES = 1 << 16 };

typedef enum {
    WZ_IMPORT_EXCEPTION,
    WZ_IMPORT_ERROR_TEXT,
    WZ_IMPORT_LOG_TEXT,
    WZ_IMPORT_LOG_VALUE,
    WZ_IMPORT_LOG_INTEGER,
    WZ_IMPORTS
} wz_import;

typedef enum {
    WZ_GET_VERSION,
    WZ_GET_FIELD_WORDS,
    WZ_GET_PRIME,
    WZ_READ_SHARED,
    WZ_WRITE_SHARED,
    WZ_GET_INPUT_SIZE,
    WZ_GET_WITNESS_SIZE,
    WZ_INIT,
    WZ_SET_INPUT,
    WZ_GET_WITNESS,
    WZ_GET_MESSAGE_CHAR,
    WZ_GET_SIGNAL_SIZE,   /* absent before circom 2.0.4 */
    WZ_GET_MINOR_VERSION, /* absent before 2.0.7, when log() took a single value */
    WZ_EXPORTS
} wz_export;

typedef struct {
    const uint8_t *parameters; /* their types */
    uint8_t parameter_count;
    uint8_t result; /* a type, or WASM_VOID */
} wz_signature;

typedef struct {
    wz_signature signature;
    wz_import import;        /* if it is one */
    uint32_t locals;         /* the parameters among them */
    const uint8_t *declared; /* the list of the other locals */
    const uint8_t *code, *end;
} wz_function;

typedef struct {
    uint8_t type;
    bool is_mutable;
    uint64_t value;
} wz_global;

typedef struct {
    uint32_t address, length;
    const uint8_t *bytes;
} wz_segment;

/* It points into the bytes that it was decoded from. */
typedef struct {
    const uint8_t *bytes;
    size_t length;
    WZ_LIST(wz_signature) signatures;
    WZ_LIST(wz_function) functions; /* the imports come first */
    uint32_t imports;
    wz_numbers table; /* functions, or WZ_NO_FUNCTION */
    WZ_LIST(wz_global) globals;
    WZ_LIST(wz_segment) segments;
    uint32_t pages, max_pages;
    uint32_t exports[WZ_EXPORTS]; /* WZ_NO_FUNCTION for one that may be absent and is */
} wz_module;

/* Returns WEZK_OK, WEZK_ERR_FORMAT, WEZK_ERR_MEMORY or WEZK_ERR_CANCELLED. Free it in any case. */
wezk_status wz_module_decode(wezk_context *ctx, wz_module *module, const uint8_t *bytes,
                             size_t length);
void wz_module_free(wz_module *module);

/* Check the types and indices in every function's code, which completes decoding. */
wezk_status wz_module_validate(wezk_context *ctx, const wz_module *module);

/* WEZK_ERR_FORMAT with the cursor's problem, or WEZK_OK if it has none. */
wezk_status wz_module_verdict(wz_error *error, const wz_module *module, const wz_cursor *cursor);

static inline wz_cursor wz_code_of(const wz_module *module, uint32_t function)
{
    const wz_function *f = &module->functions.items[function];
    return (wz_cursor){.at = f->code, .end = f->end};
}

/* The function that call_indirect finds, or WZ_NO_FUNCTION if it traps. */
uint32_t wz_table_entry(const wz_module *module, uint32_t entry, uint32_t signature);

/* Whether it takes that many i32 and nothing else, and gives an i32 or else nothing. */
bool wz_signature_is(wz_signature signature, unsigned parameters, bool has_result);

#endif
