/* Decoding the sections of a module. */
#include "witness/wasm/module.h"

#include "base/bits.h"
#include "base/memory.h"

enum { MAX_TABLE = 1 << 22 };
enum { FUNCTION_KIND = 0, MEMORY_KIND = 2, SIGNATURE_MARK = 0x60, FUNCTION_REFERENCE = 0x70 };

typedef struct {
    const char *name;
    unsigned parameters;
    bool has_result;
} named_function;

static const named_function imports[WZ_IMPORTS] = {
    [WZ_IMPORT_EXCEPTION] = {.name = "exceptionHandler", .parameters = 1},
    [WZ_IMPORT_ERROR_TEXT] = {.name = "printErrorMessage"},
    [WZ_IMPORT_LOG_TEXT] = {.name = "writeBufferMessage"},
    [WZ_IMPORT_LOG_VALUE] = {.name = "showSharedRWMemory"},
    [WZ_IMPORT_LOG_INTEGER] = {.name = "printDebug", .parameters = 1},
};

static const named_function exports[WZ_EXPORTS] = {
    [WZ_GET_VERSION] = {.name = "getVersion", .has_result = true},
    [WZ_GET_FIELD_WORDS] = {.name = "getFieldNumLen32", .has_result = true},
    [WZ_GET_PRIME] = {.name = "getRawPrime"},
    [WZ_READ_SHARED] = {.name = "readSharedRWMemory", .parameters = 1, .has_result = true},
    [WZ_WRITE_SHARED] = {.name = "writeSharedRWMemory", .parameters = 2},
    [WZ_GET_INPUT_SIZE] = {.name = "getInputSize", .has_result = true},
    [WZ_GET_WITNESS_SIZE] = {.name = "getWitnessSize", .has_result = true},
    [WZ_INIT] = {.name = "init", .parameters = 1},
    [WZ_SET_INPUT] = {.name = "setInputSignal", .parameters = 3},
    [WZ_GET_WITNESS] = {.name = "getWitness", .parameters = 1},
    [WZ_GET_MESSAGE_CHAR] = {.name = "getMessageChar", .has_result = true},
    [WZ_GET_SIGNAL_SIZE] = {.name = "getInputSignalSize", .parameters = 2, .has_result = true},
    [WZ_GET_MINOR_VERSION] = {.name = "getMinorVersion", .has_result = true},
};

typedef struct {
    wz_module *module;
    wz_cursor in; /* over the current section */
    uint32_t bodies, memories, tables;
    bool out_of_memory, is_circom_1, has_other_imports;
} decoder;

uint32_t wz_table_entry(const wz_module *module, uint32_t entry, uint32_t signature)
{
    uint32_t function = entry < module->table.count ? module->table.items[entry] : WZ_NO_FUNCTION;
    if (function == WZ_NO_FUNCTION) return function;
    wz_signature a = module->signatures.items[signature],
                 b = module->functions.items[function].signature;
    bool same = a.result == b.result && a.parameter_count == b.parameter_count &&
                memcmp(a.parameters, b.parameters, a.parameter_count) == 0;
    return same ? function : WZ_NO_FUNCTION;
}

bool wz_signature_is(wz_signature signature, unsigned parameters, bool has_result)
{
    return signature.parameter_count == parameters &&
           !memchr(signature.parameters, WASM_I64, parameters) &&
           signature.result == (has_result ? WASM_I32 : WASM_VOID);
}

static bool spells(wz_cursor name, const char *text)
{
    size_t length = strlen(text);
    return (size_t)(name.end - name.at) == length && memcmp(name.at, text, length) == 0;
}

static void require(decoder *d, bool condition, const char *problem)
{
    if (!condition) wz_cursor_fail(&d->in, problem);
}

static void require_memory(decoder *d, bool allocated)
{
    d->out_of_memory |= !allocated;
    require(d, allocated, "out of memory");
}

/* An index below `count`; after a problem there may be no such item. */
static uint32_t read_index(decoder *d, uint32_t count)
{
    uint32_t index = wz_read_u32(&d->in);
    require(d, index < count, "an index is out of range");
    return index;
}

static uint64_t read_constant(decoder *d, uint8_t type)
{
    wz_instruction constant = wz_read_instruction(&d->in);
    require(d, constant.opcode == (type == WASM_I32 ? WASM_I32_CONST : WASM_I64_CONST),
            "an initial value is not a constant");
    require(d, wz_read_byte(&d->in) == WASM_END, "an initial value is not a constant");
    return constant.operand;
}

