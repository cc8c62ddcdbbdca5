/* What the two programs share on the host: arguments, threads, randomness, timing and output. */
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <util/thread_pool_t.hpp>

constexpr int RUNS = 9;
constexpr size_t CHUNK = 1024;

/* The arguments, each a LOG_N. */
inline std::vector<int> parse_sizes(int argc, char **argv)
{
    std::vector<int> sizes;
    for (int i = 1; i < argc; i++) sizes.push_back(std::atoi(argv[i]));
    auto refused = [](int log_n) { return log_n < 10 || log_n > 26; };
    if (sizes.empty() || std::any_of(sizes.begin(), sizes.end(), refused))
        throw std::invalid_argument("the arguments must be sizes: base-2 logarithms, 10 to 26");
    return sizes;
}

/* Call work(begin, end) on all cores, for ranges of at most CHUNK that cover [0, count). */
template <class Work> void for_chunks(size_t count, Work work)
{
    static thread_pool_t pool;
    pool.par_map((count + CHUNK - 1) / CHUNK,
                 [&](size_t i) { work(i * CHUNK, std::min(count, (i + 1) * CHUNK)); });
}

/* Reducing 512 bits leaves no bias to speak of. */
inline fr_t random_scalar(std::mt19937_64 &random)
{
    uint64_t words[8];
    for (auto &word : words) word = random();
    fr_t scalar;
    scalar.to(reinterpret_cast<const unsigned char *>(words), sizeof words);
    return scalar;
}

using Clock = std::chrono::steady_clock;

inline double milliseconds_since(Clock::time_point start)
{
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/* The median of what run() returns, after a first call and then 50 ms for the clocks to rise. */
template <class Run> double warm_median(int runs, Run run)
{
    run();
    for (auto start = Clock::now(); milliseconds_since(start) < 50;) run();
    std::vector<double> times(runs);
    for (auto &time : times) time = run();
    std::sort(times.begin(), times.end());
    return times[runs / 2];
}

/* One line of JSON, flushed so that a later crash does not lose it. */
inline void report(int log_n, const char *key, double value)
{
    std::printf("{\"log_n\": %d, \"%s\": %.4f}\n", log_n, key, value);
    std::fflush(stdout);
}

template <class Measure> int run_program(int argc, char **argv, Measure measure)
try {
    measure(parse_sizes(argc, argv));
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
