#include "gpu/workspace.h"

#include "base/bits.h"
#include "gpu/device.h"

/* ---- Layouts ---- */

uint64_t wz_layout_bytes(const wz_workspace_layout *layout)
{
    uint64_t total = 0;
    for (unsigned part = 0; part < WZ_MAX_PARTS; part++)
        total += wz_round_up(layout->bytes[part], 4);
    return total;
}

void wz_layout_cover(wz_workspace_layout *layout, wz_workspace_layout other)
{
    if (other.kind) layout->kind = other.kind;
    for (unsigned part = 0; part < WZ_MAX_PARTS; part++)
        layout->bytes[part] = wz_max(layout->bytes[part], other.bytes[part]);
}

/* ---- One part ---- */

static uint64_t part_bytes(const wz_buffer *slice)
{
    uint64_t total = 0;
    for (; slice; slice = slice->next) total += slice->length;
    return total;
}

static void free_first_slice(wz_gpu *gpu, wz_buffer **link)
{
    wz_span span = {.buffer = *link};
    *link = span.buffer->next;
    wz_gpu_free(gpu, &span);
}

static void free_part(wz_gpu *gpu, wz_buffer **part)
{
    while (*part) free_first_slice(gpu, part);
}

/* A slice that is too short is freed before its successor is made, so the two never add up. */
static void grow_part(wz_gpu *gpu, wz_buffer **link, uint64_t bytes, uint64_t slice_bytes,
                      const char *label)
{
    for (uint64_t done = 0; done < bytes; done += slice_bytes, link = &(*link)->next) {
        uint64_t length = wz_min(slice_bytes, bytes - done);
        if (*link && (*link)->length >= length) continue;
        if (*link) free_first_slice(gpu, link);
        wz_buffer *slice = wz_gpu_alloc(gpu, length, label).buffer;
        if (!slice) {
            free_part(gpu, link);
            return;
        }
        slice->next = *link;
        *link = slice;
    }
}

/* ---- One workspace ---- */

static void empty(wz_gpu *gpu, wz_workspace *workspace)
{
    for (unsigned part = 0; part < WZ_MAX_PARTS; part++) free_part(gpu, &workspace->parts[part]);
}

static void enlist(wz_gpu *gpu, wz_workspace *workspace, const wz_workspace_kind *kind)
{
    if (!workspace->latest.kind) {
        workspace->next = gpu->workspaces;
        gpu->workspaces = workspace;
    }
    workspace->latest.kind = kind;
}

/* Of each kind, at most one workspace holds buffers. */
static void take_over(wz_gpu *gpu, wz_workspace *workspace)
{
    for (wz_workspace *other = gpu->workspaces; other; other = other->next) {
        if (other == workspace || other->latest.kind != workspace->latest.kind) continue;
        for (unsigned part = 0; part < WZ_MAX_PARTS; part++) {
            if (!other->parts[part]) continue;
            free_part(gpu, &workspace->parts[part]);
            workspace->parts[part] = other->parts[part];
            other->parts[part] = NULL;
        }
    }
}

static uint64_t bytes_outside_workspaces(const wz_gpu *gpu)
{
    uint64_t bytes = gpu->held;
    for (const wz_workspace *workspace = gpu->workspaces; workspace; workspace = workspace->next)
        for (unsigned part = 0; part < WZ_MAX_PARTS; part++)
            bytes -= part_bytes(workspace->parts[part]);
    return bytes;
}

/* Whether the workspace can grow to the layout within the budget, if all others are emptied. */
static bool can_grow(const wz_gpu *gpu, const wz_workspace *workspace, wz_workspace_layout layout)
{
    for (unsigned part = 0; part < WZ_MAX_PARTS; part++)
        layout.bytes[part] = wz_max(layout.bytes[part], part_bytes(workspace->parts[part]));
    uint64_t budget = wz_gpu_budget(gpu);
    return !budget || bytes_outside_workspaces(gpu) + wz_layout_bytes(&layout) <= budget;
}

