/* The cache of bind groups, each with its parameters on the device. A job that is repeated finds
 * all of its own here, and so makes no objects and writes no parameters. */
#include "base/memory.h"
#include "gpu/device.h"

static bool same_ranges(const wz_range *a, const wz_range *b, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (a[i].memory != b[i].memory || a[i].offset != b[i].offset || a[i].length != b[i].length)
            return false;
    return true;
}

/* A repeated job asks in the order of the first, so the search starts after the last find. */
static wz_bind_group *find(wz_bind_cache *cache, const wz_kernel *kernel, const wz_range *storage,
                           const wz_uniforms *uniforms)
{
    for (unsigned tried = 0; tried < cache->used; tried++) {
        unsigned i = cache->last = (cache->last + 1) % cache->used;
        const wz_bind_entry *entry = &cache->entries[i];
        if (entry->kernel == kernel && same_ranges(entry->storage, storage, kernel->layout.count) &&
            memcmp(&cache->uniforms[i], uniforms, sizeof *uniforms) == 0)
            return entry->group;
    }
    return NULL;
}

static wz_range uniform_range(const wz_bind_cache *cache, const void *start, size_t length)
{
    return (wz_range){.memory = cache->memory,
                      .offset = (uint64_t)((const char *)start - (const char *)cache->uniforms),
                      .length = length};
}

static wz_bind_group *add(wz_gpu *gpu, const wz_kernel *kernel, const wz_range *storage,
                          const wz_uniforms *uniforms)
{
    wz_bind_cache *cache = &gpu->bind_cache;
    if (cache->used == WZ_BIND_GROUPS) {
        wz_gpu_submit(gpu); /* Recorded work must not see its parameters replaced. */
        wz_gpu_forget_bind_groups(gpu);
    }
    wz_bind_entry *entry = &cache->entries[cache->used];
    wz_uniforms *kept = &cache->uniforms[cache->used];
    unsigned count = kernel->layout.count;
    wz_range ranges[WZ_MAX_BINDINGS + 2] = {uniform_range(cache, kept->params, WZ_MAX_PARAMS)};
    memcpy(ranges + 1, storage, count * sizeof *storage);
    ranges[count + 1] = uniform_range(cache, kept->grid, sizeof kept->grid);

    entry->group = wz_backend_bind(gpu->backend, kernel->pipeline, ranges);
    if (!entry->group) {
        wz_gpu_fail(gpu, WEZK_ERR_MEMORY, "out of memory for a dispatch of %s", kernel->name);
        return NULL;
    }
    entry->kernel = kernel;
    memcpy(entry->storage, storage, count * sizeof *storage);
    *kept = *uniforms;
    cache->used++;
    return entry->group;
}

wz_bind_group *wz_gpu_bind_group(wz_gpu *gpu, const wz_kernel *kernel, const wz_range *storage,
                                 const wz_uniforms *uniforms)
{
    wz_bind_group *group = find(&gpu->bind_cache, kernel, storage, uniforms);
    return group ? group : add(gpu, kernel, storage, uniforms);
}

void wz_gpu_write_uniforms(wz_gpu *gpu)
{
    wz_bind_cache *cache = &gpu->bind_cache;
    const wz_uniforms *first = cache->uniforms + cache->written;
    size_t length = (cache->used - cache->written) * sizeof *first;
    if (length > 0 && !wz_backend_failure(gpu->backend))
        wz_backend_write(gpu->backend, uniform_range(cache, first, length), first);
    cache->written = cache->used;
}

/* The entry's place stays taken, since recorded work may still need its parameters. */
static void forget(wz_gpu *gpu, wz_bind_entry *entry)
{
    if (entry->group) wz_backend_unbind(gpu->backend, entry->group);
    *entry = (wz_bind_entry){0};
}

void wz_gpu_forget_kernel(wz_gpu *gpu, const wz_kernel *kernel)
{
    wz_bind_cache *cache = &gpu->bind_cache;
    for (unsigned i = 0; i < cache->used; i++)
        if (cache->entries[i].kernel == kernel) forget(gpu, &cache->entries[i]);
}

void wz_gpu_forget_memory(wz_gpu *gpu, const wz_memory *memory)
{
    wz_bind_cache *cache = &gpu->bind_cache;
    for (unsigned i = 0; i < cache->used; i++)
        for (unsigned j = 0; j < WZ_MAX_BINDINGS; j++)
            if (cache->entries[i].storage[j].memory == memory) forget(gpu, &cache->entries[i]);
}

void wz_gpu_forget_bind_groups(wz_gpu *gpu)
{
    wz_bind_cache *cache = &gpu->bind_cache;
    for (unsigned i = 0; i < cache->used; i++) forget(gpu, &cache->entries[i]);
    wz_wipe(cache->uniforms, cache->used * sizeof *cache->uniforms);
    cache->used = cache->written = 0;
}

void wz_gpu_wipe_uniforms(wz_gpu *gpu)
{
    wz_bind_cache *cache = &gpu->bind_cache;
    if (cache->memory)
        wz_gpu_wipe(gpu, &(wz_buffer){.memory = cache->memory, .length = sizeof cache->uniforms});
    wz_gpu_forget_bind_groups(gpu);
}
