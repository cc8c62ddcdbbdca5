/* wezk hemera verify-batch and sparse verify: reading proofs and judging them. */
#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"
#include "cli/hemera/hemera.h"

enum { CHUNK = WEZK_HEMERA_CHUNK_BYTES, MOST_FIELDS = 3 };

/* A proof's text, cut up: the values of its "name: value" lines, and its "[N] HEX" lines. */
typedef struct {
    const char *path;
    char *text;
    char *values[MOST_FIELDS];
    uint8_t *siblings;
    size_t sibling_count;
} proof_file;

static bool read_line(hemera_run *run, proof_file *proof, char *line, const char *const *names)
{
    char *rest = strchr(line, *line == '[' ? ']' : ':');
    if (!rest) return true;
    *rest = '\0';
    char *value = hemera_trim(rest + 1);
    for (size_t i = 0; names[i]; i++)
        if (strcmp(line, names[i]) == 0) proof->values[i] = value;
    if (*line != '[') return true;

    hemera_digest sibling;
    if (!hemera_hex_operand(run, sibling, run->digest_size, value, "a sibling")) return false;
    memcpy(proof->siblings + proof->sibling_count++ * run->digest_size, sibling, run->digest_size);
    return true;
}

/* Every one of the NULL-terminated `names` must be there. Other lines are ignored. */
static bool read_proof(hemera_run *run, proof_file *proof, const char *const *names)
{
    char *rest = proof->text = cli_read_text(run->cli, hemera_input(proof->path));
    if (!rest) return false;
    proof->siblings = malloc(strlen(rest) / 2 + 1);
    if (!proof->siblings) return !cli_fail(run->cli, "%s: out of memory", proof->path);
    size_t number = 0;
    for (char *line; (line = hemera_next_line(&rest, &number));)
        if (!read_line(run, proof, line, names)) return false;
    for (size_t i = 0; names[i]; i++) {
        if (proof->values[i]) continue;
        cli_fail(run->cli, "%s: there is no '%s:' line", proof->path, names[i]);
        return false;
    }
    return true;
}

static void free_proof(proof_file *proof)
{
    free(proof->text);
    free(proof->siblings);
}

/* ---- Batch proofs ---- */

/* "[0, 1, 3]". `indices` has room for one more than the commas. Returns their number, or 0. */
static size_t parse_indices(uint64_t *indices, const char *text)
{
    text += *text == '[';
    for (size_t count = 0;; text++) {
        text = cli_read_digits(&indices[count++], text + strspn(text, " \t"));
        if (!text) return 0;
        text += strspn(text, " \t");
        if (*text != ',') return *text == '\0' || strcmp(text, "]") == 0 ? count : 0;
    }
}

/* Copy the proof's chunks to `out`. Stopping at the first that is repeated or past the end, which
 * cannot pass anyway, keeps a short proof from costing more memory than the file has bytes. */
static bool copy_chunks(cli_bytes *out, FILE *file, const wezk_hemera_batch_proof *proof)
{
    uint64_t start;
    if (!wz_tell_position(file, &start)) return false;
    size_t length = CHUNK;
    for (size_t i = 0; i < proof->index_count && length == CHUNK; i++) {
        uint64_t index = proof->indices[i];
        if ((i > 0 && index <= proof->indices[i - 1]) || index >= (INT64_MAX - start) / CHUNK)
            break;
        uint8_t chunk[CHUNK];
        if (!wz_read_at(file, chunk, &length, start + index * CHUNK, CHUNK) ||
            !cli_append(out, chunk, length))
            return false;
    }
    return true;
}

static bool read_chunks(hemera_run *run, cli_bytes *data, const wezk_hemera_batch_proof *proof)
{
    const char *path = run->operands[0];
    FILE *file = hemera_open(run, path);
    if (!file) return false;
    bool copied = cli_append(data, "", 0) && copy_chunks(data, file, proof);
    if (!copied) cli_path_error(run->cli, path);
    fclose(file);
    return copied;
}

