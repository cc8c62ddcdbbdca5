/* wezk verify --batch */
#include <stdlib.h>
#include <string.h>

#include "cli/groth16/batch.h"
#include "cli/groth16/verify.h"

/* A folder is verified in rounds, so that memory does not grow with it. */
enum { ROUND_PROOFS = 1 << 16, ROUND_SIGNALS = 1 << 21 };

static const char *const proof_endings[] = {".proof.json", ".proof.bin"};
static const char publics_ending[] = ".public.json";

typedef struct {
    cli_session *cli;
    const char *folder;
    const wezk_vkey *vkey;
    size_t signals; /* of each proof */
    size_t verified, failed;

    /* The round that is being read. */
    size_t count, capacity;
    const char **names;
    wezk_proof *proofs;
    wezk_scalar *publics;
    bool *holds;
} verifier;

/* The ending of a proof or of its signals, or NULL for any other file. */
static const char *ending_of(const char *name)
{
    if (name[0] == '.') return NULL;
    for (size_t i = 0; i < sizeof proof_endings / sizeof *proof_endings; i++)
        if (cli_ends_with(name, proof_endings[i])) return proof_endings[i];
    return cli_ends_with(name, publics_ending) ? publics_ending : NULL;
}

static bool is_batch_output(const char *name, const void *unused)
{
    (void)unused;
    return ending_of(name);
}

static const char *path_of(char path[BATCH_PATH_SIZE], const verifier *v, const char *name,
                           const char *ending)
{
    batch_path(path, v->folder, name, strlen(name) - strlen(ending_of(name)), ending);
    return path;
}

/* A pipe would hold up the batch. */
static bool is_file(cli_session *cli, const char *path)
{
    wz_node node;
    if (!wz_node_at(&node, path)) return !cli_path_error(cli, path);
    return node.type == WZ_NODE_FILE || !cli_fail(cli, "%s: not a file", path);
}

/* Add a proof to the round, or say why not. */
static bool load(verifier *v, const char *name)
{
    char proof[BATCH_PATH_SIZE], publics[BATCH_PATH_SIZE];
    wezk_values signals;
    if (!is_file(v->cli, path_of(proof, v, name, ending_of(name))) ||
        !is_file(v->cli, path_of(publics, v, name, publics_ending)) ||
        cli_load_statement(v->cli, &v->proofs[v->count], &signals, v->vkey, proof, publics))
        return false;
    if (v->signals)
        memcpy(v->publics + v->count * v->signals, signals.scalars,
               v->signals * sizeof *v->publics);
    wezk_values_destroy(&signals);
    v->names[v->count++] = name;
    return true;
}

/* Signals whose proof has gone missing must not pass for verified. */
static bool has_proof(const verifier *v, const char *name)
{
    char path[BATCH_PATH_SIZE];
    for (size_t i = 0; i < sizeof proof_endings / sizeof *proof_endings; i++)
        if (wz_exists(path_of(path, v, name, proof_endings[i]))) return true;
    return !cli_fail(v->cli, "%s: these signals have no proof",
                     path_of(path, v, name, publics_ending));
}

static wezk_status verify_round(verifier *v)
{
    wezk_context *ctx = v->cli->ctx;
    wezk_status status = wezk_verify_batch(ctx, v->holds, v->vkey, v->proofs, v->publics, v->count);
    if (status != WEZK_OK && status != WEZK_ERR_INVALID) return status;
    for (size_t i = 0; i < v->count; i++) {
        v->verified += v->holds[i];
        if (v->holds[i]) continue;
        v->failed++;
        /* Alone, it fails again, with its own reason. */
        status = wezk_verify(ctx, v->vkey, &v->proofs[i], v->publics + i * v->signals, v->signals);
        if (status != WEZK_ERR_INVALID) return status == WEZK_OK ? WEZK_ERR_INVALID : status;
        char path[BATCH_PATH_SIZE];
        cli_invalid_proof(v->cli, path_of(path, v, v->names[i], ending_of(v->names[i])));
    }
    v->count = 0;
    return WEZK_OK;
}

static int verify_all(verifier *v, const wz_listing *files, const char *key_path)
{
    /* The empty round refuses a forgeable key before any file is read. */
    wezk_status status = verify_round(v);
    for (size_t i = 0; i < files->count && status == WEZK_OK; i++) {
        const char *name = files->names[i];
        v->failed += !(ending_of(name) == publics_ending ? has_proof(v, name) : load(v, name));
        if (v->count == v->capacity || i + 1 == files->count) status = verify_round(v);
    }
    if (status != WEZK_OK) return cli_report_for_key(v->cli, status, key_path);
    cli_hide_progress(v->cli);
    printf("%zu verified, %zu failed\n", v->verified, v->failed);
    return v->failed ? CLI_FAILED : CLI_OK;
}

int cli_verify_folder(cli_session *cli, const wezk_vkey *vkey, const char *key_path,
                      const char *folder)
{
    wz_listing files;
    if (!wz_list_folder(&files, folder, is_batch_output, NULL)) return cli_path_error(cli, folder);

    verifier v = {.cli = cli, .folder = folder, .vkey = vkey, .signals = wezk_vkey_publics(vkey)};
    v.capacity = ROUND_SIGNALS / (v.signals + ROUND_SIGNALS / ROUND_PROOFS) + 1;
    v.names = calloc(v.capacity, sizeof *v.names);
    v.proofs = calloc(v.capacity, sizeof *v.proofs);
    v.publics = calloc(v.capacity * v.signals + 1, sizeof *v.publics);
    v.holds = calloc(v.capacity, sizeof *v.holds);
    int result;
    if (files.count == 0)
        result = cli_fail(cli, "%s: it holds no NAME.proof.json or NAME.proof.bin", folder);
    else if (!v.names || !v.proofs || !v.publics || !v.holds)
        result = cli_fail(cli, "out of memory");
    else
        result = verify_all(&v, &files, key_path);
    free(v.names);
    free(v.proofs);
    free(v.publics);
    free(v.holds);
    wz_listing_free(&files);
    return result;
}
