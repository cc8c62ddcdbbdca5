/* File descriptors. */
#ifndef WZ_BASE_OS_POSIX_DESCRIPTOR_H
#define WZ_BASE_OS_POSIX_DESCRIPTOR_H

#include <stdio.h>

/* A FILE for a descriptor or -1, which it takes over. */
FILE *wz_adopt_descriptor(int descriptor, const char *mode);

#endif
