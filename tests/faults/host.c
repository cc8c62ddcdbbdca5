/* When to strike, and the wrappers of memory, threads and the choice of engine. */
#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "faults/faults.h"

static _Atomic fault armed;
static atomic_bool goes_on, struck;
static _Atomic int64_t chances_left, blocks, bytes, threads;

/* Relaxed, since any order between threads could hide a race from ThreadSanitizer. */
static int64_t add(_Atomic int64_t *counter, int64_t amount)
{
    return atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

void fault_arm(fault kind, uint64_t turn, bool lasting)
{
    chances_left = (int64_t)turn;
    goes_on = lasting;
    struck = false;
    armed = kind;
}

void fault_disarm(void)
{
    armed = FAULT_NONE;
}

bool fault_struck(void)
{
    return struck;
}

uint64_t fault_chances_left(void)
{
    return (uint64_t)chances_left;
}

bool fault_strikes(fault kind)
{
    if (atomic_load_explicit(&armed, memory_order_relaxed) != kind) return false;
    int64_t left = add(&chances_left, -1);
    if (left > 0 || (left < 0 && !goes_on)) return false;
    struck = true;
    return true;
}

int64_t faults_entries(const char *path)
{
    int64_t count = 0;
    DIR *folder = opendir(path);
    if (!folder) abort();
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

/* Drivers open their devices and their caches of shaders whenever they like, so only the files of
 * the tests' own data are counted. */
static int64_t open_files(void)
{
    enum { MOST_DESCRIPTORS = 256 };
    int64_t count = 0;
    for (int descriptor = 0; descriptor < MOST_DESCRIPTORS; descriptor++) {
        char link[32], target[WZ_PATH_SIZE] = "";
        snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
        if (readlink(link, target, sizeof target - 1) > 0)
            count += strstr(target, "/tests/data/") != NULL;
    }
    return count;
}

census faults_census(void)
{
    census count = {blocks, bytes, threads, open_files()};
    faults_gpu_census(&count);
    return count;
}

void assert_same_census(census before, census after)
{
    assert_int_equal(after.blocks, before.blocks);
    assert_int_equal(after.bytes, before.bytes);
    assert_int_equal(after.threads, before.threads);
    assert_int_equal(after.files, before.files);
    assert_int_equal(after.gpu_bytes, before.gpu_bytes);
    assert_int_equal(after.gpu_objects, before.gpu_objects);
}

/* ---- Memory ---- */

static void *tally(void *block, int64_t sign)
{
    if (!block) return NULL;
    add(&blocks, sign);
    add(&bytes, sign * (int64_t)malloc_usable_size(block));
    return block;
}

static bool memory_runs_out(void)
{
    if (!fault_strikes(FAULT_MEMORY)) return false;
    errno = ENOMEM;
    return true;
}

WRAP(void *, wz_alloc, uint64_t count, size_t size)
{
    return memory_runs_out() ? NULL : tally(real_wz_alloc(count, size), 1);
}

WRAP(void *, wz_resize, void *block, uint64_t count, size_t size)
{
    if (memory_runs_out()) return NULL;
    void *resized = real_wz_resize(tally(block, -1), count, size);
    tally(resized ? resized : block, 1);
    return resized;
}

WRAP(void, wz_free, void *block)
{
    real_wz_free(tally(block, -1));
}

WRAP(void, wz_free_secret, void *block, uint64_t count, size_t size)
{
    real_wz_free_secret(tally(block, -1), count, size);
}

static void *alloc_for_json(size_t size)
{
    return wrap_wz_alloc(size, 1);
}

void faults_include_json(void)
{
    json_set_alloc_funcs(alloc_for_json, wrap_wz_free);
}

/* ---- Threads ---- */

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes,
     void *(*start)(void *), void *argument)
{
    if (fault_strikes(FAULT_THREAD)) return EAGAIN;
    int error = real_pthread_create(thread, attributes, start, argument);
    add(&threads, error == 0);
    return error;
}

WRAP(int, pthread_join, pthread_t thread, void **result)
{
    add(&threads, -1);
    return real_pthread_join(thread, result);
}

/* ---- Sources ---- */

static bool read_or_fail(void *file, void *out, uint64_t offset, size_t length)
{
    return fseeko(file, (off_t)offset, SEEK_SET) == 0 && fread(out, 1, length, file) == length &&
           !fault_strikes(FAULT_READ);
}

wezk_source fault_source(FILE *file)
{
    assert_int_equal(fseeko(file, 0, SEEK_END), 0);
    return wezk_source_callback(read_or_fail, file, (uint64_t)ftello(file));
}

/* ---- `auto` takes the GPU for every job, however small, and even a software one ---- */

WRAP(wezk_status, wz_choose_engine, wezk_context *ctx, wz_gpu **gpu, wz_estimate estimate)
{
    estimate.cpu_seconds = 1e9;
    return real_wz_choose_engine(ctx, gpu, estimate);
}

WRAP(wezk_status, wz_gpu_open, wz_gpu **gpu, const wz_gpu_options *options)
{
    wz_gpu_options any = *options;
    any.hardware_only = false;
    return real_wz_gpu_open(gpu, &any);
}
