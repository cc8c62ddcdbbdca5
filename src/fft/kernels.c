#include "fft/kernels.h"

#include <stdio.h>

#include "base/bits.h"
#include "fft/butterfly.h"
#include "wgsl.h"

static const wz_shader pass_shader = {"fft-pass", wz_wgsl_fft_pass};
static const wz_shader stage_shaders[] = {{"fft-stage2", wz_wgsl_fft_stage2},
                                          {"fft-stage4", wz_wgsl_fft_stage4}};

typedef struct {
    const wz_fft_pass *pass;
    bool in_place;
} pass_choice;

static const char *boolean(bool value)
{
    return value ? "true" : "false";
}

static void write_constants(wz_text *out, const wz_fft_pass *pass, bool in_place)
{
    wz_text_printf(out, "const SIZE = %uu;\nconst POINTS = %uu;\n", pass->size, pass->points);
    wz_text_printf(out, "const DONE = %uu;\nconst STORE_STEP = %uu;\n", pass->done,
                   pass->convolve ? 1 : pass->done);
    wz_text_printf(out, "const COLUMNS = %uu;\nconst THREADS = %uu;\nconst CELLS = %uu;\n",
                   pass->columns, pass->threads, pass->cells);
    wz_text_printf(out, "const CHIRP_IN = %s;\nconst CHIRP_OUT = %s;\nconst IN_PLACE = %s;\n\n",
                   boolean(pass->chirp_in), boolean(pass->chirp_out), boolean(in_place));
}

/* Write a line of the template, and return the next. */
static const char *write_line(wz_text *out, const char *line, uint32_t radix, uint32_t value)
{
    for (;; line++) {
        size_t plain = strcspn(line, "$#\n");
        wz_text_printf(out, "%.*s", (int)plain, line);
        line += plain;
        if (*line != '$' && *line != '#') break;
        wz_text_printf(out, "%u", *line == '$' ? radix : value);
    }
    wz_text_append(out, "\n");
    return line + (*line == '\n');
}

static void write_template(wz_text *out, uint32_t radix)
{
    for (const char *line = strstr(wz_wgsl_fft_radix, "alias"); *line;) {
        uint32_t repeats = line[strcspn(line, "#\n")] == '#' ? radix : 1;
        for (uint32_t t = 0; t + 1 < repeats; t++) write_line(out, line, radix, t);
        line = write_line(out, line, radix, repeats - 1);
    }
    wz_text_append(out, "\n");
}

/* The butterflies of a stage that fall to one invocation. Number b of stage s is located by
 * `at<s>_<b>`, and holds its values in `x<s>_<b>`. */
static unsigned turns(const wz_fft_pass *pass, unsigned s)
{
    return (unsigned)wz_div_up(pass->points / pass->stages[s].radix, pass->threads);
}

static void write_exchange(wz_text *out, const wz_fft_pass *pass, unsigned s)
{
    const wz_fft_stage *stage = &pass->stages[s], *before = stage - 1;
    char board[48];
    snprintf(board, sizeof board, "%uu, vec2u(%u, %u)", stage->gap, stage->column_step,
             stage->point_step);
    for (unsigned part = 0; part < 2; part++) {
        /* Everyone has read the board before anyone writes to it again. */
        if (s > 1 || part > 0) wz_text_append(out, "    workgroupBarrier();\n");
        for (unsigned b = 0; b < turns(pass, s - 1); b++)
            wz_text_printf(out, "    put%u(x%u_%u, at%u_%u, %uu, %uu, %s);\n", before->radix, s - 1,
                           b, s - 1, b, part, before->done, board);
        wz_text_append(out, "    workgroupBarrier();\n");
        for (unsigned b = 0; b < turns(pass, s); b++)
            wz_text_printf(out, "    x%u_%u = take%u(x%u_%u, at%u_%u, %uu, %s);\n", s, b,
                           stage->radix, s, b, s, b, stage->done, board);
    }
}

