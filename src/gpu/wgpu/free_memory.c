/* A card's free memory, from Vulkan or Metal itself. wgpu-native does not tell it, and when a card
 * is full its allocator moves on to host memory without a word, which kernels then read across the
 * bus.
 */
#include "base/bits.h"
#include "base/os/library.h"
#include "gpu/wgpu/vulkan.h"
#include "gpu/wgpu/wgpu_backend.h"

/* ---- Vulkan, through an instance of our own, since wgpu-native does not lend its one ---- */

enum { MAX_CARDS = 64 };

typedef int32_t create_instance(const wz_vk_instance_request *request, const void *allocator,
                                void **instance);
typedef void destroy_instance(void *instance, const void *allocator);
typedef int32_t list_cards(void *instance, uint32_t *count, void **cards);
typedef void get_properties(void *card, wz_vk_properties *properties);
typedef void get_memory(void *card, wz_vk_memory *memory);

/* wgpu-native has loaded the library, and keeps it for as long as the device. */
static wz_function vulkan(const char *name)
{
    wz_function function = wz_loaded_function("libvulkan.so.1", name);
    return function ? function : wz_loaded_function("vulkan-1.dll", name);
}

static void *open_instance(void)
{
    const wz_vk_application application = {.type = WZ_VK_APPLICATION,
                                           .api_version = WZ_VK_VERSION_1_1};
    const wz_vk_instance_request request = {.type = WZ_VK_INSTANCE_REQUEST,
                                            .application = &application};
    void *instance;
    /* A library that has this one has all the older ones. */
    if (!vulkan("vkGetPhysicalDeviceMemoryProperties2")) return NULL;
    int32_t result = ((create_instance *)vulkan("vkCreateInstance"))(&request, NULL, &instance);
    return result == 0 ? instance : NULL;
}

/* Both instances list the cards in one order, which tells apart those of one name. */
static void *find_card(const wz_card *wanted, void *instance)
{
    void *cards[MAX_CARDS];
    uint32_t count = MAX_CARDS;
    if (((list_cards *)vulkan("vkEnumeratePhysicalDevices"))(instance, &count, cards) < 0)
        return NULL;
    for (uint32_t i = 0, twins = 0; i < count; i++) {
        wz_vk_properties properties;
        ((get_properties *)vulkan("vkGetPhysicalDeviceProperties"))(cards[i], &properties);
        if (strcmp(properties.name, wanted->adapter.name) == 0 && twins++ == wanted->twins_before)
            return properties.api_version >= WZ_VK_VERSION_1_1 ? cards[i] : NULL;
    }
    return NULL;
}

/* A driver without VK_EXT_memory_budget leaves those figures at 0, and the heap's size must do. An
 * integrated GPU reads all its heaps equally fast, and a discrete one only its own largest. */
static uint64_t free_in_heaps(void *card, bool discrete)
{
    wz_vk_budget figures = {.type = WZ_VK_BUDGET};
    wz_vk_memory memory = {.type = WZ_VK_MEMORY, .next = &figures};
    ((get_memory *)vulkan("vkGetPhysicalDeviceMemoryProperties2"))(card, &memory);
    uint64_t in_all = 0, in_largest = 0, largest = 0;
    for (uint32_t i = 0; i < memory.all.heap_count; i++) {
        uint64_t size = memory.all.heaps[i].size;
        uint64_t budget = figures.budget[i] ? figures.budget[i] : size;
        uint64_t unused = budget - wz_min(figures.usage[i], budget);
        in_all += unused;
        if (memory.all.heaps[i].flags & WZ_VK_DEVICE_LOCAL && size > largest) {
            largest = size;
            in_largest = unused;
        }
    }
    return discrete ? in_largest : in_all;
}

static bool ask_vulkan(wz_card *card, uint64_t *bytes)
{
    if (!card->instance) {
        card->instance = open_instance();
        card->handle = card->instance ? find_card(card, card->instance) : NULL;
    }
    if (!card->handle) return false;
    *bytes = free_in_heaps(card->handle, card->adapter.kind == WEZK_ADAPTER_DISCRETE);
    return true;
}

void wz_wgpu_forget_card(wz_card *card)
{
    if (card->instance) ((destroy_instance *)vulkan("vkDestroyInstance"))(card->instance, NULL);
}

/* ---- Metal, through the C interface of Objective-C ---- */

static const char runtime[] = "/usr/lib/libobjc.A.dylib";

/* An object, a string or a count, each of which is passed as one word. */
typedef union {
    void *object;
    uintptr_t number;
} word;

/* Send a message that has no argument, or this one. */
static word ask(word receiver, const char *message, uintptr_t argument)
{
    void *selector =
        ((void *(*)(const char *))wz_loaded_function(runtime, "sel_registerName"))(message);
    wz_function send = wz_loaded_function(runtime, "objc_msgSend");
    return (word){.object = ((void *(*)(void *, void *, uintptr_t))send)(receiver.object, selector,
                                                                         argument)};
}

static bool ask_metal(const wz_card *card, uint64_t *bytes)
{
    wz_function copy_all =
        wz_loaded_function("/System/Library/Frameworks/Metal.framework/Metal", "MTLCopyAllDevices");
    if (!copy_all || !wz_loaded_function(runtime, "objc_msgSend")) return false;
    word devices = {.object = ((void *(*)(void))copy_all)()};
    uint64_t most = 0;
    for (uintptr_t i = 0, twins = 0; i < ask(devices, "count", 0).number; i++) {
        word device = ask(devices, "objectAtIndex:", i);
        const char *name = ask(ask(device, "name", 0), "UTF8String", 0).object;
        if (!name || strcmp(name, card->adapter.name) != 0 || twins++ != card->twins_before)
            continue;
        most = ask(device, "recommendedMaxWorkingSetSize", 0).number;
        *bytes = most - wz_min(ask(device, "currentAllocatedSize", 0).number, most);
    }
    ask(devices, "release", 0);
    return most > 0;
}

bool wz_backend_free_bytes(wz_backend *backend, uint64_t *bytes)
{
    wz_card *card = &backend->card;
    if (wz_wgpu_abandoned(backend)) return false;
    if (strcmp(card->adapter.backend, "Metal") == 0) return ask_metal(card, bytes);
    return strcmp(card->adapter.backend, "Vulkan") == 0 && ask_vulkan(card, bytes);
}
