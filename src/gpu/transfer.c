/* The staging rings. Buffers that are kept and filled by several threads move data about ten times
 * faster than the queue's own writes, and let the host prepare one piece while the GPU takes
 * another. */
#include <stdatomic.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/system.h"
#include "gpu/device.h"
#include "wgsl.h"

enum {
    UPLOAD_PIECE = 4 << 20, /* the most in one slot */
    DOWNLOAD_PIECE = 8 << 20,
    LEAST_SLOT = 64 << 10, /* so that slots seldom have to grow */
    GRAIN = 256 << 10      /* what one thread copies at a time */
};

/* Making a full upload slot, touching its pages and freeing it. Two slots keep an idle GPU's bus
 * busy, so a process that only loads a key and proves once should not pay for more. */
static const double SLOT_SECONDS = 0.0025;

static void wipe_range(void *mapped, size_t begin, size_t end)
{
    wz_wipe((char *)mapped + begin, end - begin);
}

static void drop_slot(wz_gpu *gpu, wz_staging *slot)
{
    void *mapped = slot->memory ? wz_backend_mapped(gpu->backend, slot->memory) : NULL;
    if (mapped) wz_parallel_ranges(gpu->options.pool, slot->capacity, GRAIN, wipe_range, mapped);
    if (slot->memory) wz_gpu_forget_memory(gpu, slot->memory);
    wz_backend_free(slot->memory);
    *slot = (wz_staging){0};
}

void wz_gpu_drop_staging(wz_gpu *gpu)
{
    wz_gpu_wipe_uniforms(gpu);
    for (size_t i = 0; i < WZ_UPLOAD_SLOTS; i++) drop_slot(gpu, &gpu->uploads[i]);
    for (size_t i = 0; i < WZ_DOWNLOAD_SLOTS; i++) drop_slot(gpu, &gpu->downloads[i]);
}

/* A slot takes milliseconds to make, so short jobs should all use the same few. But after a job
 * that downloaded nothing the uploads are not rewound: the GPU may still be reading those slots,
 * and the next job would have to wait for it. */
void wz_gpu_rewind_staging(wz_gpu *gpu)
{
    if (gpu->requested % WZ_DOWNLOAD_SLOTS != 0) gpu->next_upload = 0;
    if (gpu->upload_was_split) gpu->upload_waiting += SLOT_SECONDS / 2;
    gpu->upload_was_split = false;
    gpu->prefetch.count = 0;
    gpu->delivered = gpu->requested = wz_round_up(gpu->requested, WZ_DOWNLOAD_SLOTS);
}

static bool reserve(wz_gpu *gpu, wz_staging *slot, wz_memory_kind kind, size_t length)
{
    if (slot->capacity >= length) return true;
    drop_slot(gpu, slot);
    size_t capacity = wz_max(wz_pow2(wz_log2_ceil(length)), LEAST_SLOT);
    slot->memory = wz_gpu_memory(gpu, kind, capacity, "staging");
    slot->capacity = slot->memory ? capacity : 0;
    return slot->memory;
}

static unsigned upload_slots(const wz_gpu *gpu)
{
    return (unsigned)wz_min(2 + (uint64_t)(gpu->upload_waiting / SLOT_SECONDS), WZ_UPLOAD_SLOTS);
}

/* The bytes that one thread fills, and that one slot takes, in whole units. */
static size_t grain_of(size_t unit)
{
    return wz_max(GRAIN / unit, 1) * unit;
}

static size_t piece_of(size_t unit)
{
    return wz_max(UPLOAD_PIECE / grain_of(unit), 1) * grain_of(unit);
}

/* Pieces that are filled by one job of the pool, so that its threads never stop between them. */
typedef struct {
    wz_gpu *gpu;
    wz_source source;
    size_t piece;
    unsigned count, sent;
    wz_staging *slots[WZ_UPLOAD_SLOTS];
    char *mapped[WZ_UPLOAD_SLOTS];
    atomic_size_t filled[WZ_UPLOAD_SLOTS]; /* bytes */
    wz_range to;      /* where the next piece goes, or no memory if none is to be sent yet */
    wz_thread sender; /* the only one that may use the device */
} batch;

static size_t piece_length(const batch *b, unsigned i)
{
    return wz_min(b->piece, b->source.length - i * b->piece);
}

