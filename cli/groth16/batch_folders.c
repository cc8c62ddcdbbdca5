/* The files of a batch. */
#include <string.h>

#include "base/os/draft.h"
#include "cli/groth16/batch.h"

static const char *extension_of(const cli_prover *prover)
{
    return prover->wasm_path ? ".json" : ".wtns";
}

void batch_path(char path[BATCH_PATH_SIZE], const char *folder, const char *name, size_t kept,
                const char *ending)
{
    snprintf(path, BATCH_PATH_SIZE, "%s%s%.*s%s", folder, cli_ends_with(folder, "/") ? "" : "/",
             (int)kept, name, ending);
}

/* `name` ends with either extension, which `ending` replaces. */
static void join(char path[BATCH_PATH_SIZE], const char *folder, const char *name,
                 const char *ending)
{
    batch_path(path, folder, name, strrchr(name, '.') - name, ending);
}

void batch_files_for(const cli_prover *prover, batch_files *files, const char *name)
{
    const char *out = prover->out_folder;
    join(files->witness, prover->source_path, name, extension_of(prover));
    join(files->proof, out, name, prover->as_bellman ? ".proof.bin" : ".proof.json");
    join(files->publics, out, name, ".public.json");
}

/* A link might lead to any other witness, and a pipe would hold up the batch. */
static bool is_plain(const cli_prover *prover, const char *output)
{
    wz_node node;
    if (!wz_node_at_link(&node, output) || node.type == WZ_NODE_FILE) return true;
    return !cli_fail(prover->cli, "%s: a batch replaces only plain files", output);
}

bool batch_files_plain(const cli_prover *prover, const batch_files *files)
{
    wz_node node;
    if (!wz_node_at(&node, files->witness)) return !cli_path_error(prover->cli, files->witness);
    if (node.type != WZ_NODE_FILE) return !cli_fail(prover->cli, "%s: not a file", files->witness);
    return is_plain(prover, files->proof) && is_plain(prover, files->publics);
}

static bool holds_inputs(wezk_context *ctx, const char *path)
{
    wz_node node;
    return wz_node_at(&node, path) && node.type == WZ_NODE_FILE &&
           wezk_expect_kind(ctx, wezk_source_file(path), WEZK_FILE_INPUTS) == WEZK_OK;
}

static bool is_writable(const cli_prover *prover, wezk_context *ctx, const char *output,
                        const char *witness)
{
    cli_session *cli = prover->cli;
    const char *read[] = {witness, prover->key_path, prover->r1cs_path, prover->sym_path,
                          prover->wasm_path};
    for (size_t i = 0; i < sizeof read / sizeof *read; i++)
        if (cli_check_apart(cli, output, read[i]) != CLI_OK) return false;
    if (prover->wasm_path && wz_same_place(prover->source_path, prover->out_folder) &&
        holds_inputs(ctx, output))
        return !cli_fail(cli, "%s: writing it would replace another of the batch's inputs", output);
    return cli_check_output(cli, ctx, output, WEZK_FILE_OTHER) == CLI_OK;
}

bool batch_files_writable(const cli_prover *prover, wezk_context *ctx, const batch_files *files)
{
    return is_writable(prover, ctx, files->proof, files->witness) &&
           is_writable(prover, ctx, files->publics, files->witness);
}

/* By the time of the last change to the file or to a link to it, which `cp -p`, `mv` and `tar`
 * cannot set back as they do the time of modification. */
bool batch_files_current(const batch_files *files)
{
    wz_node witness, name, proof;
    return wz_exists(files->publics) && wz_node_at(&proof, files->proof) &&
           wz_node_at(&witness, files->witness) && wz_node_at_link(&name, files->witness) &&
           witness.changed <= proof.modified && name.changed <= proof.modified;
}

/* Proofs and public signals end in .json too, and may lie among the inputs. */
static bool is_source(const char *name, const void *user)
{
    const cli_prover *prover = user;
    if (name[0] == '.' || !cli_ends_with(name, extension_of(prover))) return false;
    if (!cli_ends_with(name, ".proof.json") && !cli_ends_with(name, ".public.json")) return true;
    char path[BATCH_PATH_SIZE];
    join(path, prover->source_path, name, ".json");
    return holds_inputs(prover->cli->ctx, path);
}

int batch_list(const cli_prover *prover, batch_listing *listing)
{
    *listing = (batch_listing){0};
    cli_session *cli = prover->cli;
    wz_listing *witnesses = &listing->witnesses;
    if (!cli_context(cli)) return CLI_FAILED;
    if (!wz_may_read(prover->key_path)) return cli_path_error(cli, prover->key_path);
    if (!wz_list_folder(witnesses, prover->source_path, is_source, prover))
        return cli_path_error(cli, prover->source_path);
    if (witnesses->count == 0)
        return cli_fail(cli, "%s: it holds no %s file", prover->source_path, extension_of(prover));

    if (cli_make_folder(cli, prover->out_folder) != CLI_OK) return CLI_FAILED;
    wz_clear_dead_drafts(prover->out_folder);
    for (size_t i = 0; i < witnesses->count; i++) {
        batch_files files;
        batch_files_for(prover, &files, witnesses->names[i]);
        listing->unfinished += !batch_files_current(&files);
    }
    return CLI_OK;
}

void batch_listing_destroy(batch_listing *listing)
{
    wz_listing_free(&listing->witnesses);
}

bool batch_name(const batch_listing *listing, char name[BATCH_NAME_SIZE], size_t index)
{
    if (index >= listing->witnesses.count) return false;
    snprintf(name, BATCH_NAME_SIZE, "%s", listing->witnesses.names[index]);
    return true;
}
