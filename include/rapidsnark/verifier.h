/* The verifying half of rapidsnark's C interface, on wezk. Link with -lrapidsnark.
 * Any thread may call it. */
#ifndef WEZK_RAPIDSNARK_VERIFIER_H
#define WEZK_RAPIDSNARK_VERIFIER_H

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define VERIFIER_VALID_PROOF 0
#define VERIFIER_INVALID_PROOF 1
#define VERIFIER_ERROR 2 /* a text cannot be read, or anyone can forge proofs for the key */

/* Takes three terminated JSON texts. Unless the proof is valid, it puts a terminated reason in
 * `message`, which may be NULL. For development, WEZK_INSECURE=1 in the environment accepts a
 * forgeable key, such as one with no contribution. */
int groth16_verify(const char *proof, const char *publics, const char *verifying_key, char *message,
                   unsigned long message_size);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
