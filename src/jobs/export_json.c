/* The contents of circom's and snarkjs's binary files, as JSON. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "formats/circom/ptau.h"
#include "formats/circom/r1cs.h"
#include "formats/circom/wtns.h"
#include "formats/circom/zkey.h"
#include "formats/file.h"
#include "formats/json/document.h"

enum { ITEMS_PER_REPORT = 4096 };

static wz_error *error_of(wz_document *out)
{
    return &out->output.ctx->error;
}

static bool is_sound(wz_document *out)
{
    return wz_document_check(out, WEZK_OK);
}

/* Whether to write item `index` of a list. */
static bool go_on(wz_document *out, uint64_t index, uint64_t count)
{
    if (index == count || !is_sound(out)) return false;
    return index % ITEMS_PER_REPORT != 0 ||
           wz_document_check(out, wz_progress(out->output.ctx, "export", index, count));
}

static bool take(wz_document *out, wz_cursor *cursor, void *item, size_t size)
{
    wz_take(cursor, item, size);
    return wz_document_check(out, cursor->status);
}

static void list_prime(wz_document *out, const char *width_name, const char *name,
                       const wz_field *f)
{
    size_t width = sizeof(uint64_t) * f->limbs;
    if (width_name) wz_list_count(out, width_name, width);
    wz_list_line(out, name);
    wz_list_number(out, f->modulus, width);
}

static void list_checked_point(wz_document *out, const char *list, const wz_group *g,
                               const wz_affine *point)
{
    wz_point_fault fault = wz_affine_check(g, point->word, false);
    if (fault == WZ_POINT_VALID)
        wz_list_point(out, g, point->word);
    else if (is_sound(out))
        wz_document_check(out, wz_fail(error_of(out), WEZK_ERR_FORMAT, "a point of %s %s", list,
                                       wz_point_fault_text(fault)));
}

/* The items of a list that has been begun. */
static void list_points(wz_document *out, const char *list, const wz_group *g, wz_source source)
{
    wz_cursor cursor;
    wz_cursor_start(&cursor, error_of(out), &source);
    wz_affine point;
    size_t size = wz_affine_bytes(g);
    for (uint64_t i = 0; go_on(out, i, source.length / size) && take(out, &cursor, &point, size);
         i++) {
        wz_list_line(out, NULL);
        list_checked_point(out, list, g, &point);
    }
    wz_list_end(out, "]");
}

/* ---- Witnesses ---- */

static void list_witness(wz_document *out, const wz_source *source)
{
    wz_wtns wtns;
    if (!wz_document_check(out, wz_wtns_read(&wtns, error_of(out), source))) return;
    wz_cursor cursor;
    wz_cursor_start(&cursor, error_of(out), &wtns.values);
    wezk_scalar value;
    wz_list_begin(out, NULL, "[");
    for (uint64_t i = 0; go_on(out, i, wtns.count) && take(out, &cursor, &value, sizeof value);
         i++) {
        wz_list_line(out, NULL);
        wz_list_number(out, &value, sizeof value);
    }
    wz_list_end(out, "]");
    wz_wipe(&cursor, sizeof cursor);
    wz_wipe(&value, sizeof value);
}

/* ---- Circuits ---- */

static int by_wire(const void *a, const void *b)
{
    uint32_t first = ((const wezk_term *)a)->variable, second = ((const wezk_term *)b)->variable;
    return (first > second) - (first < second);
}

/* An object from wires to coefficients, so the terms of one wire are added up. */
static void list_row(wz_document *out, const wz_field *fr, wz_matrix *matrix, uint32_t row)
{
    size_t count = wz_row(matrix, row).count;
    wezk_term *terms = count ? &matrix->terms[wz_row_start(matrix, row)] : NULL;
    if (count > 1) qsort(terms, count, sizeof *terms, by_wire);
    for (size_t i = 0; i < count;) {
        uint32_t wire = terms[i].variable;
        wz_list_text(out, "%s\"%" PRIu32 "\":", i ? "," : "", wire);
        wz_scalar sum = {{0}};
        for (; i < count && terms[i].variable == wire; i++) {
            wz_scalar coefficient = wz_scalar_load(&terms[i].coefficient);
            wz_fe_add(fr, sum.limb, sum.limb, coefficient.limb);
        }
        wz_list_number(out, &sum, sizeof sum);
    }
}

