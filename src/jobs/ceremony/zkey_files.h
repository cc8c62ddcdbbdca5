/* What the jobs of phase 2 share: their two kinds of input, and an output of lists. */
#ifndef WZ_JOBS_CEREMONY_ZKEY_FILES_H
#define WZ_JOBS_CEREMONY_ZKEY_FILES_H

#include <wezk/zkey.h>

#include "ceremony/key/queries.h"
#include "formats/bellman/exchange.h"
#include "formats/circom/zkey_ceremony.h"
#include "formats/file.h"

/* ---- Inputs. Opening checks the header and the chain of contributions, and names the file in its
 * messages. Closing is right after a failure, and for a zeroed struct. ---- */

typedef struct {
    wz_file file;
    wz_key_data data;
    wz_chain chain;
} wz_key_input;

wezk_status wz_key_input_open(wezk_context *ctx, wz_key_input *key, wezk_source source);
void wz_key_input_close(wz_key_input *key);

typedef struct {
    wz_file file;
    wz_exchange data;
} wz_exchange_input;

/* It must be for `curve`. */
wezk_status wz_exchange_input_open(wezk_context *ctx, wz_exchange_input *exchange,
                                   const wz_curve *curve, wezk_source source);
void wz_exchange_input_close(wz_exchange_input *exchange);

/* The section of a .zkey that each list of an exchange file comes from. */
extern const wz_zkey_section wz_exchange_sections[WZ_EXCHANGE_LISTS];

/* Put the file's name before the message if it is to blame, and return `status`. */
static inline wezk_status wz_blame_file(wezk_context *ctx, const wz_file *file, wezk_status status)
{
    wz_file_blame(file, &ctx->error, status);
    return status;
}

/* ---- The output ---- */

typedef struct {
    wz_output output;
    wz_runner runner;
    wz_encoding encoding;
} wz_list_writer;

/* A wz_run_fn for a wz_list_writer. */
wezk_status wz_write_run(void *writer, const wz_run *run);

/* Copy bytes as they are. */
wezk_status wz_write_copy(wz_list_writer *writer, const wz_source *source);

/* The same for one of a key's sections from 3 to 9, after its heading. */
wezk_status wz_write_section_copy(wz_list_writer *writer, const wz_key_data *key,
                                  wz_zkey_section section);

/* As wz_blame_file for a step that reads `input` and writes, unless it is the writing that failed.
 */
wezk_status wz_blame_input(wz_list_writer *writer, const wz_file *input, wezk_status status);

/* End the runner, and commit the file if `status` is WEZK_OK. Also right for a zeroed writer, after
 * a failure. */
wezk_status wz_list_writer_finish(wezk_context *ctx, wz_list_writer *writer, wezk_status status);

#endif
