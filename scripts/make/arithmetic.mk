# Claims about the CPU's arithmetic that the ordinary build cannot test.
CHECKS += check-carries check-constant-time
.PHONY: check-carries check-constant-time

# $(call build-tests,FOLDER,OPTIONS,TARGETS)
define build-tests
@$(CONFIGURE) -B $(1) -DWEZK_TESTS=ON $(2)
@$(CMAKE) --build $(1) -j $(JOBS) --target $(3)
endef

# The carry chains of src/field/limbs.h that every processor but x86 and aarch64 runs, forced on this one.
GENERIC_CARRIES := -DCMAKE_C_FLAGS=-DWZ_GENERIC_CARRIES
CARRY_TESTS := field.field curve.curve curve.pairing msm.cpu ntt.cpu groth16.cpu_engine

check-carries: deps
	$(call build-tests,build-carries,$(GENERIC_CARRIES),$(CARRY_TESTS))
	$(CTEST) --test-dir build-carries -R "^($$(echo $(CARRY_TESTS) | tr ' ' '|'))$$"

# Blinding and a ceremony's multiples under Valgrind, which reports any branch or address that
# depends on a secret. That is up to the compiler too, so they run on three builds: the usual one,
# the generic carries, and Clang's.
VALGRIND := $(CURDIR)/.tools-valgrind

# $(call under-valgrind,FOLDER,OPTIONS)
define under-valgrind
$(call build-tests,$(1),-DWEZK_VALGRIND='$(VALGRIND)' $(2),blinding multiples)
cd tests && '$(VALGRIND)/bin/valgrind' --quiet --error-exitcode=1 ../$(1)/tests/blinding
cd tests && '$(VALGRIND)/bin/valgrind' --quiet --error-exitcode=1 ../$(1)/tests/multiples
endef

check-constant-time: deps lint-tools
	@scripts/conda-env scripts/environments/valgrind.yml .tools-valgrind
	$(call under-valgrind,build)
	$(call under-valgrind,build-carries,$(GENERIC_CARRIES))
	$(call under-valgrind,build-clang,$(WITH_CLANG))
	.tools/bin/clang-tidy --quiet -p build tests/constant_time/*.c
