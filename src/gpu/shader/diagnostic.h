/* Compilers' reports on text that the caller wrote. */
#ifndef WZ_GPU_SHADER_DIAGNOSTIC_H
#define WZ_GPU_SHADER_DIAGNOSTIC_H

#include "base/error.h"

/* Turn the report that wz_gpu_compile left in `error`, which may be a page with excerpts, into one
 * line: "NAME, line 3, column 5: cause". The kernel began with `text`, after `indent` bytes of ours
 * on the same line. */
void wz_condense_diagnostic(wz_error *error, const char *name, const char *text, size_t indent);

#endif
