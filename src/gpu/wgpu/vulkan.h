/* The little of Vulkan's binary interface that asking about memory takes, so that building needs no
 * Vulkan headers. Each struct is laid out as the one that its comment names. */
#ifndef WZ_GPU_WGPU_VULKAN_H
#define WZ_GPU_WGPU_VULKAN_H

#include <stdint.h>

enum {
    WZ_VK_VERSION_1_1 = 1 << 22 | 1 << 12,
    WZ_VK_APPLICATION = 0,
    WZ_VK_INSTANCE_REQUEST = 1,
    WZ_VK_MEMORY = 1000059006,
    WZ_VK_BUDGET = 1000237000,
    WZ_VK_DEVICE_LOCAL = 1, /* a flag of heaps and of types */
    WZ_VK_MAX_TYPES = 32,
    WZ_VK_MAX_HEAPS = 16
};

/* VkApplicationInfo */
typedef struct {
    uint32_t type;
    const void *next;
    const char *name;
    uint32_t version;
    const char *engine;
    uint32_t engine_version, api_version;
} wz_vk_application;

/* VkInstanceCreateInfo */
typedef struct {
    uint32_t type;
    const void *next;
    uint32_t flags;
    const wz_vk_application *application;
    uint32_t layer_count;
    const char *const *layers;
    uint32_t extension_count;
    const char *const *extensions;
} wz_vk_instance_request;

/* VkPhysicalDeviceProperties */
typedef struct {
    uint32_t api_version, driver_version, vendor, device, kind;
    char name[256];
    uint8_t cache_uuid[16];
    uint64_t limits_and_sparse_properties[66];
} wz_vk_properties;

/* VkPhysicalDeviceMemoryProperties */
typedef struct {
    uint32_t type_count;
    struct {
        uint32_t flags, heap;
    } types[WZ_VK_MAX_TYPES];
    uint32_t heap_count;
    struct {
        uint64_t size;
        uint32_t flags;
    } heaps[WZ_VK_MAX_HEAPS];
} wz_vk_heaps;

/* VkPhysicalDeviceMemoryBudgetPropertiesEXT */
typedef struct {
    uint32_t type;
    void *next;
    uint64_t budget[WZ_VK_MAX_HEAPS], usage[WZ_VK_MAX_HEAPS];
} wz_vk_budget;

/* VkPhysicalDeviceMemoryProperties2 */
typedef struct {
    uint32_t type;
    void *next;
    wz_vk_heaps all;
} wz_vk_memory;

#endif
