# The published rust-rapidsnark crate against an installed wezk, as docs/migrating.md has it.
CHECKS += check-rust-rapidsnark
.PHONY: check-rust-rapidsnark

check-rust-rapidsnark: INSTALLED := $(CURDIR)/build/installed
check-rust-rapidsnark: export RAPIDSNARK_LIB_DIR = $(INSTALLED)/lib/rust-rapidsnark
check-rust-rapidsnark: all rust-tools
	@$(CMAKE) --install build --prefix '$(INSTALLED)' >/dev/null
	cd tests/compat/crate && cargo fmt --check && cargo clippy --all-targets -- -D warnings
	cd tests/compat/crate && LD_LIBRARY_PATH='$(INSTALLED)/lib' WEZK_DEVICE=cpu cargo test
