/* Hash some data into a Hemera tree, prove one chunk of it, and check the proof. */
#include <stdio.h>

#include <wezk/hemera.h>

enum { CHUNK = WEZK_HEMERA_CHUNK_BYTES, WANTED = 3 };

static wezk_status prove_and_check(wezk_hemera *hemera, const wezk_hemera_tree *tree,
                                   const uint8_t *data)
{
    const uint8_t *root = wezk_hemera_tree_node(tree, 0, wezk_hemera_tree_chunks(tree));
    for (size_t i = 0; i < wezk_hemera_digest_bytes(hemera); i++) printf("%02x", root[i]);
    putchar('\n');

    /* Whoever checks needs only the root, the chunk and the proof. */
    wezk_hemera_claim claim = {.root = root, .data = data + WANTED * CHUNK, .length = CHUNK};
    uint8_t siblings[WEZK_HEMERA_MAX_PATH * WEZK_HEMERA_MAX_DIGEST_BYTES];
    wezk_status status = wezk_hemera_tree_prove(tree, &claim.proof, siblings, WANTED, WANTED + 1);
    return status == WEZK_OK ? wezk_hemera_verify(hemera, NULL, &claim, 1) : status;
}

int main(void)
{
    static uint8_t data[7 * CHUNK];
    for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)(i % 251);

    wezk_context *ctx;
    if (wezk_context_create(&ctx, NULL) != WEZK_OK) return 1;
    wezk_hemera *hemera;
    wezk_hemera_tree *tree = NULL;
    wezk_status status = wezk_hemera_create(ctx, &hemera, WEZK_HEMERA_64);
    if (status == WEZK_OK)
        status = wezk_hemera_tree_create(hemera, &tree, wezk_source_memory(data, sizeof data));
    if (status == WEZK_OK) status = prove_and_check(hemera, tree, data);

    if (status == WEZK_OK)
        printf("chunk %d is in the tree\n", WANTED);
    else
        fprintf(stderr, "%s\n", wezk_last_error(ctx));
    wezk_hemera_tree_destroy(tree);
    wezk_hemera_destroy(hemera);
    wezk_context_destroy(ctx);
    return status != WEZK_OK;
}
