/* Times sppark's forward NTT by CUDA events: data on the device, natural to bit-reversed order. */
#include "curve.hpp"

#include <ntt/ntt.cuh>

#ifndef __CUDA_ARCH__
#include "ntt_problem.hpp"

static double time_transform(const gpu_t &gpu, fr_t *data, int log_n)
{
    cudaEvent_t start, stop;
    CUDA_OK(cudaEventCreate(&start));
    CUDA_OK(cudaEventCreate(&stop));
    CUDA_OK(cudaEventRecord(start, gpu));
    NTT::Base_dev_ptr(gpu, data, log_n, NTT::InputOutputOrder::NR, NTT::Direction::forward,
                      NTT::Type::standard);
    CUDA_OK(cudaEventRecord(stop, gpu));
    gpu.sync();

    float elapsed;
    CUDA_OK(cudaEventElapsedTime(&elapsed, start, stop));
    CUDA_OK(cudaEventDestroy(start));
    CUDA_OK(cudaEventDestroy(stop));
    return elapsed;
}

static double measure(const gpu_t &gpu, int log_n)
{
    const size_t n = size_t{1} << log_n;
    std::mt19937_64 random(log_n);
    const fr_t ratio = random_scalar(random);
    std::vector<fr_t> values(n);
    fill_with_powers(values, ratio);

    dev_ptr_t<fr_t> input(n), data(n);
    gpu.HtoD(input.data(), values.data(), n);
    const double median = warm_median(RUNS, [&] {
        CUDA_OK(cudaMemcpyAsync(data.data(), input.data(), n * sizeof(fr_t),
                                cudaMemcpyDeviceToDevice, gpu));
        return time_transform(gpu, data.data(), log_n);
    });

    gpu.DtoH(values.data(), data.data(), n);
    gpu.sync();
    if (!is_transform(values, log_n, ratio, forward_roots_of_unity[log_n]))
        throw std::runtime_error("wrong transform of 2^" + std::to_string(log_n) + " values");
    return median;
}

int main(int argc, char **argv)
{
    return run_program(argc, argv, [](const std::vector<int> &sizes) {
        const gpu_t &gpu = select_gpu();
        NTTParameters::all()[gpu.id()].sync(); /* Other streams fill the twiddle tables. */
        for (int log_n : sizes) report(log_n, "ms", measure(gpu, log_n));
    });
}
#endif
