#include "server/circuits.h"

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char key_ending[] = ".zkey";

static bool is_key(const char *name, const void *unused)
{
    (void)unused;
    return name[0] != '.' && cli_ends_with(name, key_ending);
}

/* A name goes into JSON and into the labels of metrics. */
static bool is_plain_text(const char *name)
{
    for (const char *c = name; *c; c++)
        if (iscntrl((unsigned char)*c)) return false;
    json_t *text = json_string(name);
    bool is_utf8 = text != NULL;
    json_decref(text);
    return is_utf8;
}

static int pin_files(cli_session *cli, server_circuit *circuit, const char *folder)
{
    char path[WZ_PATH_SIZE + 2 * WZ_NAME_SIZE];
    snprintf(path, sizeof path, "%s/%s%s", folder, circuit->name, key_ending);
    if (!is_plain_text(circuit->name))
        return cli_fail(cli, "%s: a name must be UTF-8, with no control characters", path);
    if (!pinned_open(&circuit->files.key, path)) return cli_path_error(cli, path);

    snprintf(path, sizeof path, "%s/%s.wasm", folder, circuit->name);
    wz_node node;
    if (!wz_node_at_link(&node, path) && errno == ENOENT) return CLI_OK;
    return pinned_open(&circuit->files.wasm, path) ? CLI_OK : cli_path_error(cli, path);
}

static int read_vkey(cli_session *cli, server_circuit *circuit)
{
    wezk_context *ctx = cli->ctx;
    const pinned_file *key = &circuit->files.key;
    wezk_status status = wezk_vkey_load(ctx, &circuit->vkey, pinned_source(key));
    if (status == WEZK_OK)
        status = wezk_vkey_write(ctx, wezk_sink_callback(cli_append, &circuit->vkey_json),
                                 WEZK_FORMAT_JSON, circuit->vkey);
    if (status == WEZK_OK) return CLI_OK;

    pinned_blame(key, &circuit->flaw, ctx);
    if (status != WEZK_ERR_INSECURE) return cli_fail(cli, "%s", circuit->flaw.cause);
    circuit->flaw.code = FAULT_INSECURE_KEY;
    cli_note(cli, "%s; it will only prove (--insecure)", circuit->flaw.cause);
    return CLI_OK;
}

static int compare_keys(const void *first, const void *second)
{
    const server_circuit *a = first, *b = second;
    if (a->files.key.size == b->files.key.size) return strcmp(a->name, b->name);
    return a->files.key.size < b->files.key.size ? -1 : 1;
}

int circuits_open(cli_session *cli, circuit_list *list, const char *folder)
{
    wz_listing keys = {0};
    if (!wz_list_folder(&keys, folder, is_key, NULL)) return cli_path_error(cli, folder);
    if (keys.count == 0) {
        wz_listing_free(&keys);
        return cli_fail(cli, "%s: there is no NAME%s in this folder", folder, key_ending);
    }
    list->all = calloc(keys.count, sizeof *list->all);
    int result = list->all ? CLI_OK : cli_fail(cli, "out of memory");

    while (list->all && list->count < keys.count && result == CLI_OK) {
        const char *file = keys.names[list->count];
        server_circuit *circuit = &list->all[list->count++];
        memcpy(circuit->name, file, strlen(file) - strlen(key_ending));
        result = pin_files(cli, circuit, folder);
        if (result == CLI_OK) result = read_vkey(cli, circuit);
    }
    if (list->all) qsort(list->all, list->count, sizeof *list->all, compare_keys);
    wz_listing_free(&keys);
    return result;
}

void circuits_destroy(circuit_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        server_circuit *circuit = &list->all[i];
        pinned_close(&circuit->files.key);
        pinned_close(&circuit->files.wasm);
        wezk_vkey_destroy(circuit->vkey);
        free(circuit->vkey_json.data);
    }
    free(list->all);
}

const server_circuit *circuits_find(const circuit_list *list, const char *name, size_t length)
{
    for (size_t i = 0; i < list->count; i++)
        if (strlen(list->all[i].name) == length && memcmp(list->all[i].name, name, length) == 0)
            return &list->all[i];
    return NULL;
}

/* ---- Limits on bodies ---- */

enum { SPARE_BYTES = 64 << 10, JSON_VALUE_BYTES = 1 << 10 };

uint64_t circuit_most_input_bytes(const server_circuit *circuit)
{
    return SPARE_BYTES + JSON_VALUE_BYTES * circuit->sizes.inputs;
}

uint64_t circuit_most_witness_bytes(const server_circuit *circuit)
{
    return SPARE_BYTES + sizeof(wezk_scalar) * circuit->sizes.wires;
}

uint64_t circuit_most_proof_bytes(const server_circuit *circuit)
{
    return SPARE_BYTES + JSON_VALUE_BYTES * (uint64_t)wezk_vkey_publics(circuit->vkey);
}
