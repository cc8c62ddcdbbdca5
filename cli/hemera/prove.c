/* wezk hemera tree, prove, prove-batch and sparse sentinel. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/hemera/hemera.h"

/* The tree of the file that the first operand names, or NULL after printing why not. */
static wezk_hemera_tree *read_tree(hemera_run *run)
{
    wezk_hemera_tree *tree;
    cli_report(run->cli,
               wezk_hemera_tree_create(run->hemera, &tree, hemera_source(run->operands[0])));
    return tree;
}

static void print_digest(const hemera_run *run, const char *label, const void *digest)
{
    fputs(label, stdout);
    hemera_print_hex(stdout, digest, run->digest_size);
    putchar('\n');
}

static void print_root(const hemera_run *run, const wezk_hemera_tree *tree)
{
    print_digest(run, "root: ", wezk_hemera_tree_node(tree, 0, wezk_hemera_tree_chunks(tree)));
}

static unsigned height_of(uint64_t chunks)
{
    unsigned height = 0;
    while ((chunks - 1) >> height) height++;
    return height;
}

/* Bit i of `rights` says whether the i-th of the `depth` steps down to the span went right. */
static void print_span(const wezk_hemera_tree *tree, uint64_t start, uint64_t end, unsigned depth,
                       uint64_t rights)
{
    static const char *const lines[2][2] = {{"│   ", "    "}, {"├── ", "└── "}};
    for (unsigned i = 0; i < depth; i++) fputs(lines[i + 1 == depth][rights >> i & 1], stdout);
    uint64_t middle = start + ((uint64_t)1 << height_of(end - start)) / 2;
    if (middle == start)
        printf("[%" PRIu64 "] chunk(%" PRIu64 ") ", 2 * start, start);
    else
        printf("[%" PRIu64 "] node ", 2 * middle - 1);
    hemera_print_hex(stdout, wezk_hemera_tree_node(tree, start, end), 8);
    puts("…");
    if (middle == start) return;
    print_span(tree, start, middle, depth + 1, rights);
    print_span(tree, middle, end, depth + 1, rights | (uint64_t)1 << depth);
}

int hemera_tree(hemera_run *run)
{
    wezk_hemera_tree *tree = read_tree(run);
    if (!tree) return CLI_FAILED;
    uint64_t chunks = wezk_hemera_tree_chunks(tree);
    printf("file: %s\nsize: %" PRIu64 " bytes\nchunks: %" PRIu64 "\ndepth: %u\n", run->operands[0],
           wezk_hemera_tree_length(tree), chunks, height_of(chunks));
    print_root(run, tree);
    putchar('\n');
    print_span(tree, 0, chunks, 0, 0);
    wezk_hemera_tree_destroy(tree);
    return CLI_OK;
}

static void print_proof(const hemera_run *run, const wezk_hemera_proof *proof)
{
    if (proof->end - proof->start == 1)
        printf("chunk: %" PRIu64 "/%" PRIu64 "\n", proof->start, proof->chunks);
    else
        printf("range: [%" PRIu64 "..%" PRIu64 ") of %" PRIu64 " chunks\n", proof->start,
               proof->end, proof->chunks);
    printf("depth: %zu\n", proof->sibling_count);
    for (size_t i = 0; i < proof->sibling_count; i++) {
        printf("  [%zu] ", i);
        print_digest(run, proof->left_marks >> i & 1 ? "L " : "R ",
                     (const uint8_t *)proof->siblings + i * run->digest_size);
    }
}

int hemera_prove(hemera_run *run)
{
    const char *text = run->count > 1 ? run->operands[1] : "0";
    uint64_t start = 0, end;
    const char *rest = cli_read_digits(&start, text);
    end = start + 1;
    if (rest && *rest == ':') rest = cli_read_digits(&end, rest + 1);
    if (!rest || *rest) return cli_fail(run->cli, "'%s' is not a chunk index or START:END", text);

    wezk_hemera_tree *tree = read_tree(run);
    if (!tree) return CLI_FAILED;
    wezk_hemera_proof proof;
    uint8_t siblings[WEZK_HEMERA_MAX_PATH * WEZK_HEMERA_MAX_DIGEST_BYTES];
    wezk_status status = wezk_hemera_tree_prove(tree, &proof, siblings, start, end);
    if (status == WEZK_OK) {
        print_root(run, tree);
        print_proof(run, &proof);
    }
    wezk_hemera_tree_destroy(tree);
    return cli_report(run->cli, status);
}

