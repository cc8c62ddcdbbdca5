/* wezk prove */
#include "files.h"

enum { KEY, WITNESS, PROOF, PUBLIC, FILES };

typedef struct {
    const char *paths[FILES], *r1cs_path;
    cli_format format;
    wezk_circuit *circuit;
    wezk_key *key;
    wezk_values witness;
} job;

static wezk_status load(wezk_context *ctx, job *j)
{
    wezk_status status = WEZK_OK;
    if (j->r1cs_path) status = wezk_circuit_load(ctx, &j->circuit, wezk_source_file(j->r1cs_path));
    wezk_key_options options = {.size = sizeof options, .proofs = 1, .circuit = j->circuit};
    if (status == WEZK_OK)
        status = wezk_key_load(ctx, &j->key, wezk_source_file(j->paths[KEY]), &options);
    if (status != WEZK_OK) return status;
    return wezk_witness_load(ctx, &j->witness, wezk_vkey_curve(wezk_key_vkey(j->key)),
                             wezk_source_file(j->paths[WITNESS]));
}

/* Only the circuit can tell a wrong witness from a damaged key. */
static int explain(cli_session *cli, const job *j)
{
    cli_fail(cli, "%s with %s: %s", j->paths[WITNESS], j->paths[KEY], wezk_last_error(cli->ctx));
    if (!j->circuit) return cli_fail(cli, "with --r1cs FILE, wezk names a broken constraint");
    if (wezk_circuit_curve(j->circuit) != wezk_vkey_curve(wezk_key_vkey(j->key)))
        return cli_fail(cli, "%s: the circuit is for another curve than the key", j->r1cs_path);
    if (wezk_circuit_check(cli->ctx, j->circuit, j->witness.scalars, j->witness.count) != WEZK_OK)
        return cli_blame(cli, j->r1cs_path);
    return cli_fail(cli,
                    "%s: the witness satisfies every constraint, so suspect the key or the device",
                    j->r1cs_path);
}

static int prove(cli_session *cli, job *j)
{
    wezk_status status = load(cli->ctx, j);
    if (status != WEZK_OK) return cli_report(cli, status);

    wezk_proof proof;
    status = wezk_prove(cli->ctx, &proof, j->key, j->witness.scalars, j->witness.count);
    if (status == WEZK_ERR_INVALID) return explain(cli, j);
    if (status == WEZK_ERR_ARGUMENT || status == WEZK_ERR_FORMAT)
        return cli_blame(cli, j->paths[WITNESS]);
    if (status == WEZK_OK)
        status = wezk_proof_write(cli->ctx, wezk_sink_file(j->paths[PROOF]),
                                  wezk_sink_file(j->paths[PUBLIC]),
                                  cli_format_for(j->format, j->paths[PROOF], proof.curve), &proof,
                                  j->witness.scalars + 1, wezk_vkey_publics(wezk_key_vkey(j->key)));
    return cli_report(cli, status);
}

static int run(cli_session *cli)
{
    job j = {{"circuit_final.zkey", "witness.wtns", "proof.json", "public.json"}};
    j.r1cs_path = cli_value(cli, "--r1cs");
    j.format = cli_take_format(cli);
    int result = cli_files(cli, j.paths, 2, 2, j.r1cs_path);
    if (result == CLI_OK) result = prove(cli, &j);
    wezk_values_destroy(&j.witness);
    wezk_key_destroy(j.key);
    wezk_circuit_destroy(j.circuit);
    return result;
}

static bool match(cli_session *cli)
{
    static const char *const phrases[] = {"groth16 prove", "g16p",  "zpw",
                                          "zksnark proof", "proof", NULL};
    return cli_spelling(cli, phrases);
}

const cli_command cli_prove = {
    .name = "prove",
    .summary = "make a Groth16 proof",
    .help = "usage: wezk prove KEY WITNESS.wtns PROOF.json PUBLIC.json [--r1cs FILE]\n\n"
            "Makes a proof, verifies it, and only then writes it and its public signals. KEY is a\n"
            ".zkey or bellman's parameters. Also spelled: wezk groth16 prove.\n"
            "Defaults: circuit_final.zkey witness.wtns proof.json public.json\n\n"
            "  --r1cs FILE            the circuit: bellman's parameters need it, and with it a\n"
            "                         failed proof names the first broken constraint\n"
            "  --format json|bellman  of the proof (default: json, but bellman's 192 bytes for a\n"
            "                         bls12-381 proof named .bin)\n",
    .run = run,
    .match = match,
};
