#include "fft/gpu/kernels.h"

#include <stdio.h>

#include "base/bits.h"
#include "fft/gpu/butterfly.h"
#include "wgsl.h"

static const wz_shader pass_shader = {.name = "fft-pass", .source = wz_wgsl_fft_gpu_pass};
static const wz_shader survey_shader = {.name = "fft-survey", .source = wz_wgsl_fft_gpu_survey};
static const wz_shader stage_shaders[] = {{.name = "fft-stage2", .source = wz_wgsl_fft_gpu_stage2},
                                          {.name = "fft-stage4", .source = wz_wgsl_fft_gpu_stage4}};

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
    wz_text_printf(out, "const PIECES = %uu;\n", pass->pieces);
    wz_text_printf(out, "const SECOND = %s;\nconst LAST = %s;\n", boolean(pass->second),
                   boolean(pass->last));
    wz_text_printf(out, "const CHIRP_IN = %s;\nconst CHIRP_OUT = %s;\nconst IN_PLACE = %s;\n\n",
                   boolean(pass->chirp_in), boolean(pass->chirp_out), boolean(in_place));
}

/* Write a line of radix.wgsl with its $ and # filled in, and return the next line. */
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
    for (const char *line = strstr(wz_wgsl_fft_gpu_radix, "alias"); *line;) {
        uint32_t repeats = line[strcspn(line, "#\n")] == '#' ? radix : 1;
        for (uint32_t t = 0; t + 1 < repeats; t++) write_line(out, line, radix, t);
        line = write_line(out, line, radix, repeats - 1);
    }
    wz_text_append(out, "\n");
}

/* How many butterflies of stage s each invocation has. In the kernel, number b is located by
 * `at<s>_<b>`, and holds its values in `x<s>_<b>`. */
static unsigned butterflies_each(const wz_fft_pass *pass, unsigned s)
{
    return (unsigned)wz_div_up(pass->points / pass->stages[s].radix, pass->threads);
}

static void write_exchange(wz_text *out, const wz_fft_pass *pass, unsigned s)
{
    const wz_fft_stage *stage = &pass->stages[s], *before = stage - 1;
    char board[48];
    snprintf(board, sizeof board, "%uu, vec2u(%u, %u)", stage->gap, stage->column_step,
             stage->point_step);
    for (unsigned turn = 0; turn < 2 * pass->pieces; turn++) {
        unsigned part = turn / pass->pieces, piece = turn % pass->pieces;
        /* Everyone has read the board before anyone writes to it again. */
        if (s > 1 || turn > 0) wz_text_append(out, "    workgroupBarrier();\n");
        for (unsigned b = 0; b < butterflies_each(pass, s - 1); b++)
            wz_text_printf(out, "    put%u(x%u_%u, at%u_%u, %uu, %uu, %uu, %s);\n", before->radix,
                           s - 1, b, s - 1, b, part, piece, before->done, board);
        wz_text_append(out, "    workgroupBarrier();\n");
        for (unsigned b = 0; b < butterflies_each(pass, s); b++)
            wz_text_printf(out, "    x%u_%u = take%u(x%u_%u, at%u_%u, %uu, %uu, %s);\n", s, b,
                           stage->radix, s, b, s, b, piece, stage->done, board);
    }
}

/* Fetch all of an invocation's samples, and from them find the `bands` to scale them for. */
static void write_fetch(wz_text *out, const wz_fft_pass *pass)
{
    uint32_t radix = pass->stages[0].radix;
    wz_text_append(out, "    var peak = 0u;\n");
    for (unsigned b = 0; b < butterflies_each(pass, 0); b++) {
        wz_text_printf(out, "    let bits%u = fetch%u(at0_%u);\n", b, radix, b);
        wz_text_printf(out, "    peak = max(peak, peak%u(bits%u));\n", radix, b);
    }
    wz_text_append(out, "    let bands = find_bands(at0_0, peak);\n");
}