void wz_workspace_fit(wz_gpu *gpu, wz_workspace *workspace, wz_workspace_layout layout)
{
    enlist(gpu, workspace, layout.kind);
    gpu->running = workspace;
    take_over(gpu, workspace);
    /* Buffers that were taken over may be larger than the reservation allowed for. */
    if (workspace->reserved && !can_grow(gpu, workspace, layout)) empty(gpu, workspace);

    workspace->latest = layout;
    wz_layout_cover(&workspace->largest, layout);
    for (unsigned part = 0; part < WZ_MAX_PARTS; part++) {
        uint64_t bytes = layout.bytes[part];
        grow_part(gpu, &workspace->parts[part], bytes,
                  layout.slice_bytes ? layout.slice_bytes : bytes, layout.kind->labels[part]);
    }
}

wz_span wz_workspace_span(const wz_workspace *workspace, unsigned part)
{
    return (wz_span){.buffer = workspace->parts[part],
                     .length = wz_round_up(workspace->latest.bytes[part], 4)};
}

wz_array wz_workspace_array(wz_gpu *gpu, const wz_workspace *workspace, unsigned part,
                            wz_shape shape)
{
    wz_array array = wz_array_view(gpu, shape, (wz_span){0});
    wz_buffer *slice = workspace->parts[part];
    for (size_t i = 0; i < array.slice_count && slice; i++, slice = slice->next)
        array.slices[i] = (wz_span){.buffer = slice, .length = array.slices[i].length};
    return array;
}

void wz_workspace_reserve(wz_gpu *gpu, wz_workspace *workspace, wz_workspace_layout layout)
{
    enlist(gpu, workspace, layout.kind);
    workspace->reserved = wz_layout_bytes(&layout);
}

bool wz_workspace_can_afford(const wz_gpu *gpu, const wz_workspace *workspace,
                             const wz_workspace_layout *layout)
{
    uint64_t budget = wz_gpu_budget(gpu);
    if (gpu->options.budget && !workspace->reserved) return false;
    return !budget || wz_gpu_committed(gpu) + wz_layout_bytes(layout) <= budget;
}

/* Leave `heir` none of the data of the workspace that is going, and no part that grew for it. */
static void clean_inheritance(wz_gpu *gpu, wz_workspace *heir, const wz_workspace *going)
{
    for (unsigned part = 0; part < WZ_MAX_PARTS; part++) {
        if (going->largest.bytes[part] == 0) continue;
        if (part_bytes(heir->parts[part]) > wz_round_up(heir->largest.bytes[part], 4))
            free_part(gpu, &heir->parts[part]);
        for (const wz_buffer *slice = heir->parts[part]; slice; slice = slice->next)
            wz_gpu_wipe(gpu, slice);
    }
}

void wz_workspace_destroy(wz_gpu *gpu, wz_workspace *workspace)
{
    if (!workspace->latest.kind) return;
    wz_workspace **link = &gpu->workspaces;
    while (*link != workspace) link = &(*link)->next;
    *link = workspace->next;

    empty(gpu, workspace);
    for (wz_workspace *other = gpu->workspaces; other; other = other->next)
        if (other->latest.kind == workspace->latest.kind) clean_inheritance(gpu, other, workspace);
    *workspace = (wz_workspace){0};
}

/* ---- All of a device's ---- */

void wz_gpu_empty_workspaces(wz_gpu *gpu)
{
    for (wz_workspace *workspace = gpu->workspaces; workspace; workspace = workspace->next)
        if (workspace != gpu->running) empty(gpu, workspace);
}

uint64_t wz_gpu_committed(const wz_gpu *gpu)
{
    uint64_t bytes = bytes_outside_workspaces(gpu);
    for (const wz_workspace *workspace = gpu->workspaces; workspace; workspace = workspace->next)
        bytes += workspace->reserved;
    return bytes;
}
