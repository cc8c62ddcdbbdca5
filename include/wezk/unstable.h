/* Tuning, measurement, partial sums and sharing a device. Unlike the other headers, this one may
 * change in any release. Threads: as for the context. */
#ifndef WEZK_UNSTABLE_H
#define WEZK_UNSTABLE_H

#include "buffer.h"
#include "core.h"
#include "curve.h"
#include "groth16.h"
#include "witness.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Tuning ---- */

/* Override one of the library's choices, before the context's first job; 0 restores it.
 * docs/tuning.md lists the names and ranges. Results never depend on them.
 * Returns WEZK_OK or WEZK_ERR_ARGUMENT. */
WEZK_API WEZK_MUST_USE wezk_status wezk_tune(wezk_context *ctx, const char *name, uint32_t value);

/* ---- Outliving a lost GPU ---- */

/* wgpu-native aborts the process if the driver reports the GPU lost during a submission or a wait.
 * After this call such an abort is caught, and the device is lost in the ordinary way, but that its
 * memory is not freed and the process can open no other. It sets the handler of SIGABRT, so it is
 * for a program to call, and not a library; other aborts go on to the earlier handler. It does
 * nothing on Windows. */
WEZK_API void wezk_catch_gpu_aborts(void);

/* ---- Sharing a device with the caller's own WebGPU code ----
 *
 * The handles are those of the wgpu-native library that wezk is linked with. Use them only between
 * calls on the context, on its thread. Every call has submitted its work when it returns, so the
 * device's queue keeps the caller's work and the library's in order. */

/* Open the GPU if need be, and lend its WGPUDevice for as long as the context lives. An error that
 * the caller causes outside an error scope fails the context's next job.
 * Returns WEZK_OK, WEZK_ERR_ARGUMENT (a CPU context), WEZK_ERR_MEMORY or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_webgpu_device(wezk_context *ctx, void **device);

/* Before the context has opened a GPU, give it a WGPUDevice to use instead, and the WGPUAdapter
 * that it came from. The context takes a reference of its own and runs its known-answer test. The
 * wide tier needs WGPUNativeFeature_ShaderInt64, and the f64 tier ShaderF64 too. Statuses are as
 * above. */
WEZK_API WEZK_MUST_USE wezk_status wezk_webgpu_adopt(wezk_context *ctx, void *adapter,
                                                     void *device);

/* From the start of wezk_webgpu_adopt to the end of wezk_context_destroy, the device's callbacks
 * for uncaptured errors and for loss must call this, on whatever thread they run, and no error
 * scope may be open during a call on the context. wgpu-native aborts if work is submitted after an
 * error. */
WEZK_API void wezk_webgpu_report(wezk_context *ctx, bool lost, const char *message, size_t length);

/* The WGPUBuffer behind a buffer, lent for as long as that lives. Its usages are Storage, CopySrc
 * and CopyDst. NULL in a build without wgpu-native. */
WEZK_API void *wezk_webgpu_buffer(const wezk_buffer *buffer);

/* ---- A proof in two halves, for several threads or machines ---- */

/* One of `count` equal parts of a key's points, counting from 0. */
typedef struct {
    uint32_t index, count;
} wezk_share;

/* As wezk_key_load, but reading and holding only that share of the points. The matrices and the
 * transforms are needed whole by every share. */
WEZK_API WEZK_MUST_USE wezk_status wezk_key_load_share(wezk_context *ctx, wezk_key **key,
                                                       wezk_source source,
                                                       const wezk_key_options *options,
                                                       wezk_share share);

/* What one share adds to a proof. It may be copied as bytes between machines of one byte order.
 * It is not blinded, so keep it as secret as the witness. */
typedef struct {
    wezk_curve curve;
    wezk_share share;
    char device[128];
    bool with_b1; /* it has the sum of B in G1, which most proofs do without */
    uint8_t sums[5][WEZK_MAX_G2_BYTES];
} wezk_partial;

/* The heavy half of wezk_prove. A whole key is share 0 of 1, and adds B in G1 by itself when
 * that is needed; so does a context with a generator of its own. */
