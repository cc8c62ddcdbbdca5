/* The CPU engine. Its arrays are in host memory, and the work is done when a call returns. */
#ifndef WZ_HEMERA_CPU_H
#define WZ_HEMERA_CPU_H

#include "hemera/job.h"

void wz_hemera_cpu_job(const wezk_hemera *hemera, const wz_hemera_job *job);
void wz_hemera_cpu_lists(const wezk_hemera *hemera, const wz_hemera_lists *lists);

#endif
