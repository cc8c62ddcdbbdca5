#include "formats/circom/r1cs.h"

#include <inttypes.h>

#include "formats/counts.h"

enum { HEADER = 1, CONSTRAINTS = 2, LABELS = WZ_R1CS_LABELS, GATE_USES = WZ_R1CS_GATE_USES };

_Static_assert(sizeof(wezk_term) == 36, "terms are copied from and to files as they are");

static wezk_status count_custom_gates(wz_r1cs *r1cs, wz_error *error)
{
    r1cs->custom_gates = 0;
    if (!wz_has_section(&r1cs->container, GATE_USES)) return WEZK_OK;
    wz_cursor uses;
    wz_section_start(&uses, error, &r1cs->container, GATE_USES);
    r1cs->custom_gates = wz_take32(&uses);
    return uses.status;
}

static wezk_status check_counts(const wz_r1cs *r1cs, wz_error *error, uint64_t file_length)
{
    /* Every wire has a label or a term, so a short file cannot make us allocate for many. */
    if (r1cs->wires > file_length || r1cs->constraints > file_length)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "it claims %" PRIu32 " wires and %" PRIu32
                       " constraints, more than it can hold",
                       r1cs->wires, r1cs->constraints);
    wezk_status status = wz_check_limit(error, r1cs->constraints, "constraints");
    if (status != WEZK_OK) return status;
    return wz_check_wires(error, r1cs->wires, (uint64_t)r1cs->outputs + r1cs->public_inputs);
}

wezk_status wz_r1cs_read(wz_r1cs *r1cs, wz_error *error, const wz_source *source)
{
    wezk_status status = wz_container_read(&r1cs->container, error, source);
    if (status != WEZK_OK) return status;

    wz_cursor header;
    wz_section_start(&header, error, &r1cs->container, HEADER);
    r1cs->curve = wz_take_curve(&header, WZ_SCALAR_FIELD);
    r1cs->wires = wz_take32(&header);
    r1cs->outputs = wz_take32(&header);
    r1cs->public_inputs = wz_take32(&header);
    r1cs->private_inputs = wz_take32(&header);
    r1cs->labels = wz_take64(&header);
    r1cs->constraints = wz_take32(&header);
    if (header.status != WEZK_OK) return header.status;
    status = check_counts(r1cs, error, source->length);
    return status == WEZK_OK ? count_custom_gates(r1cs, error) : status;
}

static wezk_status take_row(wz_cursor *cursor, wz_matrix *matrix)
{
    uint32_t count = wz_take32(cursor);
    if (cursor->status != WEZK_OK) return cursor->status;
    if (count > wz_cursor_left(cursor) / sizeof(wezk_term))
        return wz_fail(cursor->error, WEZK_ERR_FORMAT,
                       "constraint %" PRIu32 " runs past the end of its section", matrix->rows);
    wezk_term *terms;
    wezk_status status = wz_matrix_add_row(matrix, cursor->error, &terms, count);
    if (status != WEZK_OK) return status;
    wz_take(cursor, terms, count * sizeof *terms);
    return cursor->status;
}

wezk_status wz_r1cs_read_circuit(wz_error *error, wezk_circuit *circuit, const wz_source *source)
{
    wz_r1cs r1cs;
    wezk_status status = wz_r1cs_read(&r1cs, error, source);
    if (status != WEZK_OK) return status;
    if (r1cs.custom_gates)
        return wz_fail(error, WEZK_ERR_FORMAT, "it uses custom gates, which Groth16 cannot prove");
    *circuit = (wezk_circuit){.curve = r1cs.curve,
                              .wires = r1cs.wires,
                              .publics = r1cs.outputs + r1cs.public_inputs,
                              .constraints = r1cs.constraints};

    wz_cursor cursor;
    wz_section_start(&cursor, error, &r1cs.container, CONSTRAINTS);
    status = cursor.status;
    for (uint32_t row = 0; row < r1cs.constraints && status == WEZK_OK; row++)
        for (int m = 0; m < WZ_MATRICES && status == WEZK_OK; m++)
            status = take_row(&cursor, &circuit->matrices[m]);
    if (status != WEZK_OK) return status;
    /* Passing over them would make a key for a weaker circuit. */
    if (wz_cursor_left(&cursor) > 0)
        return wz_fail(error, WEZK_ERR_FORMAT,
                       "it holds more than the %" PRIu32 " constraints that its header counts",
                       r1cs.constraints);
    return WEZK_OK;
}

/* A circuit does not know which of its wires are outputs or private inputs. */
static void put_header(wz_output *output, const wezk_circuit *circuit)
{
    wz_put_section(output, HEADER, wz_prime_bytes(circuit->curve->fr) + 7 * sizeof(uint32_t));
    wz_put_prime(output, circuit->curve->fr);
    wz_put32(output, circuit->wires);
    wz_put32(output, 0);
    wz_put32(output, circuit->publics);
    wz_put32(output, circuit->wires - circuit->publics - 1);
    wz_put64(output, circuit->wires);
    wz_put32(output, circuit->constraints);
}

static void put_constraints(wz_output *output, const wezk_circuit *circuit)
{
    uint64_t length = (uint64_t)circuit->constraints * WZ_MATRICES * sizeof(uint32_t);
    for (int m = 0; m < WZ_MATRICES; m++)
        length +=
            (uint64_t)wz_row_start(&circuit->matrices[m], circuit->constraints) * sizeof(wezk_term);
    wz_put_section(output, CONSTRAINTS, length);
    for (uint32_t row = 0; row < circuit->constraints; row++) {
        for (int m = 0; m < WZ_MATRICES; m++) {
            wezk_sum sum = wz_row(&circuit->matrices[m], row);
            wz_put32(output, (uint32_t)sum.count);
            wz_put(output, sum.terms, sum.count * sizeof *sum.terms);
        }
    }
}

wezk_status wz_r1cs_write(wezk_context *ctx, wezk_sink out, const wezk_circuit *circuit)
{
    wz_output output;
    wz_output_open(&output, ctx, out, WZ_ACCESS_USUAL);
    wz_put_container(&output, "r1cs", 1, 3);
    put_header(&output, circuit);
    put_constraints(&output, circuit);
    wz_put_section(&output, LABELS, (uint64_t)circuit->wires * sizeof(uint64_t));
    for (uint32_t wire = 0; wire < circuit->wires; wire++) wz_put64(&output, wire);
    return wz_output_close(&output);
}