WEZK_API WEZK_MUST_USE wezk_status wezk_prove_partial(wezk_context *ctx, wezk_partial *partial,
                                                      wezk_key *key, const wezk_scalar *witness,
                                                      size_t count, bool with_b1);

/* Whether every share must make its partial sums again, `with_b1`. It takes a key that was made for
 * one guessed witness. */
WEZK_API bool wezk_partials_need_b1(const wezk_vkey *vkey, const wezk_partial *partials,
                                    size_t shares);

/* The other half: add the partial sums of all shares, given in order, then blind and verify. This
 * runs on the CPU, in any context. `vkey` comes from wezk_key_vkey and is only read, so other
 * threads may go on proving with the key. */
WEZK_API WEZK_MUST_USE wezk_status wezk_prove_finish(wezk_context *ctx, wezk_proof *proof,
                                                     const wezk_vkey *vkey,
                                                     const wezk_partial *partials, size_t shares,
                                                     const wezk_scalar *publics, size_t count);

/* ---- Several processors with no memory in common, such as a browser's workers ---- */

/* A crew is a number of other contexts, its members, that do the CPU engine's heavy work for a key.
 * The caller carries the messages. They hold addresses and parts of the witness, so the members
 * must be this same build of the library, and trusted. */
typedef struct wezk_crew {
    uint32_t members;
    uint32_t least_rows; /* of a key, for each member that it uses; 0 is 512 */

    /* Copy a request for a member, who gives each to wezk_crew_serve in turn. Do not wait. */
    void (*send)(void *user, uint32_t member, const void *request, size_t length);
    /* Wait for the member's oldest unread reply, copy it, and return 1. Or return sooner, with the
     * fraction of its request that the member has done, or a negative number if it is lost. */
    double (*receive)(void *user, uint32_t member, void *reply);
    void *user;
} wezk_crew;

/* Keys that are loaded from now on use this crew, or none for NULL. It must outlive them. A key
 * does without if a member is lost while it loads; after that, a proof is WEZK_ERR_DEVICE. */
WEZK_API void wezk_set_crew(wezk_context *ctx, const wezk_crew *crew);

/* Do what a request asks, in a member's own context. The reply takes its place and is no longer;
 * this returns its length. The message must be aligned as by malloc. */
WEZK_API size_t wezk_crew_serve(wezk_context *ctx, void *message);

/* ---- Measurement ---- */

typedef enum { WEZK_TRACK_HOST, WEZK_TRACK_GPU, WEZK_TRACK_COMPILE } wezk_track;

typedef struct wezk_event {
    wezk_track track;
    const char *stage; /* the step of the job that it belongs to */
    const char *name;  /* the kernel, or on the host the stage again */
    double start;      /* seconds since wezk_trace_start */
    double duration;   /* seconds; on the GPU track, from the device's own timestamps */
} wezk_event;

/* Stop recording and hand out the events, which live until this or wezk_trace_start is next called.
 * Returns WEZK_OK, WEZK_ERR_MEMORY or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_trace_events(wezk_context *ctx, const wezk_event **events,
                                                     size_t *count);

/* The most bytes that the context's GPU buffers have held at one time. */
WEZK_API uint64_t wezk_peak_gpu_memory(const wezk_context *ctx);

/* What the library knows of a machine. A product is one in a field of 256 bits. */
typedef struct {
    double products, portable_products; /* a second, on the GPU: in its widest tier, and that one */
    double cpu_products;                /* a second, on each of the context's threads */
    double bytes;                       /* a second, between the host and the GPU */
    double wait;                        /* seconds, for the least work on the GPU */
    uint64_t lanes;                     /* invocations that the GPU works on at once */
    uint64_t room;                      /* bytes of its memory for keys; 0 if that is not known */
} wezk_speeds;

/* Open the GPU if need be, measure it, and replace all that the cache says of it.
 * Returns WEZK_OK, WEZK_ERR_ARGUMENT (a CPU context), WEZK_ERR_MEMORY or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_measure_speeds(wezk_context *ctx, wezk_speeds *speeds);

/* The tiers that the context's GPU has used so far, such as "portable" or "wide, and f64 for
 * bn254-g1, bn254-fr"; NULL if it has none open. The text lives as long as the context. */
WEZK_API const char *wezk_tiers_in_use(const wezk_context *ctx);

