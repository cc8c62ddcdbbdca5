# `make check`: everything beyond the quick tests. Each part is a target too, and installs the tools
# it needs. docs/install.md has the variables that name other people's files.
CHECKS += check-format check-layers check-shell check-js check-manual check-kernels check-warnings check-tidy \
          check-peers check-interop check-sanitize check-install check-rust check-web
.PHONY: check-large format lint-tools node node-tools rust-tools

export PATH := $(CURDIR)/scripts/node/node_modules/.bin:$(CURDIR)/.tools-rust/bin:$(PATH):$(CURDIR)/.tools-node/bin
# Nothing that Cargo builds here is debugged or built twice.
check-peers check-rust: export CARGO_PROFILE_DEV_DEBUG := 0
check-peers check-rust: export CARGO_INCREMENTAL := 0

# bench/peers is built with other compilers, and has its own linter.
FILES = $(wildcard $(shell git ls-files --cached --others --exclude-standard ':!bench/peers'))
C_FILES = $(filter %.c %.h %.cpp,$(FILES))
SHELL_FILES = $(filter %.sh %.bash,$(FILES)) \
              $(shell grep -ls '^\#!/usr/bin/env bash' .ci/run scripts/* scripts/checks/* bench/peers/*)

lint-tools:
	@scripts/conda-env scripts/environments/lint.yml .tools

# CMake's options for the Clang among those tools. It comes with GNU libiconv, and finds that iconv.h
# before the C library's.
WITH_CLANG := -DCMAKE_C_COMPILER='$(CURDIR)/.tools/bin/clang' -DCMAKE_C_STANDARD_LIBRARIES=-liconv

node:
	@command -v npm >/dev/null || scripts/conda-env scripts/environments/node.yml .tools-node

NPM_INSTALL := cmp -s package-lock.json node_modules/installed-lock.json || \
               (npm ci && cp package-lock.json node_modules/installed-lock.json)

node-tools: node
	@cd scripts/node && ($(NPM_INSTALL))

rust-tools:
	@(cargo clippy --version && cargo fmt --version) >/dev/null 2>&1 || \
	    scripts/conda-env scripts/environments/rust.yml .tools-rust

format: lint-tools
	@.tools/bin/clang-format -i $(C_FILES)

check-format: lint-tools
	@.tools/bin/clang-format --dry-run --Werror $(C_FILES)

# Apart from the sanitizers, which make the compiler warn of things that are not there.
check-warnings: deps
	@$(CONFIGURE) -B build-warnings -DWEZK_TESTS=ON -DWEZK_WERROR=ON -DCMAKE_C_FLAGS_RELWITHDEBINFO=-O2
	@$(CMAKE) --build build-warnings -j $(JOBS)

# Some folders need the headers of MPI, Python, Valgrind or Windows, so their own checks lint them.
check-tidy: lint-tools test-programs
	@printf '%s\n' $(filter-out src/base/os/windows/% mpi/% python/% tests/constant_time/%,$(filter %.c,$(C_FILES))) | \
	    xargs -n 1 -P $(JOBS) .tools/bin/clang-tidy --quiet -p build

check-layers:
	scripts/checks/layers

check-shell: lint-tools
	@.tools/bin/shellcheck -x $(SHELL_FILES)

check-js: node-tools
	cd scripts/node && eslint . && tsc

check-peers: lint-tools rust-tools
	bench/peers/lint

check-manual: all
	scripts/checks/manual build/wezk cli/wezk.1

check-kernels: all node-tools
	rm -rf build/kernels
	build/wezk kernels --portable build/kernels >/dev/null
	node scripts/node/validate-kernels.mjs build/kernels/*.wgsl

check-interop: test-programs node-tools
	@test -n '$(WEZK_FIXTURES)' || echo 'WEZK_FIXTURES is not set: using only the keys in tests/data.'
	$(CTEST) --test-dir build -L '^(check$(if $(WEZK_FIXTURES),|fixtures))$$'

# The software driver leaks at exit. It stays loaded so that its frames can be recognised.
check-sanitize: export LSAN_OPTIONS := suppressions=$(CURDIR)/scripts/checks/driver-leaks.txt:print_suppressions=0
check-sanitize: export VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING := 1
# The sanitizers watch the host, whose work is much the same on both tiers; the scripts still run
# both. The tests of kernels' results leave out the GPU, since others take the host down the same paths.
check-sanitize: KERNEL_TESTS := '^(groth16.prove|msm.msm|ntt.ntt|hemera.(vectors|trees)|tower.arrays)$$'
check-sanitize: deps
	@$(CONFIGURE) -B build-sanitize -DWEZK_TESTS=ON -DWEZK_SANITIZE=address,undefined \
	    -DCMAKE_BUILD_TYPE=RelWithDebInfo -DCMAKE_C_FLAGS_RELWITHDEBINFO='-O1 -g1'
	@$(CMAKE) --build build-sanitize -j $(JOBS)
	CMOCKA_SKIP_FILTER='*(portable)' $(CTEST) --test-dir build-sanitize -L '^test$$' -E $(KERNEL_TESTS)
	CMOCKA_SKIP_FILTER='* (*e)' $(CTEST) --test-dir build-sanitize -R $(KERNEL_TESTS)

check-install: dist
	CMAKE='$(CMAKE)' JOBS=$(JOBS) scripts/on-lavapipe scripts/checks/install build '$(PREFIXES)'

# Minutes of work on a software adapter, so not part of `make check`. It needs GNU time.
check-large: test-programs
	cd tests && ../scripts/on-lavapipe bash hemera/large.sh $(CURDIR)/build

check-rust: all rust-tools
	cd rust && cargo fmt --check && cargo clippy --all-targets -- -D warnings
	cd rust && ../scripts/on-lavapipe cargo test -- $(if $(WEZK_FIXTURES),--include-ignored)
