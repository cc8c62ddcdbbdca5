# The Python package, and the server, whose tests and benchmark are in Python.
CHECKS += check-python-lint check-server
.PHONY: python-tools

PYTHON_BIN := $(CURDIR)/.tools-python/bin
PYTEST := PYTHONDONTWRITEBYTECODE=1 scripts/on-lavapipe '$(PYTHON_BIN)/pytest' -q -p no:cacheprovider

python-tools:
	@cmp -s scripts/environments/python.txt .tools-python/python.txt || { \
	    python3 -m venv --clear .tools-python && \
	    .tools-python/bin/pip install --quiet --disable-pip-version-check \
	        --requirement scripts/environments/python.txt && \
	    cp scripts/environments/python.txt .tools-python; }

check-python-lint: python-tools
	.tools-python/bin/ruff check --quiet --no-cache
	.tools-python/bin/ruff format --quiet --no-cache --diff
	.tools-python/bin/mypy --no-error-summary --cache-dir build/mypy

check-server: test-programs python-tools node-tools
	$(PYTEST) tests/server
