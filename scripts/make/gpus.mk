# Every kernel through the compilers of GPUs that are not here. docs/other-gpus.md has the method.
CHECKS += check-gpus
.PHONY: check-gpus record-gpus gpu-compilers

# A pattern for the kernels' names, such as 'msm-accumulate*'.
KERNELS ?= *
KERNEL_FILES := $$(find build/gpus/portable build/gpus/wide build/gpus/f64 -name '$(KERNELS).wgsl')

NAGA_VERSION := 27.0.0
GPU_TOOLS := .tools-mesa .tools-naga/bin/naga build/tests/gpu.compile
CHECK_GPUS := node scripts/node/check-gpus.mjs $(GPU_TOOLS) tests/gpu/bounds.txt

gpu-compilers: export CARGO_PROFILE_DEV_DEBUG := 0
gpu-compilers: all node rust-tools
	@scripts/checks/mesa .tools-mesa
	@test "$$(.tools-naga/bin/naga --version 2>/dev/null)" = $(NAGA_VERSION) || \
	    cargo install --quiet --locked --debug --force --root .tools-naga naga-cli@$(NAGA_VERSION)
	$(call build-tests,build,,gpu.compile)
	@rm -rf build/gpus && mkdir build/gpus
	@build/wezk kernels --tune tier=1 build/gpus/portable >/dev/null
	@build/wezk kernels --tune tier=2 build/gpus/wide >/dev/null
	@build/wezk kernels --tune tier=3 build/gpus/f64 >/dev/null

# Digits of 11 bits make a point too large for registers, which the check has to notice.
check-gpus: SPOILT := build/gpus/spoilt/portable
check-gpus: gpu-compilers
	@$(CHECK_GPUS) $(KERNEL_FILES)
	@mkdir -p $(SPOILT) && build/wezk kernels --tune tier=1,limb-bits=11 $(SPOILT) >/dev/null
	@! $(CHECK_GPUS) $(SPOILT)/msm-accumulate.bn254-g2.wgsl >$(SPOILT).log 2>&1
	@grep -q 'on m1: [0-9]* spills' $(SPOILT).log

record-gpus: gpu-compilers
	@$(CHECK_GPUS) --record $(KERNEL_FILES)
