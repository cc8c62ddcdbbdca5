#include "server/prover/shelf.h"

#include <stdlib.h>

static bool is_on_gpu(const shelf_slot *slot)
{
    return slot->key && wezk_key_engine(slot->key) == WEZK_ENGINE_GPU;
}

static void unload(shelf_slot *slot)
{
    wezk_key_destroy(slot->key);
    slot->key = NULL;
}

/* False if no other key is on the GPU. */
static bool make_room(key_shelf *shelf, size_t circuit)
{
    shelf_slot *idlest = NULL;
    for (size_t i = 0; i < shelf->count; i++) {
        shelf_slot *slot = &shelf->slots[i];
        if (i != circuit && is_on_gpu(slot) && (!idlest || slot->last_use < idlest->last_use))
            idlest = slot;
    }
    if (!idlest) return false;
    if (cli_flag(&shelf->cli->args, &cli_verbose))
        cli_note(shelf->cli, "%s makes room for %s", shelf->files[idlest - shelf->slots].key.name,
                 shelf->files[circuit].key.name);
    unload(idlest);
    return true;
}

/* `auto` answers a lack of room by choosing the CPU, so that too is a reason to make some. A key
 * that is quicker on the CPU is small, and is loaded before any other has taken the GPU. */
static wezk_status load(key_shelf *shelf, server_fault *fault, size_t circuit)
{
    shelf_slot *slot = &shelf->slots[circuit];
    const pinned_file *file = &shelf->files[circuit].key;
    slot->last_use = ++shelf->uses;
    if (slot->key) return WEZK_OK;
    if (!pinned_check(file, fault)) return WEZK_ERR_IO;

    wezk_status status;
    do {
        unload(slot);
        status = wezk_key_load(shelf->cli->ctx, &slot->key, pinned_source(file), NULL);
    } while ((status == WEZK_ERR_MEMORY || (status == WEZK_OK && !is_on_gpu(slot))) &&
             make_room(shelf, circuit));
    if (status != WEZK_OK) pinned_blame(file, fault, shelf->cli->ctx);
    return status;
}

wezk_status shelf_prove(key_shelf *shelf, server_fault *fault, wezk_partial *partial,
                        size_t circuit, const wezk_values *witness)
{
    wezk_context *ctx = shelf->cli->ctx;
    shelf_slot *slot = &shelf->slots[circuit];
    wezk_status status = load(shelf, fault, circuit);
    if (status != WEZK_OK) return status;
    do {
        status =
            wezk_prove_partial(ctx, partial, slot->key, witness->scalars, witness->count, false);
    } while (status == WEZK_ERR_MEMORY && make_room(shelf, circuit));

    shelf->has_fallen_back |= slot->belongs_on_gpu && !is_on_gpu(slot);
    slot->belongs_on_gpu |= is_on_gpu(slot);
    /* These two say that the witness has the wrong length or a value out of range. */
    if (status == WEZK_ERR_ARGUMENT || status == WEZK_ERR_FORMAT)
        fault_set(fault, FAULT_MALFORMED, "%s", wezk_last_error(ctx));
    else if (status != WEZK_OK)
        pinned_blame(&shelf->files[circuit].key, fault, ctx);
    return status;
}

wezk_status shelf_prepare(key_shelf *shelf, server_fault *fault, size_t circuit)
{
    const shelf_slot *slot = &shelf->slots[circuit];
    wezk_status status = load(shelf, fault, circuit);
    if (status != WEZK_OK || !is_on_gpu(slot)) return status;

    wezk_values ones = {.count = wezk_key_wires(slot->key)};
    ones.scalars = calloc(ones.count, sizeof *ones.scalars);
    if (!ones.scalars) {
        fault_out_of_memory(fault);
        return WEZK_ERR_MEMORY;
    }
    for (size_t i = 0; i < ones.count; i++) ones.scalars[i].bytes[0] = 1;
    wezk_partial unused;
    status = shelf_prove(shelf, fault, &unused, circuit, &ones);
    free(ones.scalars);
    return status;
}

bool shelf_create(key_shelf *shelf, cli_session *cli, const circuit_files *files, size_t count)
{
    *shelf = (key_shelf){.cli = cli, .files = files, .slots = calloc(count, sizeof *shelf->slots)};
    if (shelf->slots) shelf->count = count;
    return shelf->slots != NULL;
}

void shelf_destroy(key_shelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++) unload(&shelf->slots[i]);
    free(shelf->slots);
}
