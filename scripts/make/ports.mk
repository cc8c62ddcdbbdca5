# Other systems, from x86-64 Debian: aarch64 Linux under qemu, Windows under Wine, and macOS as far as
# the link. `make check-ports PORTS=...` picks among them.
CHECKS += check-ports
PORTS ?= aarch64-linux-gnu x86_64-w64-mingw32 aarch64-macos
.PHONY: check-ports

check-ports: all lint-tools
	@scripts/port-tools
	@for port in $(PORTS); do \
	    CMAKE='$(CMAKE)' JOBS=$(JOBS) scripts/checks/port $$port build/wezk || exit; \
	done