/* Call `visit` with the assembled WGSL of every kernel, in the wide tier unless the portable option
 * or the `tier` override names another. It needs no GPU, and stops with
 * WEZK_ERR_CANCELLED when `visit` returns false. */
typedef bool (*wezk_kernel_fn)(void *user, const char *name, const char *wgsl);
WEZK_API WEZK_MUST_USE wezk_status wezk_kernels(wezk_context *ctx, wezk_kernel_fn visit,
                                                void *user);

/* ---- For front ends ---- */

/* Change wezk_options.insecure from one call to the next. */
WEZK_API void wezk_set_insecure(wezk_context *ctx, bool insecure);

/* Whether the module is as a known release of circom writes it. Any other is interpreted whole, and
 * a host that compiles WebAssembly runs it many times faster. */
WEZK_API bool wezk_calculator_is_recognised(const wezk_calculator *calculator);

typedef enum {
    WEZK_FILE_OTHER, /* to expect: binary data with no signature; to write: none of the rest */
    WEZK_FILE_CIRCUIT,
    WEZK_FILE_CALCULATOR,
    WEZK_FILE_INPUTS, /* a JSON object that is no proof or key */
    WEZK_FILE_WITNESS,
    WEZK_FILE_KEY,
    WEZK_FILE_VKEY,
    WEZK_FILE_PTAU
} wezk_file_kind;

/* Look at the start of a source. Returns WEZK_OK, WEZK_ERR_IO, or WEZK_ERR_FORMAT with a message
 * that says what it is instead. */
WEZK_API WEZK_MUST_USE wezk_status wezk_expect_kind(wezk_context *ctx, wezk_source source,
                                                    wezk_file_kind kind);

/* Whether a file of this kind may be written at `path` without asking. WEZK_ERR_INVALID says what
 * would be lost: something that cannot be made again, such as a key with contributions, or a key,
 * circuit or witness that would become another kind. WEZK_ERR_IO is a file that cannot be read. */
WEZK_API WEZK_MUST_USE wezk_status wezk_check_replaceable(wezk_context *ctx, const char *path,
                                                          wezk_file_kind kind);

/* Hand a text file of under 1 GiB to `take` in pieces, as UTF-8 if it has a byte-order mark and
 * otherwise as it is. `take` returns false when it is out of memory.
 * Returns WEZK_OK, WEZK_ERR_FORMAT, WEZK_ERR_IO or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_read_text(wezk_context *ctx, wezk_write_fn take, void *user,
                                                  wezk_source source);

/* Write bytes as the library does: a file appears whole or not at all.
 * Returns WEZK_OK, WEZK_ERR_ARGUMENT, WEZK_ERR_IO or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_write(wezk_context *ctx, wezk_sink out, const void *data,
                                              size_t length);

/* The curve that snarkjs or wezk calls `name`, in any case and with any punctuation, or false. */
WEZK_API bool wezk_curve_named(wezk_curve *curve, const char *name);

/* ---- For making and checking a benchmark's data. Each needs a known curve and group. ---- */

/* a * b + c modulo r, for any 256-bit a and b, and c below r. */
WEZK_API wezk_scalar wezk_scalar_mul_add(wezk_curve curve, wezk_scalar a, wezk_scalar b,
                                         wezk_scalar c);

/* Write the group's generator times each of the scalars, which are below r. */
WEZK_API WEZK_MUST_USE wezk_status wezk_generator_multiples(wezk_context *ctx, void *points,
                                                            wezk_curve curve, wezk_group group,
                                                            const wezk_scalar *scalars,
                                                            size_t count);

typedef enum { WEZK_CHAIN_PRODUCT, WEZK_CHAIN_G1, WEZK_CHAIN_G2 } wezk_chain;

/* Run `chains` independent chains, at most 2^20, of `steps` Fq products or mixed additions on the
 * GPU. Returns WEZK_ERR_DEVICE if any ends on another value than the CPU's. */
WEZK_API WEZK_MUST_USE wezk_status wezk_run_chains(wezk_context *ctx, wezk_curve curve,
                                                   wezk_chain kind, uint32_t chains,
                                                   uint32_t steps);

#ifdef __cplusplus
}
#endif

#endif
