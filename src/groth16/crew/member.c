/* A member's end of a crew. It keeps no list of hands: each request names its own. */
#include "base/memory.h"
#include "groth16/circuit/circuit.h"
#include "groth16/crew/message.h"
#include "msm/cpu/sum.h"

static void free_hand(wz_hand *hand)
{
    for (wz_query query = 0; query < WZ_QUERIES; query++) wz_free(hand->points[query]);
    *hand = (wz_hand){0};
}

static wezk_status allocate_hand(wezk_context *ctx, const wz_curve *curve, wz_hand *hand)
{
    for (wz_query query = 0; query < WZ_QUERIES; query++) {
        size_t size = wz_affine_bytes(wz_query_group(curve, query));
        hand->points[query] = wz_alloc(hand->counts[query], size);
        if (hand->points[query]) continue;
        free_hand(hand);
        return wz_out_of_memory(&ctx->error, "the key");
    }
    return WEZK_OK;
}

static wezk_status load_points(const wz_curve *curve, wz_crew_message *m)
{
    const wz_group *g = wz_query_group(curve, m->query);
    size_t words = wz_affine_words(g);
    for (size_t i = 0; i < m->count; i++) {
        if (wz_affine_check(g, m->data + i * words, false) == WZ_POINT_VALID) continue;
        m->bad_point = m->first + i;
        return WEZK_ERR_FORMAT;
    }
    memcpy(m->hand.points[m->query] + m->first * words, m->data, m->count * wz_affine_bytes(g));
    return WEZK_OK;
}

static wezk_status sum_hand(wezk_context *ctx, const wz_curve *curve, wz_crew_message *m)
{
    wz_msm_job jobs[WZ_QUERIES];
    for (wz_query query = 0; query < WZ_QUERIES; query++)
        jobs[query] = (wz_msm_job){.group = wz_query_group(curve, query),
                                   .bases = m->hand.points[query],
                                   .scalars = (const wz_scalar *)m->data,
                                   .count = m->hand.counts[query]};
    return wz_msm_cpu_many(ctx, m->sums, jobs, WZ_QUERIES, (wz_stretch){.stage = "prove", .to = 1});
}

static wezk_status serve(wezk_context *ctx, wz_crew_message *m)
{
    const wz_curve *curve;
    wezk_status status = wz_known_curve(&ctx->error, &curve, m->curve);
    if (status != WEZK_OK) return status;
    switch (m->request) {
    case WZ_CREW_ALLOCATE: return allocate_hand(ctx, curve, &m->hand);
    case WZ_CREW_LOAD: return load_points(curve, m);
    case WZ_CREW_SUM: return sum_hand(ctx, curve, m);
    case WZ_CREW_EXTEND:
        m->coset.field = curve->fr;
        return wz_extend_cpu(ctx, &m->coset, &(wz_scalar *){(wz_scalar *)m->data}, 1,
                             (wz_stretch){0});
    default: free_hand(&m->hand); return WEZK_OK;
    }
}

size_t wezk_crew_serve(wezk_context *ctx, void *message)
{
    wz_crew_message *m = message;
    m->status = serve(ctx, m);
    m->error = ctx->error;
    return sizeof *m + (m->request == WZ_CREW_EXTEND ? sizeof(wz_scalar) << m->coset.log_n : 0);
}
