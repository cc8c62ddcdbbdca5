# The CPU engine under ThreadSanitizer. GPU drivers are not built with it, so they would drown it out.
CHECKS += check-threads

# Older sanitizers cannot start on kernels that randomise addresses widely, so that is turned off.
check-threads: FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)
check-threads: deps
	@$(CONFIGURE) -B build-threads -DWEZK_TESTS=ON -DWEZK_SANITIZE=thread \
	    -DCMAKE_BUILD_TYPE=RelWithDebInfo -DCMAKE_C_FLAGS_RELWITHDEBINFO='-O1 -g1'
	@$(CMAKE) --build build-threads -j $(JOBS) --target faults.threads witness.threads
	cd tests && WEZK_TEST_FILTER='*_prove_on_the_cpu' \
	    TSAN_OPTIONS=halt_on_error=1 $(FIXED_ADDRESSES) ../build-threads/tests/faults.threads
	cd tests && TSAN_OPTIONS=halt_on_error=1 $(FIXED_ADDRESSES) ../build-threads/tests/witness.threads
