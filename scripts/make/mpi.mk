# wezk-mpi, built against an Open MPI of its own and run on this machine alone.
CHECKS += check-mpi

check-mpi: lint-tools test-programs
	@scripts/conda-env scripts/environments/mpi.yml .tools-mpi
	@$(CONFIGURE) -B build-mpi -DWEZK_MPI=ON -DMPI_HOME='$(CURDIR)/.tools-mpi' -DWEZK_WERROR=ON \
	    -DCMAKE_C_FLAGS_RELWITHDEBINFO=-O0
	@$(CMAKE) --build build-mpi -j $(JOBS) --target wezk_mpi
	.tools/bin/clang-tidy --quiet -p build-mpi mpi/*.c
	cd tests && PATH='$(CURDIR)/.tools-mpi/bin':$$PATH WEZK='$(CURDIR)/build/wezk' \
	    WEZK_TOOLS='$(CURDIR)/build/tests' WEZK_MPI='$(CURDIR)/build-mpi/wezk-mpi' \
	    ../scripts/on-lavapipe bash mpi/ranks.sh
