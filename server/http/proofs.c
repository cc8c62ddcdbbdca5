/* The routes that make and verify proofs. Both know a proof as snarkjs's fullProve gives it: an
 * object of "proof" and "publicSignals". Verifying needs no GPU, so it skips the queue. */
#include <stdlib.h>
#include <string.h>

#include "base/os/system.h"
#include "server/http/json.h"
#include "server/http/routes.h"

/* For one request's thread. NULL if memory runs out. */
static wezk_context *small_context(const http_service *service)
{
    wezk_context *ctx;
    wezk_options options = {.size = sizeof options,
                            .device = WEZK_DEVICE_CPU,
                            .threads = 1,
                            .insecure = service->cli->options.insecure};
    return wezk_context_create(&ctx, &options) == WEZK_OK ? ctx : NULL;
}

/* ---- Proving ---- */

static char *write_proof(const http_service *service, const queue_job *job)
{
    cli_bytes proof = {0}, publics = {0};
    json_t *answer = NULL;
    wezk_context *ctx = small_context(service);
    if (ctx && wezk_proof_write(ctx, wezk_sink_callback(cli_append, &proof),
                                wezk_sink_callback(cli_append, &publics), WEZK_FORMAT_JSON,
                                &job->result.proof, job->publics, job->public_count) == WEZK_OK)
        answer = json_pack("{s:o,s:o}", "proof", json_loads(proof.data, 0, NULL), "publicSignals",
                           json_loads(publics.data, 0, NULL));
    wezk_context_destroy(ctx);
    free(proof.data);
    free(publics.data);
    return http_json_line(answer);
}

char *routes_prove(http_service *service, http_call *call)
{
    const server_circuit *circuit = call->circuit;
    size_t index = (size_t)(circuit - service->circuits->all);
    queue_job job = {.header = {.kind = call->kind, .circuit = index, .length = call->length},
                     .body = call->body,
                     .witness_bytes = circuit->sizes.wires * sizeof(wezk_scalar),
                     .client = call->client,
                     .public_count = wezk_vkey_publics(circuit->vkey)};
    job.publics = calloc(job.public_count + 1, sizeof *job.publics);
    if (!job.publics) return NULL;

    double start = wz_now();
    queue_prove(service->queue, &job);
    call->fault = job.result.fault;
    char *answer = NULL;
    if (call->fault.code == FAULT_NONE) {
        metrics_count_proof(&service->metrics, index, wz_now() - start);
        answer = write_proof(service, &job);
    }
    free(job.publics);
    return answer;
}

/* ---- Verifying ---- */

/* The two members as the files that the library reads, for free(). */
typedef struct {
    char *proof, *publics;
} claim_texts;

static bool split_claim(http_call *call, claim_texts *texts)
{
    static const char mark[] = "\xef\xbb\xbf"; /* which editors put before UTF-8 */
    size_t skipped = call->length >= 3 && memcmp(call->body, mark, 3) == 0 ? 3 : 0;
    json_error_t why;
    json_t *proof, *publics;
    json_t *root =
        json_loadb(call->body + skipped, call->length - skipped, JSON_REJECT_DUPLICATES, &why);
    bool is_whole = root && json_unpack_ex(root, &why, 0, "{s:o,s:o}", "proof", &proof,
                                           "publicSignals", &publics) == 0;
    if (is_whole) {
        texts->proof = json_dumps(proof, JSON_ENCODE_ANY);
        texts->publics = json_dumps(publics, JSON_ENCODE_ANY);
    }
    json_decref(root);
    if (is_whole) return texts->proof && texts->publics;

    /* Jansson quotes the body, which may be secret inputs that were sent to the wrong path. */
    char *quotation = strstr(why.text, " near '");
    if (quotation) *quotation = '\0';
    return fault_set(
        &call->fault, FAULT_MALFORMED,
        "expected a JSON object of proof and publicSignals, with numbers in quotes: %s", why.text);
}

static wezk_status verify(wezk_context *ctx, const wezk_vkey *vkey, const claim_texts *texts)
{
    wezk_proof proof;
    wezk_values publics = {0};
    wezk_status status =
        wezk_proof_load(ctx, &proof, vkey, wezk_source_memory(texts->proof, strlen(texts->proof)));
    if (status == WEZK_OK)
        status = wezk_publics_load_for(ctx, &publics, vkey,
                                       wezk_source_memory(texts->publics, strlen(texts->publics)));
    if (status == WEZK_OK) status = wezk_verify(ctx, vkey, &proof, publics.scalars, publics.count);
    wezk_values_destroy(&publics);
    return status;
}

/* A proof that does not hold is an error, so a client that looks only at the status is safe. */
char *routes_verify(http_service *service, http_call *call)
{
    claim_texts texts = {0};
    char *answer = NULL;
    wezk_context *ctx = small_context(service);
    if (ctx && split_claim(call, &texts)) {
        wezk_status status = verify(ctx, call->circuit->vkey, &texts);
        if (status == WEZK_OK)
            answer = http_json_line(json_pack("{s:b}", "valid", true));
        else
            fault_set(&call->fault,
                      status == WEZK_ERR_INVALID  ? FAULT_INVALID_PROOF
                      : status == WEZK_ERR_FORMAT ? FAULT_MALFORMED
                                                  : FAULT_INTERNAL,
                      "%s", wezk_last_error(ctx));
    }
    wezk_context_destroy(ctx);
    free(texts.proof);
    free(texts.publics);
    return answer;
}
