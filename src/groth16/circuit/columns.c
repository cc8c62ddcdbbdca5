#include "groth16/circuit/columns.h"

#include "base/memory.h"

/* A counting sort. Wire i is counted in starts[i + 2]. After the running sum, starts[i + 1] is its
 * cursor, and filling moves that on to the start of wire i + 1. */
static void transpose(const wz_columns *columns, const wz_matrix *matrix, uint32_t wires)
{
    uint32_t *starts = columns->starts;
    for (uint32_t i = 0; i < wz_term_count(matrix); i++) starts[matrix->terms[i].variable + 2]++;
    for (uint32_t wire = 0; wire < wires; wire++) starts[wire + 2] += starts[wire + 1];
    for (uint32_t row = 0, i = 0; row < matrix->rows; row++)
        for (; i < matrix->ends[row]; i++)
            columns->entries[starts[matrix->terms[i].variable + 1]++] =
                (wz_column_entry){.row = row, .term = i};
}

typedef struct {
    wz_columns *columns;
    const wezk_circuit *circuit;
    int matrices[WZ_MATRICES];
} transpose_job;

static void transpose_one(void *user, size_t index, unsigned worker)
{
    (void)worker;
    const transpose_job *job = user;
    int m = job->matrices[index];
    transpose(&job->columns[m], &job->circuit->matrices[m], job->circuit->wires);
}

static void free_one(wz_columns *columns)
{
    wz_free(columns->starts);
    wz_free(columns->entries);
    *columns = (wz_columns){0};
}

wezk_status wz_columns_keep(wezk_context *ctx, wz_columns columns[WZ_MATRICES],
                            const wezk_circuit *circuit, unsigned wanted)
{
    transpose_job job = {.columns = columns, .circuit = circuit};
    size_t count = 0;
    bool allocated = true;
    for (int m = 0; m < WZ_MATRICES; m++) {
        if (!(wanted >> m & 1)) free_one(&columns[m]);
        if (!(wanted >> m & 1) || columns[m].starts) continue;
        const wz_matrix *matrix = &circuit->matrices[m];
        columns[m] =
            (wz_columns){.terms = matrix->terms,
                         .starts = wz_alloc(circuit->wires + 2, sizeof(uint32_t)),
                         .entries = wz_alloc(wz_term_count(matrix), sizeof(wz_column_entry))};
        allocated = allocated && columns[m].starts && columns[m].entries;
        job.matrices[count++] = m;
    }
    if (!allocated) return wz_out_of_memory(&ctx->error, "the circuit's columns");
    wz_parallel(ctx->pool, count, transpose_one, &job);
    return WEZK_OK;
}

wezk_status wz_columns_make(wezk_context *ctx, wz_columns columns[WZ_MATRICES],
                            const wezk_circuit *circuit)
{
    memset(columns, 0, WZ_MATRICES * sizeof *columns);
    return wz_columns_keep(ctx, columns, circuit, (1U << WZ_MATRICES) - 1);
}

void wz_columns_free(wz_columns columns[WZ_MATRICES])
{
    for (int m = 0; m < WZ_MATRICES; m++) free_one(&columns[m]);
}

bool wz_column_is_used(const wz_field *fr, const wz_columns *columns, uint32_t wire)
{
    uint32_t end = columns->starts[wire + 1];
    wz_scalar cell = {{0}};
    for (uint32_t i = columns->starts[wire]; i < end; i++) {
        wz_scalar coefficient = wz_entry_coefficient(columns, i);
        wz_fe_add(fr, cell.limb, cell.limb, coefficient.limb);
        bool complete = i + 1 == end || columns->entries[i + 1].row != columns->entries[i].row;
        if (complete && !wz_fe_is_zero(fr, cell.limb)) return true;
    }
    return false;
}
