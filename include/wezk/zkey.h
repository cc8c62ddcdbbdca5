/* The second phase of a ceremony, in which people contribute in turn to the key (.zkey) that
 * wezk_setup has made for one circuit. docs/ceremony.md has the steps.
 *
 * Statuses, progress, memory, threads, and when an output can be trusted are as in ceremony.h. An
 * output that points to a wezk_contribution or a wezk_history may be NULL, and holds a result only
 * after WEZK_OK. Every call tests the points that it computes with, and checks the earlier
 * contributions; only verifying shows that the rest of a key belongs to its circuit. */
#ifndef WEZK_ZKEY_H
#define WEZK_ZKEY_H

#include "ceremony.h"
#include "circuit.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { WEZK_MAX_ZKEY_CONTRIBUTIONS = 1 << 16 };

/* Write `old` with one more contribution, or a beacon. The secret is wiped before it returns. A key
 * from wezk_setup_insecure is WEZK_ERR_INVALID, since no contribution makes it safe. */
WEZK_API WEZK_MUST_USE wezk_status wezk_zkey_contribute(wezk_context *ctx, wezk_sink out,
                                                        wezk_contribution *made, wezk_source old,
                                                        const wezk_contribution_options *options);

/* Check that `key` is the circuit's key from these powers of tau, and check every contribution. It
 * trusts the powers, which are for wezk_ptau_verify to check, and takes the memory of wezk_setup.
 *
 * Only WEZK_OK means that the key is sound, and then it is as safe as the powers if any one maker
 * of a contribution that is no beacon has destroyed their secret. A key with no contribution, or
 * with secrets that are plain to see, is WEZK_ERR_INVALID whatever the context's options. */
WEZK_API WEZK_MUST_USE wezk_status wezk_zkey_verify(wezk_context *ctx, wezk_history **history,
                                                    const wezk_circuit *circuit, wezk_source ptau,
                                                    wezk_source key);

/* The same in far less time and memory, trusting that `initial` is what wezk_setup wrote. */
WEZK_API WEZK_MUST_USE wezk_status wezk_zkey_verify_init(wezk_context *ctx, wezk_history **history,
                                                         wezk_source initial, wezk_source ptau,
                                                         wezk_source key);

/* ---- By bellman's exchange files (.mpcparams), which other ceremonies' tools speak too ---- */

/* Write a key as a challenge for such a tool. It takes the memory of a point of G1 for each row. */
WEZK_API WEZK_MUST_USE wezk_status wezk_zkey_export_bellman(wezk_context *ctx, wezk_sink out,
                                                            wezk_source key);

/* Write a challenge with one more contribution. It has no room for a name, and cannot be a beacon.
 */
WEZK_API WEZK_MUST_USE wezk_status wezk_zkey_respond(wezk_context *ctx, wezk_sink out,
                                                     wezk_contribution *made, wezk_curve curve,
                                                     wezk_source challenge,
                                                     const wezk_contribution_options *options);

/* Verify that a response is `old` with one or more further contributions, and write the key that
 * has them, with the memory of the export. Of the options it takes `name`, for each new record.
 * `last` is the newest contribution. */
WEZK_API WEZK_MUST_USE wezk_status
wezk_zkey_import_bellman(wezk_context *ctx, wezk_sink out, wezk_contribution *last, wezk_source old,
                         wezk_source response, const wezk_contribution_options *options);

#ifdef __cplusplus
}
#endif

#endif
