# The Python package, and the server, whose tests and benchmark are in Python.
CHECKS += check-python-lint check-python check-server
.PHONY: python-tools wheel

PYTEST := PYTHONDONTWRITEBYTECODE=1 scripts/on-lavapipe .tools-python/bin/pytest -q -p no:cacheprovider

python-tools:
	@cmp -s scripts/environments/python.txt .tools-python/python.txt || { \
	    python3 -m venv --clear .tools-python && \
	    .tools-python/bin/pip install --quiet --disable-pip-version-check \
	        --requirement scripts/environments/python.txt && \
	    cp scripts/environments/python.txt .tools-python; }

wheel: deps python-tools
	.tools-python/bin/pip wheel --quiet --wheel-dir build .

check-python-lint: HEADERS = $(shell python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
check-python-lint: python-tools lint-tools
	.tools-python/bin/ruff check --quiet --no-cache
	.tools-python/bin/ruff format --quiet --no-cache --diff
	.tools-python/bin/mypy --no-error-summary --cache-dir build/mypy
	.tools/bin/clang-tidy --quiet --header-filter=python/native python/native/*.c -- -std=c11 \
	    -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers \
	    -DPy_LIMITED_API=0x030b0000 -Iinclude -Isrc -isystem '$(HEADERS)'

check-python: deps python-tools node-tools
	scripts/on-lavapipe scripts/checks/wheel build/python
	.tools-python/bin/pip install --quiet --upgrade --target build/python/site build/python/*.whl
	PYTHONPATH='$(CURDIR)/build/python/site' $(PYTEST) tests/python

check-server: test-programs python-tools node-tools
	$(PYTEST) tests/server
