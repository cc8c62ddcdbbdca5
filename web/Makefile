# Builds the package into dist/ and the page into OUT/site. `make web` at the root runs this, with
# Emscripten on the path and EM_BINARYEN_ROOT set.
OUT ?= ../build-web
CMAKE ?= cmake

# Left out: the other back ends, and what needs Jansson's writers or lists kernels.
SOURCES := $(filter-out ../src/gpu/wgpu/% ../src/gpu/none/% ../src/compat/% ../src/catalogue/% \
                        %/json/write.c %/describe.c,$(shell find ../src -name '*.c' | sort)) \
           ../web/native/exports.c
OBJECTS := $(SOURCES:../%.c=$(OUT)/%.o) $(OUT)/wgsl.o
KERNELS := $(shell find ../src -name '*.wgsl' | sort)
SCRIPTS := $(wildcard src/* ../src/gpu/js/*.js)
PAGE := $(filter-out demo/serve.js,$(wildcard demo/*))
EXAMPLE := $(addprefix ../tests/data/groth16/poly-bn254/,circuit.zkey witness.wtns)

CFLAGS := -std=c11 -O2 -D_DEFAULT_SOURCE -Wall -Wextra -Werror -Wno-missing-field-initializers \
          -Wno-version-check -Inative -I../include -I../src -I$(OUT) -MMD
# With the stack first, overflowing it traps.
LDFLAGS := -O1 --profiling-funcs --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH \
           -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -Wl,--stack-first -Wno-version-check

# Asyncify rewrites every function that can reach an import that waits, and takes any indirect call
# for one. Those in NEVER_WAIT are known not to, which keeps the arithmetic as it is.
WAITS := gpu.find,gpu.open,gpu.compile,gpu.dispatch,gpu.wait,gpu.mapped,host.read,host.progress
NEVER_WAIT := *printf*,*qsort*,wz_fq*,wz_point_*,wz_affine_*,wz_lines_*,wz_pairing*,wz_buckets_*
FEATURES := --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int \
            --enable-mutable-globals

$(OUT)/site/index.html: $(OUT)/wezk.wasm $(SCRIPTS) $(PAGE) $(EXAMPLE)
	@rm -rf dist $(@D) && mkdir -p dist $(@D)/example
	@cp $< $(SCRIPTS) ../LICENSE dist
	@cp -R dist $(@D)/wezk && cp $(EXAMPLE) $(@D)/example && cp $(PAGE) $(@D)

$(OUT)/wezk.wasm: $(OUT)/linked.wasm
	@$(EM_BINARYEN_ROOT)/bin/wasm-opt $< -o $@ $(FEATURES) --asyncify -O2 --strip-debug \
	    --strip-producers --pass-arg='asyncify-imports@$(WAITS)' \
	    --pass-arg='asyncify-removelist@$(NEVER_WAIT)'

$(OUT)/linked.wasm: $(OBJECTS)
	@echo 'Linking the WebAssembly module; the first time, Emscripten builds its C library too'
	@emcc $(LDFLAGS) $(OBJECTS) -o $@

$(OUT)/%.o: ../%.c Makefile | $(OUT)/wgsl.c
	@mkdir -p $(@D)
	@emcc $(CFLAGS) -c $< -o $@

$(OUT)/wgsl.o: $(OUT)/wgsl.c
	@emcc $(CFLAGS) -c $< -o $@

empty :=
$(OUT)/wgsl.c: $(KERNELS) ../cmake/embed.cmake
	@$(CMAKE) -DROOT=../src -DOUT=$(OUT) '-DFILES=$(subst $(empty) ,;,$(KERNELS:../src/%=%))' \
	    -P ../cmake/embed.cmake

-include $(OBJECTS:.o=.d)
