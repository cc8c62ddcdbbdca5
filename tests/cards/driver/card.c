#include "card.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/bits.h"
#include "gpu/wgpu/vulkan.h"

#define EXPORTED __attribute__((visibility("default")))

enum {
    OUT_OF_DEVICE_MEMORY = -2,
    DEVICE_LOST = -4,
    DISCRETE = 2,
    MAPPABLE = 2 | 4 | 8, /* visible, coherent and cached */
    STORAGE_USAGE = 0x20
};
enum { OWN, HOST }; /* its heaps, and the one type of memory in each */

static const uint64_t HEAP_BYTES = (uint64_t)16 << 30;

typedef void (*function)(void);
typedef function lookup(void *owner, const char *name);

/* The starts of VkPhysicalDeviceProperties2, VkBufferCreateInfo and VkMemoryRequirements, and the
 * whole of VkMemoryAllocateInfo. */
typedef struct {
    uint32_t type;
    void *next;
    wz_vk_properties properties;
} more_properties;

typedef struct {
    uint32_t type;
    const void *next;
    uint32_t flags;
    uint64_t size;
    uint32_t usage;
} buffer_request;

typedef struct {
    uint64_t size, alignment;
    uint32_t types;
} requirements;

typedef struct {
    uint32_t type;
    const void *next;
    uint64_t size;
    uint32_t memory_type;
} memory_request;

/* NOLINTNEXTLINE(misc-use-internal-linkage): programs look it up. */
EXPORTED card_state test_card;
static void *lavapipe;

static uint64_t setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 0;
}

__attribute__((constructor)) static void start(void)
{
    test_card = (card_state){.heap = setting("CARD_HEAP"),
                             .reported = setting("CARD_REPORTED"),
                             .storage = setting("CARD_STORAGE"),
                             .wait_ms = setting("CARD_WAIT_MS"),
                             .fatal_submission = setting("CARD_DIES_AT"),
                             .dies_in_wait = setting("CARD_DIES_IN_WAIT"),
                             .idle_from = setting("CARD_IDLE_FROM"),
                             .is_software = setting("CARD_IS_SOFTWARE")};
    lavapipe = dlopen(LAVAPIPE, RTLD_NOW);
    if (!lavapipe) abort();
}