static void list_constraints(wz_document *out, wezk_circuit *circuit)
{
    wz_list_begin(out, "constraints", "[");
    for (uint32_t row = 0; go_on(out, row, circuit->constraints); row++) {
        wz_list_line(out, NULL);
        for (int m = 0; m < WZ_MATRICES; m++) {
            wz_list_text(out, m ? "},{" : "[{");
            list_row(out, circuit->curve->fr, &circuit->matrices[m], row);
        }
        wz_list_text(out, "}]");
    }
    wz_list_end(out, "]");
}

static void list_labels(wz_document *out, const wz_r1cs *r1cs)
{
    if (!is_sound(out)) return;
    wz_cursor cursor;
    wz_section_start(&cursor, error_of(out), &r1cs->container, WZ_R1CS_LABELS);
    uint64_t label;
    wz_list_begin(out, "map", "[");
    for (uint64_t i = 0; go_on(out, i, r1cs->wires) && take(out, &cursor, &label, sizeof label);
         i++)
        wz_list_count(out, NULL, label);
    wz_list_end(out, "]");
}

static void list_circuit(wz_document *out, const wz_source *source)
{
    wz_r1cs r1cs;
    wezk_circuit *circuit = wz_alloc(1, sizeof *circuit);
    wezk_status status = circuit ? wz_r1cs_read(&r1cs, error_of(out), source)
                                 : wz_out_of_memory(error_of(out), "a circuit");
    if (status == WEZK_OK) status = wz_r1cs_read_circuit(error_of(out), circuit, source);
    if (status == WEZK_OK) status = wz_circuit_finish(out->output.ctx, circuit);
    wz_document_check(out, status);
    if (status == WEZK_OK) {
        wz_list_begin(out, NULL, "{");
        list_prime(out, "n8", "prime", r1cs.curve->fr);
        wz_list_count(out, "nVars", r1cs.wires);
        wz_list_count(out, "nOutputs", r1cs.outputs);
        wz_list_count(out, "nPubInputs", r1cs.public_inputs);
        wz_list_count(out, "nPrvInputs", r1cs.private_inputs);
        wz_list_count(out, "nLabels", r1cs.labels);
        wz_list_count(out, "nConstraints", r1cs.constraints);
        /* A circuit that uses any custom gate has been refused. */
        wz_list_line(out, "useCustomGates");
        wz_list_text(out, wz_has_section(&r1cs.container, WZ_R1CS_GATE_USES) ? "true" : "false");
        list_constraints(out, circuit);
        list_labels(out, &r1cs);
        wz_list_line(out, "customGates");
        wz_list_text(out, "[]");
        wz_list_line(out, "customGatesUses");
        wz_list_text(out, "[]");
        wz_list_end(out, "}");
    }
    wezk_circuit_destroy(circuit);
}

/* ---- Proving keys ---- */

static void list_terms(wz_document *out, const wz_key_parts *parts)
{
    wz_cursor cursor;
    wz_cursor_start(&cursor, error_of(out), &parts->terms);
    wz_term term;
    wz_list_begin(out, "ccoefs", "[");
    for (uint64_t i = 0; go_on(out, i, parts->terms.length / sizeof term) &&
                         take(out, &cursor, &term, sizeof term) &&
                         wz_document_check(out, wz_check_terms(error_of(out), parts, &term, i, 1));
         i++) {
        wz_scalar value;
        memcpy(&value, term.coefficient, sizeof value);
        for (int factors = 0; factors < 2; factors++)
            wz_fe_to_plain(parts->curve->fr, value.limb, value.limb);
        wz_list_line(out, NULL);
        wz_list_text(out,
                     "{\"matrix\":%" PRIu32 ",\"constraint\":%" PRIu32 ",\"signal\":%" PRIu32
                     ",\"value\":",
                     term.matrix, term.row, term.wire);
        wz_list_number(out, &value, sizeof value);
        wz_list_text(out, "}");
    }
    wz_list_end(out, "]");
}

