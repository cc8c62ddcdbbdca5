/* What a file is, for people. It never shows a witness's values. */
#include <inttypes.h>

#include "formats/bellman/bellman.h"
#include "formats/circom/ptau.h"
#include "formats/circom/r1cs.h"
#include "formats/circom/wtns.h"
#include "formats/circom/zkey.h"
#include "formats/json/groth16.h"
#include "jobs/exchange.h"

static void say(wz_text *text, const char *name, const char *value)
{
    wz_text_printf(text, "%s: %s\n", name, value);
}

static void count(wz_text *text, const char *name, uint64_t value)
{
    wz_text_printf(text, "%s: %" PRIu64 "\n", name, value);
}

static wezk_status describe_r1cs(wz_error *error, wz_text *text, const wz_source *source)
{
    wz_r1cs r1cs;
    wezk_status status = wz_r1cs_read(&r1cs, error, source);
    if (status != WEZK_OK) return status;
    uint64_t rows = (uint64_t)r1cs.constraints + r1cs.outputs + r1cs.public_inputs + 1;
    say(text, "curve", r1cs.curve->name);
    count(text, "constraints", r1cs.constraints);
    count(text, "wires", r1cs.wires);
    count(text, "outputs", r1cs.outputs);
    count(text, "public inputs", r1cs.public_inputs);
    count(text, "private inputs", r1cs.private_inputs);
    count(text, "least ptau power", wz_max(wz_log2_ceil(rows), 1));
    if (r1cs.custom_gates) say(text, "custom gates", "used, so Groth16 cannot prove it");
    return WEZK_OK;
}

static wezk_status describe_wtns(wz_error *error, wz_text *text, const wz_source *source)
{
    wz_wtns wtns;
    wezk_status status = wz_wtns_read(&wtns, error, source);
    if (status != WEZK_OK) return status;
    say(text, "curve", wtns.curve->name);
    count(text, "wires", wtns.count);
    return WEZK_OK;
}

static wezk_status describe_ptau(wz_error *error, wz_text *text, const wz_source *source)
{
    wz_ptau ptau;
    wezk_status status = wz_ptau_read(&ptau, error, source);
    if (status != WEZK_OK) return status;
    say(text, "curve", ptau.curve->name);
    count(text, "power", ptau.power);
    if (ptau.ceremony_power > ptau.power) count(text, "cut down from power", ptau.ceremony_power);
    count(text, "contributions", ptau.contributions);
    say(text, "prepared for phase 2", ptau.prepared ? "yes" : "no");
    if (ptau.old_layout) say(text, "layout", "that of 2020, for circuits below its power");
    return WEZK_OK;
}

static wezk_status describe_vkey(wezk_context *ctx, wz_text *text, const wz_file *file)
{
    wezk_vkey *vkey;
    wezk_status status = wz_vkey_read(ctx, &vkey, file);
    if (status != WEZK_OK) return status;
    say(text, "curve", vkey->curve->name);
    count(text, "public signals", vkey->publics);
    if (*vkey->weakness)
        wz_text_printf(text, "warning: anyone can forge proofs for this key: %s\n", vkey->weakness);
    wezk_vkey_destroy(vkey);
    return WEZK_OK;
}

static void describe_sizes(wz_text *text, const wz_key_parts *parts)
{
    count(text, "wires", parts->wires);
    count(text, "domain size", wz_pow2(parts->quotient.coset.log_n));
}

static wezk_status describe_zkey(wezk_context *ctx, wz_text *text, const wz_file *file)
{
    wz_zkey_history history;
    const wz_source *source = &file->reader.source;
    wezk_status status = wz_zkey_read_history(&history, &ctx->error, source);
    if (status != WEZK_OK) return status;
    say(text, "protocol", history.protocol);
    if (!history.is_groth16) return WEZK_OK;

    wz_key_data key;
    status = wz_zkey_read(&key, &ctx->error, source);
    if (status == WEZK_OK) status = describe_vkey(ctx, text, file);
    if (status != WEZK_OK) return status;
    describe_sizes(text, &key.parts);
    count(text, "terms in A and B", key.parts.terms.length / sizeof(wz_term));
    count(text, "contributions", history.contributions);
    if (history.one_party)
        say(text, "origin",
            "a one-party key, whose maker could forge proofs; only for development");
    return WEZK_OK;
}

static wezk_status describe_parameters(wezk_context *ctx, wz_text *text, const wz_file *file)
{
    wz_bellman bellman;
    wz_key_data key;
    wezk_status status =
        wz_bellman_read_parameters(&bellman, &ctx->error, &key, &file->reader.source);
    if (status == WEZK_OK) status = describe_vkey(ctx, text, file);
    if (status != WEZK_OK) return status;
    describe_sizes(text, &key.parts);
    count(text, "wires in A", bellman.queries[WZ_QUERY_A].count);
    count(text, "wires in B", bellman.queries[WZ_QUERY_B1].count);
    return WEZK_OK;
}

static wezk_status describe_proof(wz_error *error, wz_text *text, const wz_file *file)
{
    wezk_proof proof;
    wezk_status status = wz_proof_read(error, &proof, NULL, file);
    if (status == WEZK_OK) say(text, "curve", wezk_curve_name(proof.curve));
    return status;
}

static wezk_status describe_array(wz_error *error, wz_text *text, const wz_source *source)
{
    wezk_values values = {0};
    wezk_status status = wz_json_read_publics(error, &values, WZ_JSON_MOST_PUBLICS, source);
    count(text, "values", values.count);
    wezk_values_destroy(&values);
    return status;
}

static wezk_status describe(wezk_context *ctx, wz_text *text, const wz_file *file)
{
    say(text, "kind", file->is.name);
    switch (file->is.kind) {
    case WZ_R1CS: return describe_r1cs(&ctx->error, text, &file->reader.source);
    case WZ_WTNS: return describe_wtns(&ctx->error, text, &file->reader.source);
    case WZ_PTAU: return describe_ptau(&ctx->error, text, &file->reader.source);
    case WZ_ZKEY: return describe_zkey(ctx, text, file);
    case WZ_BELLMAN_PARAMETERS: return describe_parameters(ctx, text, file);
    case WZ_BELLMAN_VKEY:
    case WZ_JSON_VKEY: return describe_vkey(ctx, text, file);
    case WZ_BELLMAN_PROOF:
    case WZ_JSON_PROOF: return describe_proof(&ctx->error, text, file);
    default: return describe_array(&ctx->error, text, &file->reader.source);
    }
}

wezk_status wezk_describe(wezk_context *ctx, wezk_sink out, wezk_source source)
{
    wz_file file;
    wz_text text = {0};
    wezk_status status = wz_file_open(&file, &ctx->error, source, WZ_KIND(WZ_JSON_OBJECT) - 1,
                                      "a circuit, witness, key, proof or ptau file");
    if (status == WEZK_OK) status = describe(ctx, &text, &file);
    status = wz_file_finish(&file, &ctx->error, status);
    if (status == WEZK_OK) status = wz_write_text(&ctx->error, out, &text);
    wz_text_free(&text);
    return status;
}