/* Begin the definition of our `name`, which may call lavapipe's as real_name. */
#define HOOK(result, name, ...)                                                                    \
    static result (*real_##name)(__VA_ARGS__);                                                     \
    static result our_##name(__VA_ARGS__)

/* ---- What it is ---- */

static void disguise(wz_vk_properties *properties)
{
    if (!test_card.is_software) properties->kind = DISCRETE;
    snprintf(properties->name, sizeof properties->name, "Test card");
}

HOOK(void, vkGetPhysicalDeviceProperties, void *card, wz_vk_properties *out)
{
    real_vkGetPhysicalDeviceProperties(card, out);
    disguise(out);
}

HOOK(void, vkGetPhysicalDeviceProperties2, void *card, more_properties *out)
{
    real_vkGetPhysicalDeviceProperties2(card, out);
    disguise(&out->properties);
}

HOOK(int32_t, vkCreateInstance, const void *request, const void *allocator, void **instance)
{
    test_card.instances++;
    return real_vkCreateInstance(request, allocator, instance);
}

HOOK(int32_t, vkCreateDevice, void *card, const void *request, const void *allocator, void **device)
{
    test_card.devices++;
    return real_vkCreateDevice(card, request, allocator, device);
}

/* ---- Its memory ---- */

/* Objects that count against a limit. */
typedef struct {
    _Atomic uint64_t total;
    struct {
        uint64_t handle, size;
    } entries[4096];
} ledger;

static ledger own_memory, storage_buffers;
static pthread_mutex_t ledger_lock = PTHREAD_MUTEX_INITIALIZER;

/* A handle of 0 marks a free entry, so replacing that adds one, and replacing by it removes one. */
static void replace_entry(ledger *l, uint64_t old, uint64_t handle, uint64_t size)
{
    pthread_mutex_lock(&ledger_lock);
    for (size_t i = 0; i < WZ_COUNT(l->entries); i++) {
        if (l->entries[i].handle != old) continue;
        l->total += size - l->entries[i].size;
        l->entries[i].handle = handle;
        l->entries[i].size = size;
        break;
    }
    pthread_mutex_unlock(&ledger_lock);
}

static bool refuses(const ledger *l, uint64_t size, uint64_t limit)
{
    bool refused = limit && l->total + size > limit;
    test_card.refusals += refused;
    return refused;
}

HOOK(void, vkGetPhysicalDeviceMemoryProperties, void *card, wz_vk_heaps *out)
{
    (void)card;
    *out = (wz_vk_heaps){
        .type_count = 2,
        .types = {{.flags = WZ_VK_DEVICE_LOCAL, .heap = OWN}, {.flags = MAPPABLE, .heap = HOST}},
        .heap_count = 2,
        .heaps = {{.size = HEAP_BYTES, .flags = WZ_VK_DEVICE_LOCAL}, {.size = 2 * HEAP_BYTES}}};
}

HOOK(void, vkGetPhysicalDeviceMemoryProperties2, void *card, wz_vk_memory *out)
{
    our_vkGetPhysicalDeviceMemoryProperties(card, &out->all);
    wz_vk_budget *figures = out->next;
    if (!figures || figures->type != WZ_VK_BUDGET) return;
    figures->usage[OWN] = own_memory.total;
    figures->budget[OWN] =
        test_card.reported ? figures->usage[OWN] + test_card.reported : test_card.heap;
}

HOOK(int32_t, vkCreateBuffer, void *device, const buffer_request *request, const void *allocator,
     uint64_t *buffer)
{
    bool counts = request->usage & STORAGE_USAGE;
    if (counts && refuses(&storage_buffers, request->size, test_card.storage))
        return OUT_OF_DEVICE_MEMORY;
    int32_t result = real_vkCreateBuffer(device, request, allocator, buffer);
    if (counts && result == 0) replace_entry(&storage_buffers, 0, *buffer, request->size);
    return result;
}

HOOK(void, vkDestroyBuffer, void *device, uint64_t buffer, const void *allocator)
{
    replace_entry(&storage_buffers, buffer, 0, 0);
    real_vkDestroyBuffer(device, buffer, allocator);
}

HOOK(void, vkGetBufferMemoryRequirements, void *device, uint64_t buffer, requirements *out)
{
    real_vkGetBufferMemoryRequirements(device, buffer, out);
    out->types = 1 << OWN | 1 << HOST;
}

HOOK(int32_t, vkAllocateMemory, void *device, const memory_request *request, const void *allocator,
     uint64_t *memory)
{
    bool counts = request->memory_type == OWN;
    if (counts && refuses(&own_memory, request->size, test_card.heap)) return OUT_OF_DEVICE_MEMORY;
    memory_request of_lavapipe = *request;
    of_lavapipe.memory_type = 0;
    int32_t result = real_vkAllocateMemory(device, &of_lavapipe, allocator, memory);
    if (counts && result == 0) replace_entry(&own_memory, 0, *memory, request->size);
    return result;
}

HOOK(void, vkFreeMemory, void *device, uint64_t memory, const void *allocator)
{
    replace_entry(&own_memory, memory, 0, 0);
    real_vkFreeMemory(device, memory, allocator);
}

/* ---- Its delays, its errors and its death ---- */

HOOK(void, vkCmdDispatch, void *commands, uint32_t x, uint32_t y, uint32_t z)
{
    if (!test_card.idle_from || test_card.submissions < test_card.idle_from)
        real_vkCmdDispatch(commands, x, y, z);
}

static bool is_dead(void)
{
    return test_card.fatal_submission && test_card.submissions >= test_card.fatal_submission;
}

/* A dead card does no more work, whatever it answers. */
HOOK(int32_t, vkQueueSubmit, void *queue, uint32_t count, const void *submissions, uint64_t fence)
{
    test_card.submissions++;
    if (is_dead()) return test_card.dies_in_wait ? 0 : DEVICE_LOST;
    if (test_card.wait_ms)
        nanosleep(&(struct timespec){.tv_nsec = (long)test_card.wait_ms * 1000000}, NULL);
    return real_vkQueueSubmit(queue, count, submissions, fence);
}

HOOK(int32_t, vkWaitSemaphores, void *device, const void *request, uint64_t timeout)
{
    return is_dead() ? DEVICE_LOST : real_vkWaitSemaphores(device, request, timeout);
}

/* ---- How the loader finds all this ---- */

static function hooked(const char *name, function real);

HOOK(function, vkGetDeviceProcAddr, void *device, const char *name)
{
    return hooked(name, real_vkGetDeviceProcAddr(device, name));
}

#define ROW(call) {.name = #call, .ours = (function)our_##call, .real = &real_##call}

static function hooked(const char *name, function real)
{
    static const struct {
        const char *name;
        function ours;
        void *real;
    } hooks[] = {
        ROW(vkGetPhysicalDeviceProperties),
        ROW(vkGetPhysicalDeviceProperties2),
        ROW(vkCreateInstance),
        ROW(vkCreateDevice),
        ROW(vkGetPhysicalDeviceMemoryProperties),
        ROW(vkGetPhysicalDeviceMemoryProperties2),
        ROW(vkCreateBuffer),
        ROW(vkDestroyBuffer),
        ROW(vkGetBufferMemoryRequirements),
        ROW(vkAllocateMemory),
        ROW(vkFreeMemory),
        ROW(vkCmdDispatch),
        ROW(vkQueueSubmit),
        ROW(vkWaitSemaphores),
        ROW(vkGetDeviceProcAddr),
    };
    for (size_t i = 0; real && i < WZ_COUNT(hooks); i++) {
        size_t length = strlen(hooks[i].name);
        if (strncmp(name, hooks[i].name, length) != 0) continue;
        if (name[length] && strcmp(name + length, "KHR") != 0) continue;
        memcpy(hooks[i].real, (const void *)&real, sizeof real);
        return hooks[i].ours;
    }
    return real;
}

static function of_lavapipe(const char *name)
{
    union {
        void *address;
        function code;
    } found = {.address = dlsym(lavapipe, name)};
    return found.code;
}

/* NOLINTBEGIN(misc-use-internal-linkage): the loader looks them up. */
EXPORTED lookup vk_icdGetInstanceProcAddr;
EXPORTED int32_t vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version);

function vk_icdGetInstanceProcAddr(void *instance, const char *name)
{
    return hooked(name, ((lookup *)of_lavapipe(__func__))(instance, name));
}

int32_t vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version)
{
    return ((int32_t (*)(uint32_t *))of_lavapipe(__func__))(version);
}
/* NOLINTEND(misc-use-internal-linkage) */
