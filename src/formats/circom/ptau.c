#include "formats/circom/ptau.h"

#include <inttypes.h>

#include "base/bits.h"

enum { CHECK_GRAIN = 2048 };

static const wz_group *group_of(const wz_ptau *ptau, wz_ptau_section section)
{
    return section == WZ_PTAU_BETA_2 || section == WZ_PTAU_LAGRANGE_2 ? ptau->curve->g2
                                                                      : ptau->curve->g1;
}

/* The domain of twice the file's size comes once in section 12, but files of 2020 lack it, and
 * `snarkjs powersoftau convert` adds it even to a file that has it. */
static uint64_t lagrange_points(const wz_ptau *ptau)
{
    uint64_t n = wz_pow2(ptau->power);
    uint64_t found =
        ptau->container.sections[WZ_PTAU_LAGRANGE_1].length / wz_affine_bytes(ptau->curve->g1);
    return found == 2 * n - 1 || found == 6 * n - 1 ? found : 4 * n - 1;
}

static wezk_status check_lengths(const wz_ptau *ptau, wz_error *error)
{
    uint64_t n = wz_pow2(ptau->power);
    const struct {
        wz_ptau_section id;
        uint64_t points;
    } sections[] = {
        {WZ_PTAU_POWERS, 2 * n - 1},
        {WZ_PTAU_ALPHA_POWERS, n},
        {WZ_PTAU_BETA_POWERS, n},
        {WZ_PTAU_BETA_2, 1},
        {WZ_PTAU_LAGRANGE_1, lagrange_points(ptau)},
        {WZ_PTAU_LAGRANGE_2, 2 * n - 1},
        {WZ_PTAU_ALPHA_LAGRANGE, 2 * n - 1},
        {WZ_PTAU_BETA_LAGRANGE, 2 * n - 1},
    };
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < WZ_COUNT(sections) && status == WEZK_OK; i++) {
        if (sections[i].id == WZ_PTAU_LAGRANGE_1 && !ptau->prepared) break;
        wz_source section;
        status = wz_section(&section, error, &ptau->container, sections[i].id,
                            sections[i].points * wz_affine_bytes(group_of(ptau, sections[i].id)));
    }
    return status;
}

static bool has_any_section(const wz_ptau *ptau, wz_ptau_section first, wz_ptau_section last)
{
    for (unsigned id = first; id <= last; id++)
        if (wz_has_section(&ptau->container, id)) return true;
    return false;
}

wezk_status wz_ptau_read_header(wz_ptau *ptau, wz_error *error, const wz_source *source)
{
    wezk_status status = wz_container_read(&ptau->container, error, source);
    if (status != WEZK_OK) return status;

    wz_cursor cursor;
    wz_section_start(&cursor, error, &ptau->container, WZ_PTAU_HEADER);
    ptau->curve = wz_take_curve(&cursor, WZ_BASE_FIELD);
    ptau->power = wz_take32(&cursor);
    ptau->ceremony_power = wz_take32(&cursor);
    if (cursor.status != WEZK_OK) return cursor.status;
    if (ptau->power > ptau->curve->fr->two_adicity)
        return wz_fail(error, WEZK_ERR_FORMAT, "its power, %" PRIu32 ", is more than %s allows",
                       ptau->power, ptau->curve->name);

    wz_section_start(&cursor, error, &ptau->container, WZ_PTAU_RECORDS);
    ptau->contributions = wz_take32(&cursor);
    ptau->has_points = has_any_section(ptau, WZ_PTAU_POWERS, WZ_PTAU_BETA_2);
    ptau->prepared = has_any_section(ptau, WZ_PTAU_LAGRANGE_1, WZ_PTAU_BETA_LAGRANGE);
    ptau->old_layout = lagrange_points(ptau) < wz_pow2(ptau->power + 1);
    ptau->length = source->length;
    return cursor.status;
}

wezk_status wz_ptau_read(wz_ptau *ptau, wz_error *error, const wz_source *source)
{
    wezk_status status = wz_ptau_read_header(ptau, error, source);
    if (status != WEZK_OK) return status;
    if (ptau->has_points) return check_lengths(ptau, error);
    return wz_fail(
        error, WEZK_ERR_FORMAT,
        "it has no points, as after an import with -nopoints, so it serves only the next "
        "import");
}

typedef struct {
    const wz_group *g;
    const uint64_t *points;
    wz_ptau_section section;
    uint64_t first;
} check_job;

static wezk_status check_points(void *user, wz_error *error, size_t begin, size_t end)
{
    const check_job *job = user;
    for (size_t i = begin; i < end; i++) {
        wz_point_fault fault =
            wz_affine_check(job->g, job->points + i * wz_affine_words(job->g), false);
        if (fault)
            return wz_fail(error, WEZK_ERR_FORMAT, "point %" PRIu64 " of section %d %s",
                           job->first + i, (int)job->section, wz_point_fault_text(fault));
    }
    return WEZK_OK;
}

wezk_status wz_ptau_points(wezk_context *ctx, uint64_t *points, const wz_ptau *ptau,
                           wz_ptau_section section, uint64_t first, size_t count)
{
    check_job job = {
        .g = group_of(ptau, section), .points = points, .section = section, .first = first};
    uint64_t size = wz_affine_bytes(job.g);
    wz_source part = wz_source_part(&ptau->container.sections[section], first * size, count * size);
    wezk_status status = wz_source_read_all(&part, &ctx->error, ctx->pool, points);
    if (status != WEZK_OK) return status;
    return wz_parallel_try(ctx->pool, &ctx->error, count, CHECK_GRAIN, check_points, &job);
}