static void list_key(wz_document *out, const wz_source *source)
{
    static const char *const names[WZ_QUERIES] = {"A", "B1", "B2", "C", "hExps"};
    wz_key_data key;
    if (!wz_document_check(out, wz_zkey_read(&key, error_of(out), source))) return;
    const wz_key_parts *parts = &key.parts;
    const wz_curve *curve = parts->curve;
    wz_list_begin(out, NULL, "{");
    wz_list_line(out, "protocol");
    wz_list_text(out, "\"groth16\"");
    list_prime(out, "n8q", "q", curve->fq);
    list_prime(out, "n8r", "r", curve->fr);
    wz_list_count(out, "nVars", parts->wires);
    wz_list_count(out, "nPublic", parts->publics);
    wz_list_count(out, "domainSize", wz_pow2(parts->quotient.coset.log_n));
    wz_list_count(out, "power", parts->quotient.coset.log_n);
    for (int i = 0; i < WZ_FIXED_POINTS; i++) {
        wz_list_line(out, wz_fixed_name(i));
        list_checked_point(out, "the header", wz_fixed_group(curve, i), &key.fixed[i]);
    }
    wz_list_begin(out, "IC", "[");
    list_points(out, "IC", curve->g1, key.ic);
    list_terms(out, parts);
    for (wz_query query = 0; query < WZ_QUERIES; query++) {
        wz_list_begin(out, names[query], "[");
        bool after_publics = query == WZ_QUERY_C && parts->queries[query].length > 0;
        for (uint64_t wire = 0; after_publics && wire <= parts->publics; wire++) {
            wz_list_line(out, NULL);
            wz_list_text(out, "null");
        }
        list_points(out, names[query], wz_query_group(curve, query), parts->queries[query]);
    }
    wz_list_end(out, "}");
}

/* ---- Powers of tau ---- */

/* A list for each of the domains 1, 2, 4 and so on. */
static void list_domains(wz_document *out, const char *list, const wz_group *g, wz_source source)
{
    uint64_t offset = 0, length = wz_affine_bytes(g);
    for (; length <= source.length - offset; offset += length, length *= 2) {
        wz_list_begin(out, NULL, "[");
        list_points(out, list, g, wz_source_part(&source, offset, length));
    }
    wz_list_end(out, "]");
}

static void list_ptau(wz_document *out, const wz_source *source)
{
    static const struct {
        unsigned section;
        bool in_g2, by_domain;
        const char *name;
    } lists[] = {{.section = 2, .name = "tauG1"},
                 {.section = 3, .name = "tauG2", .in_g2 = true},
                 {.section = 4, .name = "alphaTauG1"},
                 {.section = 5, .name = "betaTauG1"},
                 {.section = 6, .name = "betaG2", .in_g2 = true},
                 {.section = 12, .name = "lTauG1", .by_domain = true},
                 {.section = 13, .name = "lTauG2", .by_domain = true, .in_g2 = true},
                 {.section = 14, .name = "lAlphaTauG1", .by_domain = true},
                 {.section = 15, .name = "lBetaTauG1", .by_domain = true}};
    wz_ptau ptau;
    if (!wz_document_check(out, wz_ptau_read(&ptau, error_of(out), source))) return;
    wz_list_begin(out, NULL, "{");
    list_prime(out, NULL, "q", ptau.curve->fq);
    wz_list_count(out, "power", ptau.power);
    for (size_t i = 0; i < WZ_COUNT(lists); i++) {
        if (!wz_has_section(&ptau.container, lists[i].section)) continue;
        wz_list_begin(out, lists[i].name, "[");
        (lists[i].by_domain ? list_domains : list_points)(
            out, lists[i].name, lists[i].in_g2 ? ptau.curve->g2 : ptau.curve->g1,
            ptau.container.sections[lists[i].section]);
    }
    wz_list_end(out, "}");
}

wezk_status wezk_export_json(wezk_context *ctx, wezk_sink out, wezk_source source)
{
    static void (*const listers[])(wz_document *, const wz_source *) = {[WZ_R1CS] = list_circuit,
                                                                        [WZ_WTNS] = list_witness,
                                                                        [WZ_ZKEY] = list_key,
                                                                        [WZ_PTAU] = list_ptau};
    unsigned kinds = WZ_KIND(WZ_R1CS) | WZ_KIND(WZ_WTNS) | WZ_KIND(WZ_ZKEY) | WZ_KIND(WZ_PTAU);
    wz_file file;
    wezk_status status =
        wz_file_open(&file, &ctx->error, source, kinds, "a .r1cs, .wtns, .zkey or .ptau file");
    if (status != WEZK_OK) return wz_file_finish(&file, &ctx->error, status);

    wz_document document;
    wz_document_open(&document, ctx, out,
                     file.is.kind == WZ_WTNS ? WZ_ACCESS_PRIVATE : file.reader.access);
    if (is_sound(&document)) listers[file.is.kind](&document, &file.reader.source);
    status = wz_document_close(&document);
    /* The output may be to blame for WEZK_ERR_IO. */
    if (status == WEZK_ERR_FORMAT) wz_file_blame(&file, &ctx->error, status);
    wz_file_close(&file);
    return status;
}