static bool take_slot(batch *b)
{
    wz_gpu *gpu = b->gpu;
    size_t length = piece_length(b, b->count), padded = wz_round_up(length, 4);
    if (gpu->next_upload >= upload_slots(gpu)) gpu->next_upload = 0;
    wz_staging *slot = b->slots[b->count] = &gpu->uploads[gpu->next_upload++];
    bool is_new = slot->capacity < padded;
    if (!reserve(gpu, slot, WZ_MEMORY_UPLOAD, padded)) return false;
    double start = wz_now();
    char *mapped = b->mapped[b->count++] = wz_backend_mapped(gpu->backend, slot->memory);
    if (!is_new) gpu->upload_waiting += wz_now() - start;
    if (mapped) memset(mapped + length, 0, padded - length);
    slot->length = padded;
    return mapped;
}

static void send_full_pieces(batch *b)
{
    wz_backend *backend = b->gpu->backend;
    unsigned first = b->sent;
    for (; b->sent < b->count && b->filled[b->sent] == piece_length(b, b->sent); b->sent++) {
        const wz_staging *slot = b->slots[b->sent];
        wz_backend_unmap(slot->memory);
        wz_backend_copy(backend, b->to, (wz_range){.memory = slot->memory, .length = slot->length});
        b->to.offset += slot->length;
    }
    if (b->sent > first) wz_gpu_submit(b->gpu);
    for (; first < b->sent; first++) wz_backend_map(backend, b->slots[first]->memory);
}

static wezk_status fill_range(void *user, wz_error *error, size_t begin, size_t end)
{
    batch *b = user;
    size_t i = begin / b->piece;
    wezk_status status =
        wz_source_read(&b->source, error, b->mapped[i] + begin % b->piece, begin, end - begin);
    if (status == WEZK_OK) b->filled[i] += end - begin;
    if (b->to.memory && wz_is_this_thread(b->sender)) send_full_pieces(b);
    return status;
}

/* Fill the ring's next slots with all of the batch's source. False on failure. */
static bool fill(batch *b, size_t unit)
{
    b->piece = piece_of(unit);
    b->sender = wz_this_thread();
    while (b->count * b->piece < b->source.length)
        if (!take_slot(b)) return false;
    wz_error error;
    wezk_status status = wz_parallel_try(b->source.concurrent ? b->gpu->options.pool : NULL, &error,
                                         b->source.length, grain_of(unit), fill_range, b);
    if (status != WEZK_OK) wz_gpu_fail(b->gpu, status, "%s", error.message);
    return status == WEZK_OK;
}

/* Half of the ring is filled while the device empties the other. */
void wz_gpu_upload(wz_gpu *gpu, wz_span to, const wz_source *from, size_t unit)
{
    wz_gpu_fetch_pieces(gpu);
    wz_range range;
    if (!wz_gpu_range(gpu, &range, wz_span_part(to, 0, wz_round_up(from->length, 4)))) return;
    wz_gpu_submit(gpu); /* The device works while we fill. */
    for (uint64_t done = 0; done < from->length && !wz_gpu_failed(gpu);) {
        uint64_t length = wz_min(upload_slots(gpu) / 2 * piece_of(unit), from->length - done);
        batch b = {.gpu = gpu, .source = wz_source_part(from, done, length), .to = range};
        if (fill(&b, unit)) send_full_pieces(&b);
        gpu->upload_was_split |= done > 0;
        range = b.to;
        done += length;
    }
}

const wz_shader wz_fetch_shader = {.name = "fetch", .source = wz_wgsl_gpu_fetch};

bool wz_gpu_can_prefetch(const wz_gpu *gpu)
{
    return gpu->facts.binds_uploads;
}

uint64_t wz_gpu_prefetch(wz_gpu *gpu, wz_span to, const wz_source *from, size_t unit)
{
    wz_prefetch *p = &gpu->prefetch;
    uint64_t piece = piece_of(unit), slots = wz_min(upload_slots(gpu), WZ_COUNT(p->slots));
    uint64_t length = wz_min(from->length, slots * piece);
    wz_gpu_fetch_pieces(gpu);
    if (!wz_gpu_can_prefetch(gpu) || !wz_gpu_range(gpu, &p->to, wz_span_part(to, 0, length)))
        return 0;
    wz_gpu_submit(gpu); /* Nothing that was queued before may hold up the copying. */
    p->kernel = wz_gpu_kernel(gpu, &wz_fetch_shader, NULL);
    if (!p->kernel || !wz_gpu_kernel_ready(gpu, p->kernel)) return 0;
    batch b = {.gpu = gpu, .source = wz_source_part(from, 0, length)};
    if (!fill(&b, unit)) return 0;
    p->piece_bytes = piece;
    for (; p->count < b.count; p->count++) {
        p->slots[p->count] = b.slots[p->count];
        wz_backend_unmap(b.slots[p->count]->memory);
    }
    return length;
}

