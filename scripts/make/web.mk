# The npm package in web/: `make web` builds it and serves its page, and `make check-web` tests it.
# WEZK_JANSSON_ARCHIVE may name a copy of the archive that cmake/jansson.cmake would download, and
# WEZK_CASES a folder of other people's files for the tests.
PORT ?= 8000
WEB_MODULES := wezk_module
.PHONY: web web-module web-package web-tools check-web chromium

web: web-package node
	@node web/demo/serve.js build-web/site $(PORT)

# Emscripten expects a later Binaryen than conda-forge has for it, but works with this one.
EMSCRIPTEN := PATH='$(CURDIR)/.tools-web/bin':$$PATH EM_BINARYEN_ROOT='$(CURDIR)/.tools-web-binaryen' \
              EMCC_CFLAGS=-Wno-version-check

web-module: deps
	@scripts/conda-env scripts/environments/web.yml .tools-web
	@scripts/conda-env scripts/environments/web-binaryen.yml .tools-web-binaryen
	@$(EMSCRIPTEN) emcmake $(CMAKE) -S . -B build-web --log-level=WARNING -DWEZK_WERROR=ON \
	    -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' \
	    -DWEZK_JANSSON_ARCHIVE='$(abspath $(WEZK_JANSSON_ARCHIVE))'
	@$(EMSCRIPTEN) $(CMAKE) --build build-web -j $(JOBS) --target $(WEB_MODULES)

# The package is web/ with its dist/, and the page is build-web/site.
web-package: web-module
	@rm -rf web/dist build-web/site && mkdir -p build-web/site/example
	@cp -R web/src web/dist
	@cp src/gpu/js/*.js web/dist/worker
	@cp build-web/web/wezk.wasm LICENSE build-web/web/LICENSE.jansson web/dist
	@cp -R web/dist build-web/site/wezk
	@cp $(filter-out web/demo/serve.js,$(wildcard web/demo/*)) build-web/site
	@cp $(addprefix tests/data/groth16/poly-bn254/,circuit.zkey witness.wtns) build-web/site/example

web-tools: node
	@cd web && ($(NPM_INSTALL))

# conda-forge has no Chromium, so this is the one step that needs root. CHROMIUM may name a browser.
chromium: AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive
chromium:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || { $(AS_ROOT) apt-get update -qq && \
	    $(AS_ROOT) apt-get install -qqy --no-install-recommends chromium >/dev/null; }

# The downloads go on while the package compiles.
check-web: all
	@$(MAKE) chromium web-tools & $(MAKE) web-package WEB_MODULES=all; built=$$?; wait $$! && exit $$built
	web/node_modules/.bin/eslint --config web/eslint.config.js web src/gpu/js
	web/node_modules/.bin/tsc -p web
	scripts/on-lavapipe node --test --test-reporter=spec --test-concurrency=3 web/test/*.test.js
