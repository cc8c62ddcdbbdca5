# The npm package in web/: `make web` builds it and serves its page, and `make check-web` tests it.
PORT ?= 8000
.PHONY: web web-package web-tools check-web chromium

web: web-package node
	@node web/demo/serve.js build-web/site $(PORT)

web-package: deps
	@scripts/conda-env scripts/environments/web.yml .tools-web
	@scripts/conda-env scripts/environments/web-binaryen.yml .tools-web-binaryen
	@PATH='$(CURDIR)/.tools-web/bin':$$PATH EM_BINARYEN_ROOT='$(CURDIR)/.tools-web-binaryen' \
	    $(MAKE) -s -C web -j $(JOBS) CMAKE='$(CMAKE)'

web-tools: node
	@cd web && ($(NPM_INSTALL))

# conda-forge has no Chromium, so this is the one step that needs root. CHROMIUM may name a browser.
chromium: AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive
chromium:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || { $(AS_ROOT) apt-get update -qq && \
	    $(AS_ROOT) apt-get install -qqy --no-install-recommends chromium >/dev/null; }

# The downloads go on while the package compiles.
check-web: all
	@$(MAKE) chromium web-tools & $(MAKE) web-package; built=$$?; wait $$! && exit $$built
	web/node_modules/.bin/eslint --config web/eslint.config.js web src/gpu/js
	web/node_modules/.bin/tsc -p web
	scripts/on-lavapipe node --test --test-reporter=spec --test-concurrency=3 web/test/*.test.js
