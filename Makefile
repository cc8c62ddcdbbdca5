# The front door. CMake does the building; this fetches what it needs and runs the usual steps.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

# Whoever names a prefix of their own gets nothing installed.
ifeq ($(CMAKE_PREFIX_PATH),)
INSTALL_DEPS := scripts/conda-env environment.yml .deps
PREFIXES := $(CURDIR)/.deps
else
PREFIXES := $(CMAKE_PREFIX_PATH)
endif
CMAKE := $(if $(INSTALL_DEPS),.deps/bin/)cmake
CTEST := $(if $(INSTALL_DEPS),.deps/bin/)ctest

.PHONY: all deps test clean

all: deps
	@$(CMAKE) -S . -B build -DCMAKE_PREFIX_PATH='$(PREFIXES)' --log-level=WARNING
	@$(CMAKE) --build build -j $(JOBS) --target wezk_command

deps:
	@$(INSTALL_DEPS)

test: deps
	@$(CMAKE) -S . -B build -DCMAKE_PREFIX_PATH='$(PREFIXES)' -DWEZK_TESTS=ON --log-level=WARNING
	@$(CMAKE) --build build -j $(JOBS)
	scripts/on-lavapipe $(CTEST) --test-dir build -j $(JOBS) --output-on-failure --no-tests=error

clean:
	rm -rf build build-*