static int by_value(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

/* The operands after the file, sorted and without repeats. Returns their number, or 0. */
static size_t read_indices(hemera_run *run, uint64_t *indices)
{
    size_t given = (size_t)run->count - 1, count = 0;
    for (size_t i = 0; i < given; i++) {
        const char *text = run->operands[1 + i], *rest = cli_read_digits(&indices[i], text);
        if (rest && !*rest) continue;
        cli_fail(run->cli, "'%s' is not a chunk index", text);
        return 0;
    }
    qsort(indices, given, sizeof *indices, by_value);
    for (size_t i = 0; i < given; i++)
        if (count == 0 || indices[i] != indices[count - 1]) indices[count++] = indices[i];
    return count;
}

static void print_batch_proof(const hemera_run *run, const wezk_hemera_batch_proof *proof)
{
    for (size_t i = 0; i < proof->index_count; i++)
        printf("%s%" PRIu64, i == 0 ? "indices: [" : ", ", proof->indices[i]);
    printf("]\nsiblings: %zu\nchunks: %" PRIu64 "\n", proof->sibling_count, proof->chunks);
    for (size_t i = 0; i < proof->sibling_count; i++) {
        printf("  [%zu] ", i);
        print_digest(run, "", (const uint8_t *)proof->siblings + i * run->digest_size);
    }
}

static int prove_indices(hemera_run *run, const wezk_hemera_tree *tree, const uint64_t *indices,
                         size_t count)
{
    wezk_hemera_batch_proof proof;
    wezk_status status = wezk_hemera_tree_prove_batch(tree, &proof, NULL, 0, indices, count);
    if (status != WEZK_OK) return cli_report(run->cli, status);
    void *siblings = calloc(proof.sibling_count + 1, run->digest_size);
    if (!siblings) return cli_fail(run->cli, "out of memory for the proof");
    status =
        wezk_hemera_tree_prove_batch(tree, &proof, siblings, proof.sibling_count, indices, count);
    if (status == WEZK_OK) {
        print_root(run, tree);
        print_batch_proof(run, &proof);
    }
    free(siblings);
    return cli_report(run->cli, status);
}

int hemera_prove_batch(hemera_run *run)
{
    uint64_t *indices = calloc((size_t)run->count, sizeof *indices);
    if (!indices) return cli_fail(run->cli, "out of memory for the indices");
    size_t count = read_indices(run, indices);
    wezk_hemera_tree *tree = count ? read_tree(run) : NULL;
    int exit_status = tree ? prove_indices(run, tree, indices, count) : CLI_FAILED;
    wezk_hemera_tree_destroy(tree);
    free(indices);
    return exit_status;
}

int hemera_sparse_sentinel(hemera_run *run)
{
    uint64_t depth = WEZK_HEMERA_MAX_DEPTH;
    const char *rest = run->count ? cli_read_digits(&depth, run->operands[0]) : "";
    if (!rest || *rest || depth > UINT32_MAX)
        return cli_fail(run->cli, "'%s' is not a depth", run->operands[0]);

    wezk_hemera_sparse *tree;
    hemera_digest root;
    wezk_status status = wezk_hemera_sparse_create(run->hemera, &tree, (uint32_t)depth);
    if (status == WEZK_OK) status = wezk_hemera_sparse_root(tree, root);
    if (status == WEZK_OK) {
        printf("depth: %" PRIu64 "\n", depth);
        print_digest(run, "root sentinel: ", root);
    }
    wezk_hemera_sparse_destroy(tree);
    return cli_report(run->cli, status);
}