static void write_stage(wz_text *out, const wz_fft_pass *pass, unsigned s)
{
    const wz_fft_stage *stage = &pass->stages[s];
    uint32_t radix = stage->radix;
    for (unsigned b = 0; b < turns(pass, s); b++) {
        wz_text_printf(out, "    let at%u_%u = locate(group, lane, %s, %uu, %uu);\n", s, b,
                       boolean(stage->across), radix, b);
        wz_text_printf(out, "    var x%u_%u: Values%u;\n", s, b, radix);
    }
    if (s > 0 && stage->done > 1) write_exchange(out, pass, s);
    for (unsigned b = 0; b < turns(pass, s); b++) {
        wz_text_printf(out, "    x%u_%u = dft%u(", s, b, radix);
        if (s == 0)
            wz_text_printf(out, "load%u(at0_%u));\n", radix, b);
        else if (stage->done == 1)
            wz_text_printf(out, "respond%u(x%u_%u, at%u_%u));\n", radix, s - 1, b, s, b);
        else
            wz_text_printf(out, "turn%u(x%u_%u, at%u_%u, %uu, %uu));\n", radix, s, b, s, b,
                           stage->table, stage->done);
        if (s + 1 == pass->stage_count)
            wz_text_printf(out, "    store%u(x%u_%u, at%u_%u);\n", radix, s, b, s, b);
    }
}

static void write_pass(wz_text *out, const wz_target *target, const void *argument)
{
    (void)target;
    const pass_choice *choice = argument;
    const wz_fft_pass *pass = choice->pass;
    wz_text_printf(out, "%s\n", wz_wgsl_fft_complex);
    write_constants(out, pass, choice->in_place);
    uint64_t templates = 0, butterflies = 0;
    for (unsigned s = 0; s < pass->stage_count; s++) {
        uint32_t radix = pass->stages[s].radix;
        if (!(templates >> radix & 1)) write_template(out, radix);
        templates |= wz_pow2(radix);
        wz_fft_write_butterfly(out, &butterflies, radix);
    }

    wz_text_append(out, "fn transform(group: u32, lane: u32) {\n");
    for (unsigned s = 0; s < pass->stage_count; s++) write_stage(out, pass, s);
    wz_text_append(out, "}\n");
}

static wz_variant pass_variant(const pass_choice *choice)
{
    const wz_fft_pass *pass = choice->pass;
    wz_variant variant = {.write = write_pass, .argument = choice};
    snprintf(variant.name, sizeof variant.name, "%u-%ux%u%s%s%s%s", pass->size, pass->done,
             pass->points, pass->chirp_in ? "-in" : "", pass->convolve ? "-convolve" : "",
             pass->chirp_out ? "-out" : "", choice->in_place ? "-in-place" : "");
    return variant;
}

wz_kernel *wz_fft_pass_kernel(wz_gpu *gpu, const wz_fft_pass *pass, bool in_place)
{
    pass_choice choice = {pass, in_place};
    wz_variant variant = pass_variant(&choice);
    return wz_gpu_kernel(gpu, &pass_shader, &variant);
}

static void write_contract(wz_text *out, const wz_target *target, const void *unused)
{
    (void)target, (void)unused;
    wz_text_printf(out, "%s\n%s", wz_wgsl_fft_stage, wz_wgsl_fft_complex);
}

static const wz_variant contract = {"stockham", write_contract, NULL};

wz_kernel *wz_fft_stage_kernel(wz_gpu *gpu, uint32_t radix)
{
    return wz_gpu_kernel(gpu, &stage_shaders[radix == 4], &contract);
}

wezk_status wz_fft_compile_stage(wz_gpu *gpu, wz_kernel **kernel, const char *wgsl)
{
    return wz_gpu_compile(gpu, kernel, &(wz_shader){"fft-stage", wgsl}, &contract);
}

void wz_fft_list_kernels(wz_catalogue *catalogue)
{
    static const struct {
        uint32_t size;
        bool bluestein, in_place;
    } samples[] = {{1},    {2048},    {256, false, true}, {1 << 20},      {1000},
                   {1001}, {1058400}, {2048, true},       {1 << 16, true}};
    for (size_t i = 0; i < WZ_COUNT(samples); i++) {
        wz_fft_schedule schedule;
        wz_fft_make_schedule(&schedule, catalogue->target, samples[i].size, samples[i].bluestein);
        for (unsigned p = 0; p < schedule.count; p++) {
            pass_choice choice = {&schedule.passes[p], samples[i].in_place};
            wz_variant variant = pass_variant(&choice);
            catalogue->add(catalogue, &pass_shader, &variant);
        }
    }
    for (size_t i = 0; i < WZ_COUNT(stage_shaders); i++)
        catalogue->add(catalogue, &stage_shaders[i], &contract);
}
