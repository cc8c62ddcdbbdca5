/* How a kernel's text is put together. None of this needs a device.
 *
 * A kernel is a .wgsl file whose entry point is `main`. Binding 0 of group 0 is its uniform
 * parameters, and bindings 1 and up are storage buffers, each declared on one line in the form
 *     @group(0) @binding(1) var<storage, read> name: type;
 * It finds its place in the dispatch with group_index() of grid.wgsl, and clears whatever workgroup
 * memory it needs cleared. The build embeds src/msm/gpu/fold.wgsl as wz_wgsl_msm_gpu_fold of
 * "wgsl.h". */
#ifndef WZ_GPU_SHADER_SHADER_H
#define WZ_GPU_SHADER_SHADER_H

#include "base/text.h"
#include "base/tuning.h"

/* What a kernel may assume about the device. */
typedef struct {
    bool wide;                        /* u64 is available */
    bool f64;                         /* prime fields multiply in f64: see gpu/tiers.h */
    bool software;                    /* compile time matters more than run time */
    bool full_multiplier;             /* a 32-bit product is as fast as a narrower one */
    uint64_t max_buffer, max_binding; /* bytes */
    uint32_t max_workgroup_bytes, max_workgroup_size;
    const wz_tuning *tuning;
} wz_target;

/* The overrides that apply to several families of kernels. */
extern const wz_knob wz_knob_slice_log; /* the log of the most items in a slice of a large array */
extern const wz_knob wz_knob_workgroup_size; /* of kernels that can take any */
extern const wz_knob wz_knob_tile_log; /* the log of the items that a transform's workgroup holds */

typedef struct {
    const char *name; /* lower case with hyphens, such as "msm-fold" */
    const char *source;
} wz_shader;

/* What one kernel of a family adds to the shared file: constants, generated code, other files. */
typedef struct {
    char name[48]; /* with the shader's name it is the cache key, so it must determine the text */
    void (*write)(wz_text *out, const wz_target *target, const void *argument);
    const void *argument; /* used only during the call that is given the variant */
} wz_variant;

enum { WZ_KERNEL_NAME = 96 };

void wz_shader_name(char name[WZ_KERNEL_NAME], const wz_shader *shader, const wz_variant *variant);

/* The shader's own file comes first, so that a compiler's line numbers are those of that file. */
void wz_shader_assemble(wz_text *out, const wz_target *target, const wz_shader *shader,
                        const wz_variant *variant);

/* Each module has a function that gives all its kernels to a catalogue, for wezk_kernels. */
typedef struct wz_catalogue wz_catalogue;
struct wz_catalogue {
    const wz_target *target;
    void (*add)(wz_catalogue *catalogue, const wz_shader *shader, const wz_variant *variant);
};

void wz_gpu_list_kernels(wz_catalogue *catalogue);

#endif
