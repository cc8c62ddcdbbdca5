/* Times sppark's MSM: bases resident, uniform scalars in pageable memory, result on the host. */
#include "curve.hpp"

#include <ec/jacobian_t.hpp>
#include <ec/xyzz_t.hpp>

/* pippenger.cuh instantiates its kernels for these names. */
#if GROUP == 1
using field_t = fp_t;
#else
using field_t = fp2_t;
#endif
using point_t = jacobian_t<field_t>;
using bucket_t = xyzz_t<field_t>;
using affine_t = bucket_t::affine_t;
using scalar_t = fr_t;

#include <msm/pippenger.cuh>

#ifndef __CUDA_ARCH__
#include "msm_problem.hpp"

/* sppark allocates scratch in every call; by default CUDA hands it back to the system each time. */
static void keep_freed_memory(const gpu_t &gpu)
{
    cudaMemPool_t pool;
    uint64_t all = UINT64_MAX;
    CUDA_OK(cudaDeviceGetDefaultMemPool(&pool, gpu.cid()));
    CUDA_OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &all));
}

class Timer
{
  public:
    Timer(const gpu_t &gpu, int largest) : problem(largest), bases(problem.bases.size())
    {
        gpu.HtoD(bases.data(), problem.bases.data(), problem.bases.size());
        gpu.sync();
    }

    /* Milliseconds for 2^log_n terms, with the window that sppark picks for 2^planned. */
    double time(int log_n, int planned, int runs) const
    {
        msm_t<bucket_t, point_t, affine_t, scalar_t> msm(nullptr, size_t{1} << planned);
        const point_t answer = problem.answer(log_n);
        return warm_median(runs, [&] {
            point_t sum;
            const auto start = Clock::now();
            const RustError error =
                msm.invoke(sum, bases, size_t{1} << log_n, problem.scalars.data(), false);
            const double elapsed = milliseconds_since(start);
            if (error.code) throw std::runtime_error(error.message ? error.message : "CUDA failed");
            if (sum.is_inf() || affine_t(sum) != affine_t(answer))
                throw std::runtime_error("wrong sum of 2^" + std::to_string(log_n) + " terms");
            return elapsed;
        });
    }

    /* sppark has no setting for its window, but takes max(planned - 8, 10) bits: try up to 17. */
    int best_plan(int log_n) const
    {
        int best = log_n;
        double least = time(log_n, log_n, 3);
        for (int planned = std::max(log_n, 18) + 1; planned <= 25; planned++) {
            const double elapsed = time(log_n, planned, 3);
            if (elapsed < least) best = planned, least = elapsed;
        }
        return best;
    }

  private:
    MsmProblem problem;
    dev_ptr_t<affine_t> bases;
};

int main(int argc, char **argv)
{
    return run_program(argc, argv, [](const std::vector<int> &sizes) {
        const gpu_t &gpu = select_gpu();
        keep_freed_memory(gpu);
        const Timer timer(gpu, *std::max_element(sizes.begin(), sizes.end()));
        for (int log_n : sizes) report(log_n, "ms", timer.time(log_n, log_n, RUNS));
        for (int log_n : sizes) {
            const int planned = timer.best_plan(log_n);
            report(log_n, "tuned_ms", timer.time(log_n, planned, RUNS));
            report(log_n, "tuned_window", std::max(planned - 8, 10));
        }
    });
}
#endif
