/* The recorder behind --trace. It belongs to the context's thread. */
#ifndef WZ_BASE_TRACE_H
#define WZ_BASE_TRACE_H

#include "base/text.h"

/* Who was busy: the host, the GPU, or a thread that compiles a kernel. */
typedef enum { WZ_TRACK_HOST, WZ_TRACK_GPU, WZ_TRACK_COMPILE } wz_track;

typedef struct {
    wz_track track;
    const char *stage;      /* the step of the job that it belongs to */
    const char *name;       /* the kernel, or on the host the stage again */
    double start, duration; /* seconds */
} wz_event;

/* Zeroed, it is idle. Names are not copied, and hold nothing that JSON would have to escape. */
typedef struct {
    bool recording;
    double origin;
    const char *stage; /* the host's current stage, or NULL */
    double stage_start;
    wz_event *events;
    size_t count, capacity;
} wz_trace;

void wz_trace_start(wz_trace *trace);
void wz_trace_free(wz_trace *trace);

/* End the host's current stage and begin another, or none if NULL. */
void wz_trace_stage(wz_trace *trace, const char *stage);

/* `event.start` is a time from wz_now. An event that cannot be stored is dropped. */
void wz_trace_add(wz_trace *trace, wz_event event);

void wz_trace_json(const wz_trace *trace, wz_text *out);

#endif
