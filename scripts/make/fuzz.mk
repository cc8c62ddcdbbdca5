# libFuzzer on every parser: `make check-fuzz` is a short run from a fixed seed, and `make fuzz`
# searches for FUZZ_SECONDS on each of FUZZ_TARGETS, or on all, going on from its last run.
CHECKS += check-fuzz
FUZZ_SECONDS ?= 600
.PHONY: fuzz fuzzer

fuzzer: deps lint-tools
	@$(CONFIGURE) -B build-fuzz $(WITH_CLANG) -DWEZK_TESTS=ON \
	    -DWEZK_FUZZ=ON -DWEZK_WEBGPU=OFF -DWEZK_SANITIZE=address,undefined \
	    -DCMAKE_C_FLAGS_RELWITHDEBINFO='-O1 -g1'
	@$(CMAKE) --build build-fuzz -j $(JOBS) --target fuzzer

FUZZ_TARGETS ?= $$(build-fuzz/tests/fuzzer)
RUN_FUZZERS = printf '%s\n' $(FUZZ_TARGETS) | xargs -n 1 -P $(JOBS) tests/fuzz/run.sh build-fuzz

check-fuzz: fuzzer
	@$(RUN_FUZZERS) 0

fuzz: fuzzer
	@$(RUN_FUZZERS) $(FUZZ_SECONDS)