static void write_stage(wz_text *out, const wz_fft_pass *pass, unsigned s)
{
    const wz_fft_stage *stage = &pass->stages[s];
    uint32_t radix = stage->radix;
    for (unsigned b = 0; b < butterflies_each(pass, s); b++) {
        wz_text_printf(out, "    let at%u_%u = locate(group, lane, %s, %uu, %uu);\n", s, b,
                       boolean(stage->across), radix, b);
        wz_text_printf(out, "    var x%u_%u: Values%u;\n", s, b, radix);
    }
    if (s == 0) write_fetch(out, pass);
    if (s > 0 && stage->done > 1) write_exchange(out, pass, s);
    for (unsigned b = 0; b < butterflies_each(pass, s); b++) {
        wz_text_printf(out, "    x%u_%u = dft%u(", s, b, radix);
        if (s == 0)
            wz_text_printf(out, "prepare%u(bits%u, at0_%u, bands));\n", radix, b, b);
        else if (stage->done == 1)
            wz_text_printf(out, "apply_response%u(x%u_%u, at%u_%u));\n", radix, s - 1, b, s, b);
        else
            wz_text_printf(out, "twiddled%u(x%u_%u, at%u_%u, %uu, %uu));\n", radix, s, b, s, b,
                           stage->table, stage->done);
        if (s + 1 == pass->stage_count)
            wz_text_printf(out, "    store%u(x%u_%u, at%u_%u, bands);\n", radix, s, b, s, b);
    }
}

static void write_pass(wz_text *out, const wz_target *target, const void *argument)
{
    (void)target;
    const pass_choice *choice = argument;
    const wz_fft_pass *pass = choice->pass;
    wz_text_printf(out, "%s\n%s\n", wz_wgsl_fft_gpu_complex, wz_wgsl_fft_gpu_range);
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
    snprintf(variant.name, sizeof variant.name, "%u-%ux%u%s%s%s%s%s%s", pass->size, pass->done,
             pass->points, pass->second ? "-second" : "", pass->last ? "-last" : "",
             pass->chirp_in ? "-in" : "", pass->convolve ? "-convolve" : "",
             pass->chirp_out ? "-out" : "", choice->in_place ? "-in-place" : "");
    return variant;
}

wz_kernel *wz_fft_pass_kernel(wz_gpu *gpu, const wz_fft_pass *pass, bool in_place)
{
    pass_choice choice = {.pass = pass, .in_place = in_place};
    wz_variant variant = pass_variant(&choice);
    return wz_gpu_kernel(gpu, &pass_shader, &variant);
}

/* range.wgsl goes in with "stage_" before each of its names, which leaves those to the caller. */
static void write_contract(wz_text *out, const wz_target *target, const void *unused)
{
    (void)target, (void)unused;
    wz_text_printf(out, "%s\n%s\n", wz_wgsl_fft_gpu_stage, wz_wgsl_fft_gpu_complex);
    const char *rest = wz_wgsl_fft_gpu_range;
    for (const char *name; (name = strstr(rest + 1, "range_")); rest = name)
        wz_text_printf(out, "%.*sstage_", (int)(name - rest), rest);
    wz_text_append(out, rest);
}

static void write_range(wz_text *out, const wz_target *target, const void *unused)
{
    (void)target, (void)unused;
    wz_text_append(out, wz_wgsl_fft_gpu_range);
}

static const wz_variant contract = {.name = "stockham", .write = write_contract};
static const wz_variant with_range = {.name = "bands", .write = write_range};

wz_kernel *wz_fft_survey_kernel(wz_gpu *gpu)
{
    return wz_gpu_kernel(gpu, &survey_shader, &with_range);
}

wz_kernel *wz_fft_stage_kernel(wz_gpu *gpu, uint32_t radix)
{
    return wz_gpu_kernel(gpu, &stage_shaders[radix == 4], &contract);
}

wezk_status wz_fft_compile_stage(wz_gpu *gpu, wz_kernel **kernel, const char *wgsl)
{
    return wz_gpu_compile(gpu, kernel, &(wz_shader){.name = "fft-stage", .source = wgsl},
                          &contract);
}

void wz_fft_list_kernels(wz_catalogue *catalogue)
{
    static const struct {
        uint32_t size;
        bool bluestein, in_place;
    } samples[] = {
        {.size = 1},
        {.size = 2048},
        {.size = 4096},
        {.size = 16384},
        {.size = 256, .in_place = true},
        {.size = 1 << 20},
        {.size = 1000},
        {.size = 1001},
        {.size = 1058400},
        {.size = 2048, .bluestein = true},
        {.size = 1 << 16, .bluestein = true},
    };
    for (size_t i = 0; i < WZ_COUNT(samples); i++) {
        wz_fft_schedule schedule;
        wz_fft_make_schedule(&schedule, catalogue->target, samples[i].size, samples[i].bluestein);
        for (unsigned p = 0; p < schedule.count; p++) {
            pass_choice choice = {.pass = &schedule.passes[p], .in_place = samples[i].in_place};
            wz_variant variant = pass_variant(&choice);
            catalogue->add(catalogue, &pass_shader, &variant);
        }
    }
    for (size_t i = 0; i < WZ_COUNT(stage_shaders); i++)
        catalogue->add(catalogue, &stage_shaders[i], &contract);
    catalogue->add(catalogue, &survey_shader, &with_range);
}
