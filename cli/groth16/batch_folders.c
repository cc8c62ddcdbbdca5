/* The files of a batch. */
#include <string.h>

#include "base/os/draft.h"
#include "cli/groth16/batch.h"

static const char extension[] = ".wtns";

static void join(char path[BATCH_PATH_SIZE], const char *folder, const char *name,
                 const char *ending)
{
    snprintf(path, BATCH_PATH_SIZE, "%s%s%.*s%s", folder, cli_ends_with(folder, "/") ? "" : "/",
             (int)(strlen(name) - strlen(extension)), name, ending);
}

void batch_files_for(const cli_prover *prover, batch_files *files, const char *name)
{
    const char *out = prover->paths[CLI_OUT_DIR];
    join(files->witness, prover->paths[CLI_WITNESS_DIR], name, extension);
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

static bool is_writable(const cli_prover *prover, wezk_context *ctx, const char *output,
                        const char *witness)
{
    return cli_check_apart(prover->cli, output, witness) == CLI_OK &&
           cli_check_apart(prover->cli, output, prover->paths[CLI_KEY]) == CLI_OK &&
           cli_check_apart(prover->cli, output, prover->r1cs_path) == CLI_OK &&
           cli_check_output(prover->cli, ctx, output, WEZK_FILE_OTHER) == CLI_OK;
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

static bool is_witness(const char *name)
{
    return name[0] != '.' && cli_ends_with(name, extension);
}

int batch_list(const cli_prover *prover, batch_listing *listing)
{
    *listing = (batch_listing){0};
    cli_session *cli = prover->cli;
    const char *const *paths = prover->paths;
    wz_listing *witnesses = &listing->witnesses;
    if (!wz_may_read(paths[CLI_KEY])) return cli_path_error(cli, paths[CLI_KEY]);
    if (!wz_list_folder(witnesses, paths[CLI_WITNESS_DIR], is_witness))
        return cli_path_error(cli, paths[CLI_WITNESS_DIR]);
    if (witnesses->count == 0)
        return cli_fail(cli, "%s: it holds no .wtns file", paths[CLI_WITNESS_DIR]);

    if (cli_make_folder(cli, paths[CLI_OUT_DIR]) != CLI_OK) return CLI_FAILED;
    wz_clear_dead_drafts(paths[CLI_OUT_DIR]);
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
