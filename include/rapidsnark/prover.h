/* The proving half of rapidsnark's C interface, on wezk. Link with -lrapidsnark.
 *
 * Calls that return int return one of the codes below. On failure they put a terminated message in
 * `message`, which may be NULL. The environment variable WEZK_DEVICE (auto, cpu, gpu or gpu:N)
 * chooses the device. Any thread may make any call; proofs on one handle take turns. */
#ifndef WEZK_RAPIDSNARK_PROVER_H
#define WEZK_RAPIDSNARK_PROVER_H

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define PROVER_OK 0
#define PROVER_ERROR 1 /* a witness that breaks a constraint, among the rest */
#define PROVER_ERROR_SHORT_BUFFER 2
#define PROVER_INVALID_WITNESS_LENGTH 3

/* A size for the proof buffer that is enough on either curve. On BN254, 810 is. */
void groth16_proof_size(unsigned long long *proof_size);

/* A size for the buffer of public signals that is enough for this key. */
int groth16_public_size_for_zkey_buf(const void *zkey, unsigned long long zkey_size,
                                     unsigned long long *public_size, char *message,
                                     unsigned long long message_size);
int groth16_public_size_for_zkey_file(const char *zkey_path, unsigned long long *public_size,
                                      char *message, unsigned long long message_size);

/* Load a key for many proofs. The bytes at `zkey` must outlive the handle. */
int groth16_prover_create(void **prover, const void *zkey, unsigned long long zkey_size,
                          char *message, unsigned long long message_size);
int groth16_prover_create_zkey_file(void **prover, const char *zkey_path, char *message,
                                    unsigned long long message_size);

/* Prove from the bytes of a .wtns file, and verify the proof.
 *
 * On entry each size is its buffer's capacity. On success both buffers hold terminated JSON, and
 * each size is its length without the NUL. With PROVER_ERROR_SHORT_BUFFER neither buffer has been
 * written, and the sizes are capacities that are enough for every proof with this key. */
int groth16_prover_prove(void *prover, const void *wtns, unsigned long long wtns_size, char *proof,
                         unsigned long long *proof_size, char *publics,
                         unsigned long long *public_size, char *message,
                         unsigned long long message_size);

/* Accepts NULL. */
void groth16_prover_destroy(void *prover);

/* Create, prove and destroy. */
int groth16_prover(const void *zkey, unsigned long long zkey_size, const void *wtns,
                   unsigned long long wtns_size, char *proof, unsigned long long *proof_size,
                   char *publics, unsigned long long *public_size, char *message,
                   unsigned long long message_size);
int groth16_prover_zkey_file(const char *zkey_path, const void *wtns, unsigned long long wtns_size,
                             char *proof, unsigned long long *proof_size, char *publics,
                             unsigned long long *public_size, char *message,
                             unsigned long long message_size);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
