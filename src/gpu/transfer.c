/* The staging rings. Buffers that are kept and filled by several threads move data about ten times
 * faster than the queue's own writes, and let the host prepare one piece while the GPU takes
 * another. */
#include "base/bits.h"
#include "base/memory.h"
#include "base/os/system.h"
#include "gpu/device.h"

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
    wz_backend_free(slot->memory);
    *slot = (wz_staging){0};
}

void wz_gpu_drop_staging(wz_gpu *gpu)
{
    for (size_t i = 0; i < WZ_UPLOAD_SLOTS; i++) drop_slot(gpu, &gpu->uploads[i]);
    for (size_t i = 0; i < WZ_DOWNLOAD_SLOTS; i++) drop_slot(gpu, &gpu->downloads[i]);
}

/* A slot takes milliseconds to make, so short jobs should all use the same few. But after a job
 * that downloaded nothing the uploads are not rewound: the GPU may still be reading those slots,
 * and the next job would have to wait for it. */
void wz_gpu_rewind_staging(wz_gpu *gpu)
{
    if (gpu->requested % WZ_DOWNLOAD_SLOTS != 0) gpu->next_upload = 0;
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

typedef struct {
    const wz_source *source;
    uint64_t offset;
    char *mapped;
} fill_job;

static wezk_status fill_range(void *user, wz_error *error, size_t begin, size_t end)
{
    const fill_job *job = user;
    return wz_source_read(job->source, error, job->mapped + begin, job->offset + begin,
                          end - begin);
}

static wz_staging *next_upload_slot(wz_gpu *gpu)
{
    if (gpu->next_upload >=
        wz_min(2 + (uint64_t)(gpu->upload_waiting / SLOT_SECONDS), WZ_UPLOAD_SLOTS))
        gpu->next_upload = 0;
    return &gpu->uploads[gpu->next_upload++];
}

static void upload_piece(wz_gpu *gpu, wz_range to, fill_job job, size_t length, size_t grain)
{
    size_t padded = wz_round_up(length, 4);
    wz_staging *slot = next_upload_slot(gpu);
    bool is_new = slot->capacity < padded;
    if (!reserve(gpu, slot, WZ_MEMORY_UPLOAD, padded)) return;
    double start = wz_now();
    job.mapped = wz_backend_mapped(gpu->backend, slot->memory);
    if (!is_new) gpu->upload_waiting += wz_now() - start;
    if (!job.mapped) return;

    wz_error error;
    wezk_status status = wz_parallel_try(job.source->concurrent ? gpu->options.pool : NULL, &error,
                                         length, grain, fill_range, &job);
    if (status != WEZK_OK) {
        wz_gpu_fail(gpu, status, "%s", error.message);
        return;
    }
    memset(job.mapped + length, 0, padded - length);
    wz_backend_unmap(slot->memory);
    to.offset += job.offset;
    wz_backend_copy(gpu->backend, to, (wz_range){.memory = slot->memory, .length = padded});
    wz_gpu_submit(gpu);
    wz_backend_map(gpu->backend, slot->memory);
}

void wz_gpu_upload(wz_gpu *gpu, wz_span to, const wz_source *from, size_t unit)
{
    wz_range range;
    if (!wz_gpu_range(gpu, &range, wz_span_part(to, 0, wz_round_up(from->length, 4)))) return;
    wz_gpu_submit(gpu); /* The device works while we fill. */
    size_t grain = wz_max(GRAIN / unit, 1) * unit;
    size_t piece = wz_max(UPLOAD_PIECE / grain, 1) * grain;
    for (uint64_t done = 0; done < from->length && !wz_gpu_failed(gpu); done += piece)
        upload_piece(gpu, range, (fill_job){.source = from, .offset = done},
                     wz_min(piece, from->length - done), grain);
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
        gpu->arrivals++;
    }
}

uint64_t wz_gpu_arrivals(const wz_gpu *gpu)
{
    return gpu->arrivals;
}

uint64_t wz_gpu_download_range(wz_gpu *gpu, void *out, size_t length, wz_range from)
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
        gpu->requested++;
    }
    return gpu->requested;
}

uint64_t wz_gpu_download(wz_gpu *gpu, void *out, size_t length, wz_span from)
{
    wz_range range;
    if (!wz_gpu_range(gpu, &range, wz_span_part(from, 0, wz_round_up(length, 4))))
        return gpu->requested;
    return wz_gpu_download_range(gpu, out, length, range);
}
