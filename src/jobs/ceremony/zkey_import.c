/* Bringing the contributions in bellman's exchange file into the .zkey that it was exported from.
 * The response is verified against that key before anything is written. */
#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"
#include "jobs/ceremony/zkey_files.h"

typedef struct {
    wezk_context *ctx;
    wz_key_input old;
    wz_exchange_input response;
    wz_list_writer writer;
} import_job;

/* ---- What must not have changed ---- */

static wezk_status compare_shapes(wz_error *error, const wz_key_input *old,
                                  const wz_exchange *answer)
{
    if (memcmp(&old->chain.circuit_hash, &answer->chain.circuit_hash, sizeof(wezk_ceremony_hash)) !=
        0)
        return wz_fail(error, WEZK_ERR_INVALID, "its circuit hash is not the key's");
    for (int i = 0; i < WZ_FIXED_POINTS; i++)
        if (i != WZ_DELTA_1 && i != WZ_DELTA_2 &&
            !wz_affine_equal(wz_fixed_group(old->chain.curve, i), &old->data.fixed[i],
                             &answer->fixed[i]))
            return wz_fail(error, WEZK_ERR_INVALID, "its %s is not the key's", wz_fixed_name(i));
    for (int i = 0; i < WZ_EXCHANGE_LISTS; i++) {
        wz_point_list list = wz_zkey_list(&old->data, wz_exchange_sections[i]);
        uint64_t wanted = wz_list_length(&list) - (i == WZ_LIST_H);
        if (wz_list_length(&answer->lists[i]) != wanted)
            return wz_fail(error, WEZK_ERR_INVALID,
                           "%s has %" PRIu64 " points, but the key calls for %" PRIu64,
                           answer->lists[i].name, wz_list_length(&answer->lists[i]), wanted);
    }
    return WEZK_OK;
}

/* The old links keep their origins, and the new ones get this one. */
static wezk_status join_chains(wz_error *error, wz_chain *answer, const wz_chain *old,
                               const wz_origin *origin)
{
    if (answer->count < old->count)
        return wz_fail(error, WEZK_ERR_INVALID,
                       "it has %zu contributions, but the key has %zu; it is from an older key",
                       answer->count, old->count);
    for (size_t i = 0; i < answer->count; i++) {
        if (i < old->count && !wz_link_equal(old->curve, &old->links[i], &answer->links[i]))
            return wz_fail(error, WEZK_ERR_INVALID,
                           "its contribution %zu is not the key's; it is from another key", i + 1);
        answer->links[i].origin = i < old->count ? old->links[i].origin : *origin;
    }
    if (answer->count > old->count) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_INVALID,
                   "it has no contribution that the key lacks; is it the challenge, or a response "
                   "that was imported already?");
}

typedef struct {
    import_job *job;
    const char *name;
    const wz_source *old;
    const wz_file *at_fault;
} comparison;

static wezk_status compare_run(void *user, const wz_run *run)
{
    comparison *c = user;
    wezk_context *ctx = c->job->ctx;
    uint8_t *old = c->job->writer.runner.bytes; /* which the decoded run no longer needs */
    size_t size = wz_affine_bytes(run->g);
    wezk_status status =
        wz_source_read(c->old, &ctx->error, old, run->first * size, run->count * size);
    if (status != WEZK_OK) c->at_fault = &c->job->old.file;
    for (size_t i = 0; i < run->count && status == WEZK_OK; i++)
        if (memcmp(old + i * size, (const uint8_t *)run->points + i * size, size) != 0)
            status = wz_fail(&ctx->error, WEZK_ERR_INVALID,
                             "point %" PRIu64 " of %s is not the key's", run->first + i, c->name);
    if (status != WEZK_OK) return status;
    return wz_progress(ctx, "compare the keys", (run->first + run->count) * size, c->old->length);
}

static wezk_status compare_list(import_job *job, wz_exchange_list which)
{
    wz_point_list list = job->response.data.lists[which];
    list.tested = true; /* nothing is computed from it */
    comparison c = {.job = job,
                    .name = list.name,
                    .old = wz_zkey_items(&job->old.data, wz_exchange_sections[which]),
                    .at_fault = &job->response.file};
    wezk_status status = wz_for_each_run(&job->writer.runner, &list, compare_run, &c);
    return wz_blame_file(job->ctx, c.at_fault, status);
}

/* ---- What the contributions have divided ---- */

static wezk_status check_divided(import_job *job, wz_exchange_list which)
{
    wezk_context *ctx = job->ctx;
    wz_runner *runner = &job->writer.runner;
    const wz_point_list *list = &job->response.data.lists[which];
    wz_point_list old_list = wz_zkey_list(&job->old.data, wz_exchange_sections[which]);
    wz_divided old = {.delta = job->old.chain.delta_2};
    wz_divided answer = {.delta = job->response.data.chain.delta_2};
    wz_scalar z;
    wezk_status status = wz_draw_weight(ctx, runner->curve->fr, &z);
    if (status != WEZK_OK) return status;

    status = which == WZ_LIST_H ? wz_fingerprint_values(runner, &old.print, &old_list,
                                                        &job->old.data.parts.quotient.coset, &z)
                                : wz_fingerprint(runner, &old.print, &old_list, &z);
    if (status != WEZK_OK) return wz_blame_file(ctx, &job->old.file, status);
    status = wz_fingerprint(runner, &answer.print, list, &z);
    if (status == WEZK_OK && !wz_same_but_for_delta(runner->curve, &old, &answer))
        status = wz_fail(&ctx->error, WEZK_ERR_INVALID,
                         "%s is not the key's, divided by the new secrets", list->name);
    return wz_blame_file(ctx, &job->response.file, status);
}

