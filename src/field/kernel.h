/* Prime fields in kernels. The limb-by-limb layer is generated from the modulus; field.wgsl states
 * what it provides and builds the rest. */
#ifndef WZ_FIELD_KERNEL_H
#define WZ_FIELD_KERNEL_H

#include "field/field.h"
#include "gpu/tiers.h"

extern const wz_knob wz_knob_limb_bits; /* the most bits in a digit */
extern const wz_knob wz_knob_unroll;    /* the rows of a product in each turn of its loop */

/* An element is `count` limbs of `bits` bits. It is multiplied in digits, of which a limb holds two
 * in the portable tier and otherwise one. The kernels' Montgomery radix, 2^(digits * digit_bits),
 * is over 64 p. It is not the host's, and differs from tier to tier. */
typedef struct {
    unsigned count, bits;
    unsigned digits, digit_bits;
} wz_limbs;

/* Whether the field has an f64 tier. Any other keeps to the wide one, whatever the target says. */
bool wz_field_fits_f64(const wz_field *f);

/* The target of the kernels over a field, which the radix of their data follows. */
static inline const wz_target *wz_field_target(const wz_gpu *gpu, const wz_field *f)
{
    return wz_gpu_target_for(gpu, f->name);
}

wz_limbs wz_field_limbs(const wz_target *target, const wz_field *f);

/* The kernels' radix as a field element. */
void wz_device_radix(const wz_target *target, const wz_field *f, uint64_t *out);

/* The integer that a kernel takes for the element `a`: a times the kernels' radix, mod p. */
void wz_to_device(const wz_target *target, const wz_field *f, uint64_t *out, const uint64_t *a);

/* Write `Fp(...)` for the plain integer `value`. */
void wz_write_limbs(wz_text *out, const wz_target *target, const wz_field *f,
                    const uint64_t *value);

/* What decides how far a kernel's products are unrolled. Zeroed, it asks for the smallest code. */
typedef struct {
    unsigned products; /* in its main loop; the more, the less each is unrolled */
    bool hot;          /* its speed is worth seconds of a browser's compiler */
} wz_code_size;

typedef enum {
    WZ_PRODUCTS_LOOPED,
    WZ_PRODUCTS_FLAT,
    WZ_PRODUCTS_IN_COLUMNS /* flat, and with the functions on FpColumns */
} wz_product_form;

wz_product_form wz_field_product_form(const wz_target *target, const wz_field *f,
                                      wz_code_size size);

/* Write all that field.wgsl describes, for this field. */
void wz_write_field(wz_text *out, const wz_target *target, const wz_field *f, wz_code_size size);

/* Write the field F, of degree 1 or 2 over that one, with pair.wgsl. */
void wz_write_extension(wz_text *out, const wz_target *target, const wz_field *f, unsigned degree,
                        wz_code_size size);

/* The constant WORKGROUP of kernels that do field arithmetic, unless they keep in lockstep. */
unsigned wz_field_workgroup(const wz_target *target);

/* A recipe is a kernel that is written once for every field or group: its file, and how to complete
 * that. */
typedef struct {
    wz_shader shader;
    unsigned products; /* as in wz_code_size; over a group, both are for G1 */
    bool hot;
    bool lockstep; /* its invocations keep in step, in larger workgroups: see segmented/sum.wgsl */
    const char *includes[4]; /* more WGSL that it needs */
    void (*write)(wz_text *out, const wz_target *target,
                  const wz_field *f); /* adds generated WGSL; may be NULL */
} wz_recipe;

/* The constants LOCKSTEP and WORKGROUP of its kernels on this device. */
bool wz_recipe_in_lockstep(const wz_target *target, const wz_recipe *recipe);
unsigned wz_recipe_workgroup(const wz_target *target, const wz_recipe *recipe);

void wz_write_recipe(wz_text *out, const wz_target *target, const wz_recipe *recipe,
                     const wz_field *f, wz_code_size size);

/* A recipe over one field or group. `write` gives its text, and has the instance as its argument.
 */
typedef struct {
    const wz_recipe *recipe;
    const void *over;
    const char *name;
    const wz_field *field;
    void (*write)(wz_text *out, const wz_target *target, const void *instance);
} wz_instance;

wz_instance wz_field_instance(const wz_recipe *recipe, const wz_field *f);

/* A kernel in a tier that its field and the device allow, whatever has been settled: for a race. */
wz_kernel *wz_instance_kernel_in(wz_gpu *gpu, wz_instance instance, wz_tier tier);

/* The kernel in its field's or group's own tier, which this settles if nothing has. */
wz_kernel *wz_instance_kernel(wz_gpu *gpu, wz_instance instance);
void wz_instance_list_kernel(wz_catalogue *catalogue, wz_instance instance);

wz_kernel *wz_field_kernel(wz_gpu *gpu, const wz_recipe *recipe, const wz_field *f);
void wz_field_list_kernel(wz_catalogue *catalogue, const wz_recipe *recipe, const wz_field *f);

#endif
