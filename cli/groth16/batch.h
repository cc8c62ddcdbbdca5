/* A batch: many witnesses for one key, from one folder into another. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "base/os/path.h"
#include "cli/groth16/prover.h"

enum {
    BATCH_NAME_SIZE = WZ_NAME_SIZE,
    BATCH_PATH_SIZE =
        WZ_PATH_SIZE + BATCH_NAME_SIZE + 16, /* so that one cut short cannot be opened */
    BATCH_IN_HAND = 3 /* the fewest witnesses that a process holds: one to prove, and two ahead */
};

/* ---- The folders ---- */

typedef struct {
    wz_listing witnesses;
    size_t unfinished;
    size_t next; /* for whoever hands them out */
} batch_listing;

/* List the witnesses, make the output folder and clear it of what a killed run left. Returns an
 * exit status; whatever that is, the listing may be destroyed. */
int batch_list(const cli_prover *prover, batch_listing *listing);
void batch_listing_destroy(batch_listing *listing);

/* Copy a witness's name. False past the last. */
bool batch_name(const batch_listing *listing, char name[BATCH_NAME_SIZE], size_t index);

/* The file in `folder` that is named by the first `kept` bytes of `name`, and `ending`. */
void batch_path(char path[BATCH_PATH_SIZE], const char *folder, const char *name, size_t kept,
                const char *ending);

typedef struct {
    char witness[BATCH_PATH_SIZE], proof[BATCH_PATH_SIZE], publics[BATCH_PATH_SIZE];
} batch_files;

void batch_files_for(const cli_prover *prover, batch_files *files, const char *name);

/* Whether the witness and any old outputs are plain files, and whether the outputs can be written
 * without harm. Both say why not. */
bool batch_files_plain(const cli_prover *prover, const batch_files *files);
bool batch_files_writable(const cli_prover *prover, wezk_context *ctx, const batch_files *files);

/* Whether both outputs are there, and the witness has not been touched since. */
bool batch_files_current(const batch_files *files);

/* ---- The work ---- */

typedef struct {
    /* Give the next witness's name, or return false. Calls come from any thread, one at a time, and
     * none follows the first false. */
    bool (*take)(void *user, char name[BATCH_NAME_SIZE]);
    void *user;
    size_t count; /* for the progress bar; 0 for none */
} batch_queue;

typedef enum {
    BATCH_PROVED,
    BATCH_KEPT,
    BATCH_REFUSED,    /* the witness or its files are unfit */
    BATCH_UNVERIFIED, /* its proof does not hold */
    BATCH_STOPPED,    /* the device, the key or the disk failed, which ends the batch */
    BATCH_OUTCOMES
} batch_outcome;

typedef struct {
    uint64_t of[BATCH_OUTCOMES];
} batch_tally;

/* With a loaded prover, work until the queue is empty or the batch stops. Prints each failure. */
void batch_run(const cli_prover *prover, batch_tally *tally, batch_queue queue);

/* Sum up a batch of `count` witnesses, and return its exit status. */
int batch_report(const cli_prover *prover, const batch_tally *tally, size_t count);

#endif
