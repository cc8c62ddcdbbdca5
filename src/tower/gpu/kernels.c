#include "tower/gpu/kernels.h"

#include <stdio.h>

#include "base/bits.h"
#include "wgsl.h"

enum { WORKGROUP = 256, COUNTED_WORDS = 16 };

static const wz_shader array_shader = {.name = "tower-array", .source = wz_wgsl_tower_gpu_array};
static const wz_shader count_shader = {.name = "tower-count", .source = wz_wgsl_tower_gpu_count};

static const char *const basis_names[] = {"kuro", "binius"};

/* Each operation as an expression in the operands. */
static const struct {
    const char *name, *expression;
} operations[] = {
    [WZ_TOWER_COPY] = {"copy", "a"},
    [WZ_TOWER_XOR] = {"xor", "a ^ b"},
    [WZ_TOWER_AND] = {"and", "a & b"},
    [WZ_TOWER_NOT] = {"not", "~a"},
    [WZ_TOWER_POPCOUNT] = {"popcount", "a"},
    [WZ_TOWER_INNER_PRODUCT] = {"inner-product", "a & b"},
    [WZ_TOWER_MAP] = {"map", "map(a)"},
    [WZ_TOWER_MUL] = {"mul", "product(a, b)"},
    [WZ_TOWER_INVERT] = {"invert", "inverse(a)"},
    [WZ_TOWER_POW] = {"pow", "power(a)"},
};

typedef struct {
    wz_tower_op op;
    wezk_tower tower;
} choice;

/* The words that an invocation takes at once. */
static unsigned words_each(wz_tower_op op, wezk_tower tower)
{
    return op < WZ_TOWER_MAP ? 4 : (tower.bits + 31) / 32;
}

uint32_t wz_tower_group_words(wz_tower_op op, wezk_tower tower)
{
    return WORKGROUP * (wz_tower_counts(op) ? COUNTED_WORDS : words_each(op, tower));
}

static void write_field(wz_text *out, wezk_tower_basis basis)
{
    wz_text_printf(out, "%s\n%s\n", wz_wgsl_tower_gpu_field,
                   basis == WEZK_TOWER_KURO ? wz_wgsl_tower_gpu_kuro : wz_wgsl_tower_gpu_binius);
}

/* The operations of one width, on as much of a vec4u as it fills. */
static void write_width(wz_text *out, unsigned bits)
{
    const char *part = bits == 128 ? "" : bits == 64 ? ".xy" : ".x";
    const char *rest = bits == 64 ? ", 0u, 0u" : "";
    wz_text_printf(out, "const ONE = vec4u(0x%xu, 0u, 0u, 0u);\n",
                   bits >= 32 ? 1 : UINT32_MAX / ((1U << bits) - 1));
    wz_text_printf(out,
                   "fn product(a: vec4u, b: vec4u) -> vec4u {\n"
                   "    return vec4u(tower_mul%u(a%s, b%s)%s);\n}\n",
                   bits, part, part, rest);
    wz_text_printf(out,
                   "fn inverse(a: vec4u) -> vec4u {\n    return vec4u(tower_invert%u(a%s)%s);\n}\n",
                   bits, part, rest);
}

static void write_operation(wz_text *out, const wz_target *target, const void *argument)
{
    (void)target;
    const choice *c = argument;
    wz_text_printf(out, "%s\nconst WORDS = %uu;\nconst SPREAD = %s;\nconst OPERANDS = %uu;\n",
                   wz_wgsl_tower_gpu_operands, words_each(c->op, c->tower),
                   c->op < WZ_TOWER_MAP ? "true" : "false", wz_tower_operands(c->op));
    wz_text_printf(out, "fn operate(a: vec4u, b: vec4u) -> vec4u {\n    return %s;\n}\n\n",
                   operations[c->op].expression);
    if (c->op == WZ_TOWER_MAP) wz_text_append(out, wz_wgsl_tower_gpu_map);
    if (c->op == WZ_TOWER_POW) wz_text_printf(out, "%s\n", wz_wgsl_tower_gpu_power);
    if (c->op > WZ_TOWER_MAP) {
        write_field(out, c->tower.basis);
        write_width(out, c->tower.bits);
    }
}

/* Widths share a kernel where they can: below 8 bits always, and up to 32 for a map. */
static wz_variant variant_for(choice *c)
{
    wz_variant variant = {.write = write_operation, .argument = c};
    const char *name = operations[c->op].name;
    c->tower.bits = (uint32_t)wz_max(c->tower.bits, c->op == WZ_TOWER_MAP ? 32 : 8);
    if (c->op < WZ_TOWER_MAP)
        snprintf(variant.name, sizeof variant.name, "%s", name);
    else if (c->op == WZ_TOWER_MAP)
        snprintf(variant.name, sizeof variant.name, "%s-%u", name, c->tower.bits);
    else
        snprintf(variant.name, sizeof variant.name, "%s-%s-%u", name, basis_names[c->tower.basis],
                 c->tower.bits);
    return variant;
}

static const wz_shader *shader_for(wz_tower_op op)
{
    return wz_tower_counts(op) ? &count_shader : &array_shader;
}

wz_kernel *wz_tower_kernel(wz_gpu *gpu, wz_tower_op op, wezk_tower tower)
{
    choice c = {.op = op, .tower = tower};
    wz_variant variant = variant_for(&c);
    return wz_gpu_kernel(gpu, shader_for(op), &variant);
}

static void write_names(wz_text *out, const wz_target *target, const void *basis)
{
    (void)target;
    wz_text_printf(out, "%s\n", wz_wgsl_tower_gpu_names);
    write_field(out, *(const wezk_tower_basis *)basis);
}

static wz_variant names_variant(const wezk_tower_basis *basis)
{
    wz_variant variant = {.write = write_names, .argument = basis};
    snprintf(variant.name, sizeof variant.name, "%s", basis_names[*basis]);
    return variant;
}

wezk_status wz_tower_compile(wz_gpu *gpu, wz_kernel **kernel, const wz_shader *shader,
                             wezk_tower_basis basis)
{
    wz_variant variant = names_variant(&basis);
    return wz_gpu_compile(gpu, kernel, shader, &variant);
}

static void list_operation(wz_catalogue *catalogue, wz_tower_op op, wezk_tower_basis basis)
{
    for (uint32_t bits = op < WZ_TOWER_MAP    ? 128
                         : op == WZ_TOWER_MAP ? 32
                                              : 8;
         bits <= 128; bits *= 2) {
        choice c = {.op = op, .tower = {.basis = basis, .bits = bits}};
        wz_variant variant = variant_for(&c);
        catalogue->add(catalogue, shader_for(op), &variant);
    }
}

void wz_tower_list_kernels(wz_catalogue *catalogue)
{
    static const wz_shader custom = {
        .name = "tower-custom",
        .source = "@compute @workgroup_size(1) fn main() { out[0] = f2_8_mul(2u, 3u); }\n"};
    for (wezk_tower_basis basis = WEZK_TOWER_KURO; basis <= WEZK_TOWER_BINIUS; basis++) {
        wz_variant variant = names_variant(&basis);
        catalogue->add(catalogue, &custom, &variant);
        for (wz_tower_op op = WZ_TOWER_COPY; op <= WZ_TOWER_POW; op++)
            if (basis == WEZK_TOWER_KURO || op > WZ_TOWER_MAP) list_operation(catalogue, op, basis);
    }
}