static void read_signature(decoder *d)
{
    require(d, wz_read_byte(&d->in) == SIGNATURE_MARK, "a type is not a function's");
    uint32_t count = wz_read_count(&d->in);
    require(d, count <= WZ_MAX_PARAMETERS, "a function has too many parameters");
    wz_signature signature = {
        .parameters = d->in.at, .parameter_count = (uint8_t)count, .result = WASM_VOID};
    for (unsigned i = 0; i < signature.parameter_count; i++) wz_read_type(&d->in);
    uint32_t results = wz_read_count(&d->in);
    require(d, results <= 1, "a function has several results");
    if (results) signature.result = wz_read_type(&d->in);
    require_memory(d, wz_list_push(&d->module->signatures, signature));
}

static void read_function(decoder *d)
{
    wz_module *module = d->module;
    uint32_t type = read_index(d, module->signatures.count);
    if (d->in.problem) return;
    wz_function function = {.signature = module->signatures.items[type]};
    function.locals = function.signature.parameter_count;
    require_memory(d, wz_list_push(&module->functions, function));
}

static void read_import(decoder *d)
{
    wz_cursor from = wz_read_part(&d->in), name = wz_read_part(&d->in);
    uint8_t kind = wz_read_byte(&d->in);
    if (d->in.problem) return;
    d->is_circom_1 = spells(from, "runtime") && spells(name, "error");
    if (kind == MEMORY_KIND) {
        /* circom 1 imports its memory first, so the next import will tell. */
        d->has_other_imports = true;
        for (unsigned n = 1 + (wz_read_byte(&d->in) & 1); n > 0; n--) wz_read_u32(&d->in);
        return;
    }
    wz_import import = 0;
    while (import < WZ_IMPORTS && !spells(name, imports[import].name)) import++;
    d->has_other_imports |=
        kind != FUNCTION_KIND || import == WZ_IMPORTS || !spells(from, "runtime");
    require(d, !d->has_other_imports, "an import is unknown");
    read_function(d);
    if (d->in.problem || import == WZ_IMPORTS) return;
    wz_function *function = &d->module->functions.items[d->module->imports++];
    function->import = import;
    require(d, wz_signature_is(function->signature, imports[import].parameters, false),
            "an import has the wrong type");
}

static uint32_t read_limits(decoder *d, uint32_t *most)
{
    uint8_t has_most = wz_read_byte(&d->in);
    require(d, has_most <= 1, "a memory or table is of an unknown kind");
    uint32_t least = wz_read_u32(&d->in);
    if (has_most) *most = wz_read_u32(&d->in);
    require(d, least <= *most, "a memory or table is too large");
    return least;
}

static void read_table(decoder *d)
{
    wz_numbers *table = &d->module->table;
    require(d, wz_read_byte(&d->in) == FUNCTION_REFERENCE && d->tables++ == 0,
            "it has a table that is not its one table of functions");
    uint32_t most = UINT32_MAX, count = read_limits(d, &most);
    require(d, count <= MAX_TABLE, "a memory or table is too large");
    if (!d->in.problem) require_memory(d, wz_list_reserve(table, count));
    while (!d->in.problem && table->count < count) table->items[table->count++] = WZ_NO_FUNCTION;
}

static void read_memory(decoder *d)
{
    require(d, d->memories++ == 0, "it has several memories");
    d->module->pages = read_limits(d, &d->module->max_pages);
    require(d, d->module->max_pages <= WZ_MAX_PAGES, "a memory or table is too large");
}

static void read_global(decoder *d)
{
    wz_global global = {.type = wz_read_type(&d->in)};
    global.is_mutable = read_index(d, 2);
    global.value = read_constant(d, global.type);
    require_memory(d, wz_list_push(&d->module->globals, global));
}

static void read_export(decoder *d)
{
    wz_module *module = d->module;
    wz_cursor name = wz_read_part(&d->in);
    uint8_t kind = wz_read_byte(&d->in);
    const uint32_t counts[] = {module->functions.count, d->tables, d->memories,
                               module->globals.count};
    uint32_t index = read_index(d, kind < WZ_COUNT(counts) ? counts[kind] : 0);
    if (d->in.problem || kind != FUNCTION_KIND) return;
    wz_signature signature = module->functions.items[index].signature;
    for (wz_export e = 0; e < WZ_EXPORTS; e++) {
        if (!spells(name, exports[e].name)) continue;
        require(d, module->exports[e] == WZ_NO_FUNCTION, "an export is repeated");
        require(d, wz_signature_is(signature, exports[e].parameters, exports[e].has_result),
                "an export has the wrong type");
        module->exports[e] = index;
    }
}

static void read_elements(decoder *d)
{
    wz_module *module = d->module;
    read_index(d, d->tables);
    uint64_t at = read_constant(d, WASM_I32);
    uint64_t end = at + wz_read_count(&d->in);
    require(d, end <= module->table.count, "functions lie outside the table");
    for (; at < end && !d->in.problem; at++)
        module->table.items[at] = read_index(d, module->functions.count);
}

