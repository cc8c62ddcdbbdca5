# The front door. CMake does the building; this fetches what it needs and runs the usual steps.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
CMAKE_FLAGS ?=
MAKEFLAGS += --no-print-directory
.NOTPARALLEL:

# Whoever names a prefix of their own gets nothing installed.
ifeq ($(CMAKE_PREFIX_PATH),)
INSTALL_DEPS := scripts/conda-env environment.yml .deps \
                $(if $(filter Linux,$(shell uname -s)),scripts/environments/linux.yml)
PREFIXES := $(CURDIR)/.deps
else
PREFIXES := $(CMAKE_PREFIX_PATH)
endif
CMAKE := $(if $(INSTALL_DEPS),$(CURDIR)/.deps/bin/)cmake
CONFIGURE := $(CMAKE) -S . -DCMAKE_PREFIX_PATH='$(PREFIXES)' --log-level=WARNING $(CMAKE_FLAGS)
CTEST := scripts/on-lavapipe $(if $(INSTALL_DEPS),.deps/bin/)ctest -j $(JOBS) \
         --output-on-failure --no-tests=error

.PHONY: all deps demo test-programs test install dist clean

all: deps
	@$(CONFIGURE) -B build
	@$(CMAKE) --build build -j $(JOBS) --target wezk_programs

deps:
	@$(INSTALL_DEPS)

demo: all
	@scripts/demo build/wezk build/demo

test-programs: deps
	@$(CONFIGURE) -B build -DWEZK_TESTS=ON
	@$(CMAKE) --build build -j $(JOBS)

test: test-programs
	$(CTEST) --test-dir build -L '^test$$'

# It builds nothing, so that `make && sudo make install` leaves no files of root's behind.
install:
	$(CMAKE) --install build --prefix '$(PREFIX)'

dist: all
	@CMAKE='$(CMAKE)' scripts/dist build '$(PREFIXES)'

clean:
	rm -rf build build-* rust/target

# Each of these adds its parts to CHECKS.
include $(sort $(wildcard scripts/make/*.mk))

# What the checks share is made first, so that none of them makes it again.
SHARED := deps all test-programs lint-tools node-tools rust-tools
# These run beside the rest. They have build folders of their own, and only they call apt-get install.
BESIDE := check-web check-ports check-sanitize check-warnings check-fuzz check-threads
.PHONY: check
check: $(SHARED)
	@scripts/checks/run build/checks '$(filter-out $(BESIDE),$(CHECKS))' '$(BESIDE)' \
	    $(MAKE) $(SHARED:%=-o %)