static int judge_batch(hemera_run *run, const wezk_hemera_batch_proof *proof, const uint8_t *root)
{
    cli_bytes data = {0};
    int exit_status = CLI_FAILED;
    if (read_chunks(run, &data, proof)) {
        wezk_status status =
            wezk_hemera_verify_batch(run->hemera, proof, data.data, data.length, root);
        exit_status = cli_report(run->cli, status);
        if (status == WEZK_OK || status == WEZK_ERR_INVALID)
            printf("verify-batch: %s\n", status == WEZK_OK ? "OK" : "FAILED");
    }
    free(data.data);
    return exit_status;
}

static int parse_batch(hemera_run *run, const proof_file *file)
{
    hemera_digest root;
    if (!hemera_hex_operand(run, root, run->digest_size, file->values[0], "the proof's root"))
        return CLI_FAILED;
    wezk_hemera_batch_proof proof = {.siblings = file->siblings,
                                     .sibling_count = file->sibling_count};
    const char *rest = cli_read_digits(&proof.chunks, file->values[1]);
    if (!rest || *rest) return cli_fail(run->cli, "%s: 'chunks:' is not a number", file->path);

    uint64_t *indices = calloc(strlen(file->values[2]) / 2 + 1, sizeof *indices);
    if (!indices) return cli_fail(run->cli, "%s: out of memory", file->path);
    proof.indices = indices;
    proof.index_count = parse_indices(indices, file->values[2]);
    int exit_status =
        proof.index_count
            ? judge_batch(run, &proof, root)
            : cli_fail(run->cli, "%s: 'indices:' is not a list of numbers", file->path);
    free(indices);
    return exit_status;
}

int hemera_verify_batch(hemera_run *run)
{
    static const char *const names[] = {"root", "chunks", "indices", NULL};
    proof_file file = {.path = run->operands[1]};
    int exit_status = read_proof(run, &file, names) ? parse_batch(run, &file) : CLI_FAILED;
    free_proof(&file);
    return exit_status;
}

/* ---- Sparse proofs ---- */

static int judge_sparse(hemera_run *run, const proof_file *file)
{
    hemera_digest root;
    wezk_hemera_sparse_claim claim = {
        .proof = {.siblings = file->siblings, .sibling_count = file->sibling_count},
        .root = root,
        .present = run->value,
    };
    wezk_hemera_sparse_proof *proof = &claim.proof;
    if (!hemera_hex_operand(run, root, run->digest_size, run->operands[1], "the root") ||
        !hemera_hex_operand(run, proof->key, sizeof proof->key, file->values[0], "the key") ||
        !hemera_hex_operand(run, proof->mask, sizeof proof->mask, file->values[1], "the bitmask"))
        return CLI_FAILED;
    cli_bytes value = {0};
    bool read = !claim.present || hemera_read_all(run, &value, run->value);
    claim.value = value.data;
    claim.length = value.length;
    wezk_status status =
        read ? wezk_hemera_sparse_verify(run->hemera, NULL, &claim, 1, run->depth) : WEZK_OK;
    free(value.data);
    if (!read) return CLI_FAILED;
    bool valid = status == WEZK_OK;
    if (!valid && status != WEZK_ERR_INVALID) return cli_report(run->cli, status);
    if (valid)
        printf("sparse verify (%sinclusion): OK\n", claim.present ? "" : "non-");
    else
        puts("sparse verify: FAILED");
    return valid ? CLI_OK : CLI_FAILED;
}

int hemera_sparse_verify(hemera_run *run)
{
    static const char *const names[] = {"key", "bitmask", NULL};
    proof_file file = {.path = run->operands[0]};
    int exit_status = read_proof(run, &file, names) ? judge_sparse(run, &file) : CLI_FAILED;
    free_proof(&file);
    return exit_status;
}
