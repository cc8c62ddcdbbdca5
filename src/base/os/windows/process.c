#include "base/os/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

#include "base/os/thread.h"
#include "base/os/windows/win32.h"

#include <psapi.h>
#include <shellapi.h>

/* Windows has no fork. */
wz_process wz_this_process(void)
{
    return 0;
}

/* ---- Ending between two steps ---- */

static wz_mutex exit_lock = WZ_STATIC_MUTEX_INIT;
static wz_condition all_resumed = WZ_STATIC_CONDITION_INIT;
static unsigned postponers;
static bool ending;

/* Returns whether the program is about to end. */
static bool count_postponers(int change)
{
    wz_lock(&exit_lock);
    postponers += change;
    bool is_ending = ending;
    if (is_ending) wz_wake_all(&all_resumed);
    wz_unlock(&exit_lock);
    return is_ending;
}

void wz_begin_step(void)
{
    count_postponers(1);
}

void wz_end_step(void)
{
    count_postponers(-1);
}

void wz_resume_exit(void)
{
    if (count_postponers(-1)) Sleep(INFINITE);
}

void wz_postpone_exit(void)
{
    if (count_postponers(1)) wz_resume_exit();
}

/* ---- The console, whose settings outlast the program ---- */

static UINT code_page_before;

static void restore_console(void)
{
    if (code_page_before) SetConsoleOutputCP(code_page_before);
}

/* Windows calls this on a new thread, and then ends the program. The lock stays held until then. */
static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    wz_lock(&exit_lock);
    ending = true;
    while (postponers > 0) wz_wait(&all_resumed, &exit_lock);
    restore_console();
    return FALSE;
}

void wz_program_start(void)
{
    /* Bytes pass as they are, so that output is the same on every system. */
    FILE *const streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < ARRAYSIZE(streams); i++) _setmode(_fileno(streams[i]), _O_BINARY);

    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);

    /* The progress bar erases its line with an escape sequence. */
    DWORD mode;
    if (GetConsoleMode(wz_handle_of(stderr), &mode))
        SetConsoleMode(wz_handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Those that main was given have lost every character outside the system's old code page. */
char **wz_arguments(char **argv)
{
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    argv = wide ? calloc(count + 1, sizeof *argv) : NULL;
    if (!argv) _exit(EXIT_FAILURE);
    for (int i = 0; i < count; i++) {
        size_t capacity = 3 * wcslen(wide[i]) + 1;
        argv[i] = malloc(capacity);
        if (!argv[i] || !wz_narrow(argv[i], capacity, wide[i])) _exit(EXIT_FAILURE);
    }
    LocalFree(wide);
    return argv;
}

/* ---- Memory ---- */

uint64_t wz_peak_memory(void)
{
    PROCESS_MEMORY_COUNTERS counters;
    return K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters)
               ? counters.PeakWorkingSetSize
               : 0;
}

void wz_reset_peak_memory(void)
{
}