static wezk_status verify_response(import_job *job, const wz_origin *origin)
{
    wezk_context *ctx = job->ctx;
    wz_exchange *answer = &job->response.data;
    wezk_status status = compare_shapes(&ctx->error, &job->old, answer);
    if (status == WEZK_OK)
        status = join_chains(&ctx->error, &answer->chain, &job->old.chain, origin);
    if (status != WEZK_OK) return wz_blame_file(ctx, &job->response.file, status);

    const wz_key_parts *parts = &job->old.data.parts;
    uint64_t n = wz_pow2(parts->quotient.coset.log_n);
    wz_points_work work = {.stage = "import the response",
                           .curve = parts->curve,
                           .g1 = wz_convert_h_work(&parts->quotient.coset)};
    work.g1.checked += 3 * (n + parts->wires);
    work.g1.summed += 2 * (n + parts->wires);
    status = wz_runner_begin(ctx, &job->writer.runner, &work, wz_max(n, parts->wires));
    for (wz_exchange_list i = 0; i < WZ_EXCHANGE_LISTS && status == WEZK_OK; i++)
        status = i == WZ_LIST_H || i == WZ_LIST_L ? check_divided(job, i) : compare_list(job, i);
    return status;
}

/* ---- Writing ---- */

static wezk_status write_h(import_job *job)
{
    wz_runner *runner = &job->writer.runner;
    const wz_key_parts *parts = &job->old.data.parts;
    uint64_t length = parts->queries[WZ_QUERY_H].length;
    uint64_t *points = wz_alloc(length, 1); /* so the spare power is infinity */
    wezk_status status = points ? wz_read_list(runner, points, &job->response.data.lists[WZ_LIST_H])
                                : wz_out_of_memory(&job->ctx->error, "the H query");
    if (status == WEZK_OK)
        status = wz_convert_h(runner, points, &parts->quotient.coset, WZ_TO_VALUES);
    if (status == WEZK_OK) wz_put(&job->writer.output, points, (size_t)length);
    wz_free(points);
    return status == WEZK_OK ? job->writer.output.status : status;
}

static wezk_status write_section(import_job *job, wz_zkey_section section)
{
    wz_list_writer *writer = &job->writer;
    if (section != WZ_ZKEY_H && section != WZ_ZKEY_C)
        return wz_blame_input(writer, &job->old.file,
                              wz_write_section_copy(writer, &job->old.data, section));
    wz_zkey_put_heading(&writer->output, &job->old.data, section);
    wezk_status status =
        section == WZ_ZKEY_H
            ? write_h(job)
            : wz_for_each_run(&writer->runner, &job->response.data.lists[WZ_LIST_L], wz_write_run,
                              writer);
    return wz_blame_input(writer, &job->response.file, status);
}

static wezk_status write_key(import_job *job, wezk_sink out)
{
    static const wz_zkey_section snarkjs_order[] = {WZ_ZKEY_IC, WZ_ZKEY_TERMS, WZ_ZKEY_H, WZ_ZKEY_C,
                                                    WZ_ZKEY_A,  WZ_ZKEY_B1,    WZ_ZKEY_B2};
    const wz_chain *chain = &job->response.data.chain;
    wz_output *output = &job->writer.output;
    job->old.data.fixed[WZ_DELTA_1] = chain->delta_1;
    job->old.data.fixed[WZ_DELTA_2] = chain->delta_2;
    wz_output_open(output, job->ctx, out, WZ_ACCESS_USUAL);
    wz_zkey_put_start(output, &job->old.data);
    wezk_status status = output->status;
    for (size_t i = 0; i < WZ_COUNT(snarkjs_order) && status == WEZK_OK; i++)
        status = write_section(job, snarkjs_order[i]);
    if (status == WEZK_OK) wz_zkey_put_chain(output, chain);
    return status;
}

wezk_status wezk_zkey_import_bellman(wezk_context *ctx, wezk_sink out, wezk_contribution *last,
                                     wezk_source old, wezk_source response,
                                     const wezk_contribution_options *options)
{
    import_job job = {.ctx = ctx, .writer.encoding = WZ_STORED};
    const wz_chain *chain = &job.response.data.chain;
    wezk_contribution_options chosen;
    wz_origin origin;
    wezk_status status =
        wz_read_contribution_options(&ctx->error, &chosen, &origin, options, false);
    if (status == WEZK_OK) status = wz_key_input_open(ctx, &job.old, old);
    if (status == WEZK_OK)
        status = wz_exchange_input_open(ctx, &job.response, job.old.chain.curve, response);
    if (status == WEZK_OK) status = verify_response(&job, &origin);
    if (status == WEZK_OK) status = write_key(&job, out);
    status = wz_list_writer_finish(ctx, &job.writer, status);
    if (status == WEZK_OK && last) *last = wz_chain_describe(chain, chain->count);
    wz_exchange_input_close(&job.response);
    wz_key_input_close(&job.old);
    return status;
}