static void read_body(decoder *d)
{
    wz_module *module = d->module;
    uint32_t index = module->imports + d->bodies++;
    require(d, index < module->functions.count, "code belongs to no function");
    wz_cursor body = wz_read_part(&d->in);
    if (d->in.problem) return;
    wz_function *function = &module->functions.items[index];
    function->declared = body.at;
    for (uint32_t groups = wz_read_count(&body); groups > 0 && !body.problem; groups--) {
        uint32_t count = wz_read_u32(&body);
        wz_read_type(&body);
        if (count > WZ_MAX_LOCALS - function->locals)
            wz_cursor_fail(&body, "a function has too many locals");
        function->locals += count;
    }
    function->code = body.at;
    function->end = body.end;
    require(d, !body.problem, body.problem);
}

static void read_segment(decoder *d)
{
    read_index(d, d->memories);
    uint64_t address = read_constant(d, WASM_I32);
    wz_cursor data = wz_read_part(&d->in);
    wz_segment segment = {
        .address = (uint32_t)address, .length = (uint32_t)(data.end - data.at), .bytes = data.at};
    require(d, address + segment.length <= (uint64_t)d->module->pages * WZ_PAGE_BYTES,
            "data lies outside the memory");
    require_memory(d, wz_list_push(&d->module->segments, segment));
}

static void read_sections(decoder *d, wz_cursor *file)
{
    enum { CUSTOM = 0, DATA_COUNT = 12 };
    /* In the order that they must have. */
    static const struct {
        uint8_t id;
        void (*read_item)(decoder *d);
    } sections[] = {
        {1, read_signature}, {2, read_import},   {3, read_function}, {4, read_table},
        {5, read_memory},    {6, read_global},   {7, read_export},   {9, read_elements},
        {10, read_body},     {11, read_segment},
    };
    for (size_t next = 0; file->at < file->end;) {
        uint8_t id = wz_read_byte(file);
        d->in = wz_read_part(file);
        if (file->problem || id == CUSTOM || id == DATA_COUNT) continue;
        while (next < WZ_COUNT(sections) && sections[next].id != id) next++;
        require(d, next < WZ_COUNT(sections), "a section is unknown or out of place");
        for (uint32_t count = wz_read_count(&d->in); count > 0 && !d->in.problem; count--)
            sections[next].read_item(d);
        require(d, d->in.at == d->in.end, "a section is longer than its contents");
        next++;
        if (d->in.problem) *file = d->in;
    }
    if (d->module->imports + d->bodies != d->module->functions.count)
        wz_cursor_fail(file, "a function has no code");
}

wezk_status wz_module_verdict(wz_error *error, const wz_module *module, const wz_cursor *cursor)
{
    if (!cursor->problem) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "the module is damaged, or not circom's: %s (near byte %zu)", cursor->problem,
                   (size_t)(cursor->problem_at - module->bytes));
}

static wezk_status check_interface(wz_error *error, const decoder *d)
{
    const char *missing = d->memories ? NULL : "memory";
    for (wz_export e = WZ_GET_SIGNAL_SIZE; e-- > 0;)
        if (d->module->exports[e] == WZ_NO_FUNCTION) missing = exports[e].name;
    if (!missing) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "the module is not a witness calculator of circom 2: it has no %s", missing);
}

wezk_status wz_module_decode(wezk_context *ctx, wz_module *module, const uint8_t *bytes,
                             size_t length)
{
    static const uint8_t header[] = {0, 'a', 's', 'm', 1, 0, 0, 0};
    *module = (wz_module){.bytes = bytes, .length = length, .max_pages = WZ_MAX_PAGES};
    for (wz_export e = 0; e < WZ_EXPORTS; e++) module->exports[e] = WZ_NO_FUNCTION;
    decoder d = {.module = module};
    wz_cursor file = {.at = bytes, .end = bytes + length};
    for (size_t i = 0; i < sizeof header; i++)
        if (wz_read_byte(&file) != header[i]) wz_cursor_fail(&file, "its header is unknown");
    read_sections(&d, &file);

    if (d.out_of_memory) return wz_out_of_memory(&ctx->error, "a witness calculator");
    if (d.is_circom_1)
        return wz_fail(&ctx->error, WEZK_ERR_FORMAT,
                       "the module comes from circom 1; compile the circuit with circom 2");
    if (d.has_other_imports)
        return wz_fail(&ctx->error, WEZK_ERR_FORMAT,
                       "the module is not a witness calculator of circom 2: it has other imports");
    wezk_status status = wz_module_verdict(&ctx->error, module, &file);
    if (status == WEZK_OK) status = check_interface(&ctx->error, &d);
    return status == WEZK_OK ? wz_module_validate(ctx, module) : status;
}

void wz_module_free(wz_module *module)
{
    wz_free(module->signatures.items);
    wz_free(module->functions.items);
    wz_free(module->table.items);
    wz_free(module->globals.items);
    wz_free(module->segments.items);
}
