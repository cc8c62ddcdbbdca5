# The npm package in web/: `make web` builds it and serves its page, and `make check-web` tests it.
# WEZK_JANSSON_ARCHIVE may name a copy of the archive that cmake/jansson.cmake would download, and
# WEZK_CASES a folder of other people's files for the tests.
PORT ?= 8000
WEB_MODULES := wezk_module ceremony_module
.PHONY: web web-module web-package web-tools check-web browsers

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
web-package: web-module web-tools
	@rm -rf web/dist build-web/site && mkdir -p build-web/site/example
	@cp -R web/src web/dist
	@cp src/gpu/js/*.js web/dist/worker
	@cp $(addprefix build-web/web/,wezk.wasm ceremony.wasm LICENSE.jansson) LICENSE web/dist
	@cp -R web/dist build-web/site/wezk
	@node web/commonjs.js
	@cp $(filter-out web/demo/serve.js,$(wildcard web/demo/*)) build-web/site
	@cp $(addprefix tests/data/groth16/poly-bn254/,circuit.zkey witness.wtns) build-web/site/example

web-tools: node
	@cd web && ($(NPM_INSTALL))

# conda-forge has no Chromium, so this is the one step that needs root. CHROMIUM and FIREFOX may each
# name a browser.
browsers: AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive
browsers: MISSING = $(shell command -v "$${CHROMIUM:-chromium}" >/dev/null || echo chromium) \
                    $(shell command -v "$${FIREFOX:-firefox-esr}" >/dev/null || echo firefox-esr)
browsers:
	@$(if $(strip $(MISSING)),$(AS_ROOT) apt-get update -qq && \
	    $(AS_ROOT) apt-get install -qqy --no-install-recommends $(MISSING) >/dev/null)

# The downloads go on while the package compiles.
check-web: all
	@$(MAKE) browsers web-tools & $(MAKE) web-module WEB_MODULES=all; built=$$?; wait $$! && exit $$built
	@$(MAKE) -o web-module web-package
	web/node_modules/.bin/eslint --config web/eslint.config.js web src/gpu/js
	web/node_modules/.bin/tsc -p web
	scripts/on-lavapipe node --test --test-reporter=spec --test-concurrency=3 web/test/*.test.js
