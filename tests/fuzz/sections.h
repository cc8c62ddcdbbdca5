/* Editing the sections of a .zkey, .wtns, .r1cs or .ptau file. */
#ifndef TESTS_FUZZ_SECTIONS_H
#define TESTS_FUZZ_SECTIONS_H

#include "fuzz.h"

void fuzz_resize_section(test_bytes *file, uint32_t id, size_t length);

/* Give each section the length that the file's counts call for. */
void fuzz_fit_sections(test_bytes *file);

void fuzz_mutate_sections(test_bytes *file, uint64_t *seed);

#endif
