/* Faults on demand, and a count of all that the library holds. The linker puts the wrappers of
 * host.c and webgpu.c between the library and what it calls, so the product has no hooks. */
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include <stdio.h>

#include "support/support.h"

typedef enum {
    FAULT_NONE,
    FAULT_MEMORY, /* a host allocation, Jansson's included */
    FAULT_THREAD, /* a thread does not start */
    FAULT_READ,   /* of a source from fault_source */
    /* WebGPU itself refuses these four, because the wrapper has spoilt the request. */
    FAULT_BUFFER,
    FAULT_PIPELINE,
    FAULT_SUBMISSION,
    FAULT_MAP,
    FAULT_RESULT,  /* a download arrives with its first bytes changed */
    FAULT_LOSS,    /* the device is reported lost, but can serve the next context */
    FAULT_DESTROY, /* the device is destroyed, which WebGPU reports only when it is next used */
} fault;

/* Let `turn` chances of this kind pass, and strike at the next; if `lasting`, at all after it. */
void fault_arm(fault kind, uint64_t turn, bool lasting);
void fault_disarm(void);

/* Whether the fault that was armed last has struck. */
bool fault_struck(void);

/* How many more chances will pass, while it has not struck. */
uint64_t fault_chances_left(void);

/* Count a chance, and say whether to strike. */
bool fault_strikes(fault kind);

wezk_source fault_source(FILE *file);

/* Bring Jansson's allocations under all this. */
void faults_include_json(void);

/* From now on contexts get one device, with the pipelines that it has built, which takes them
 * milliseconds and not seconds. They must come one at a time, and use one tier. */
void faults_share_device(void);

/* The next context gets a new one. */
void faults_drop_device(void);

typedef struct {
    int64_t blocks, bytes, threads, files;
    int64_t gpu_bytes, gpu_objects; /* the second only once the device is shared */
} census;

census faults_census(void);
void faults_gpu_census(census *count);
void assert_same_census(census before, census after);

/* The number of names in a folder. */
int64_t faults_entries(const char *path);

/* Defines what the library gets when it calls `name`, and declares real_name. */
/* NOLINTBEGIN(misc-use-internal-linkage): the linker needs the wrapper. */
#define WRAP(type, name, ...)                                                                      \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                        \
    type wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                        \
    type wrap_##name(__VA_ARGS__)
/* NOLINTEND(misc-use-internal-linkage) */

#endif