/* Two dispatches in one pass have no barrier between them if they use different buffers. */
void wz_gpu_fetch_pieces(wz_gpu *gpu)
{
    enum { ITEM = 16, GROUPS_PER_PIECE = 4 };
    wz_prefetch p = gpu->prefetch;
    gpu->prefetch.count = 0;
    if (p.count == 0) return;
    wz_range storage[WZ_MAX_BINDINGS] = {p.to};
    for (unsigned i = 0; i < WZ_COUNT(p.slots); i++) {
        const wz_staging *slot = p.slots[i % p.count]; /* Every binding needs something. */
        storage[1 + i] = (wz_range){.memory = slot->memory, .length = slot->length};
    }
    const uint32_t params[] = {(uint32_t)(p.to.length / ITEM), (uint32_t)(p.piece_bytes / ITEM),
                               GROUPS_PER_PIECE};
    wz_uniforms uniforms = {0};
    memcpy(uniforms.params, params, sizeof params);
    wz_gpu_record(gpu, p.kernel, storage, &uniforms, p.count * params[2]);
    wz_gpu_submit(gpu);
    for (unsigned i = 0; i < p.count; i++) wz_backend_map(gpu->backend, p.slots[i]->memory);
}

void wz_gpu_write(wz_gpu *gpu, wz_span to, const void *data, size_t length)
{
    wz_source source = wz_source_memory(data, length);
    wz_gpu_upload(gpu, to, &source, 4);
}

typedef struct {
    char *out;
    const char *mapped;
} drain_job;

static void drain_range(void *user, size_t begin, size_t end)
{
    const drain_job *job = user;
    memcpy(job->out + begin, job->mapped + begin, end - begin);
}

void wz_gpu_deliver(wz_gpu *gpu, uint64_t ticket)
{
    for (; gpu->delivered < ticket && !wz_gpu_failed(gpu); gpu->delivered++) {
        wz_staging *slot = &gpu->downloads[gpu->delivered % WZ_DOWNLOAD_SLOTS];
        drain_job job = {.out = slot->out, .mapped = wz_backend_mapped(gpu->backend, slot->memory)};
        if (!job.mapped) continue;
        wz_parallel_ranges(gpu->options.pool, slot->length, GRAIN, drain_range, &job);
        if (slot->is_result) gpu->arrivals += slot->length;
    }
}

uint64_t wz_gpu_arrivals(const wz_gpu *gpu)
{
    return gpu->arrivals;
}

uint64_t wz_gpu_download_range(wz_gpu *gpu, void *out, size_t length, wz_range from, bool is_result)
{
    for (size_t done = 0; done < length; done += DOWNLOAD_PIECE) {
        size_t part = wz_min(DOWNLOAD_PIECE, length - done), padded = wz_round_up(part, 4);
        if (gpu->requested - gpu->delivered == WZ_DOWNLOAD_SLOTS)
            wz_gpu_deliver(gpu, gpu->delivered + 1);
        wz_staging *slot = &gpu->downloads[gpu->requested % WZ_DOWNLOAD_SLOTS];
        if (wz_gpu_failed(gpu) || !reserve(gpu, slot, WZ_MEMORY_DOWNLOAD, padded)) break;

        wz_backend_unmap(slot->memory);
        wz_backend_copy(
            gpu->backend, (wz_range){.memory = slot->memory, .length = padded},
            (wz_range){.memory = from.memory, .offset = from.offset + done, .length = padded});
        wz_gpu_submit(gpu);
        wz_backend_map(gpu->backend, slot->memory);
        slot->out = (char *)out + done;
        slot->length = part;
        slot->is_result = is_result;
        gpu->requested++;
    }
    return gpu->requested;
}

uint64_t wz_gpu_download(wz_gpu *gpu, void *out, size_t length, wz_span from)
{
    wz_range range;
    if (!wz_gpu_range(gpu, &range, wz_span_part(from, 0, wz_round_up(length, 4))))
        return gpu->requested;
    return wz_gpu_download_range(gpu, out, length, range, true);
}
