# Witnesses from every release of circom 2 that npm has, against each release's own calculator.
CHECKS += check-circom
.PHONY: circom-tools

circom-tools: node
	@cd scripts/circom && ($(NPM_INSTALL))

# Each release has every circuit that it can compile, and between them both primes and all levels.
# BLS12-381 came with 2.0.6, and buses with 2.2.
check-circom: BUILDS = \
    $(foreach release,2.0.3 2.0.5, \
        operators-$(release)-bn128-O2 paths-$(release)-bn128-O1 loops-$(release)-bn128-O0) \
    $(foreach release,2.0.6 2.1.0 2.1.3 2.1.6 2.2.2, \
        operators-$(release)-bn128-O0 paths-$(release)-bls12381-O2 loops-$(release)-bn128-O1) \
    $(foreach release,2.0.8 2.1.2 2.1.4 2.1.9 2.2.3, \
        operators-$(release)-bls12381-O1 paths-$(release)-bn128-O0 loops-$(release)-bls12381-O2) \
    buses-2.2.2-bn128-O0 buses-2.2.3-bn128-O2 \
    $(foreach level,O0 O1 O2,random-2.1.9-bn128-$(level) random-2.2.3-bls12381-$(level))
check-circom: test-programs circom-tools
	rm -rf build/circom
	printf '%s\n' $(BUILDS) | xargs -n 4 -P $(JOBS) node scripts/node/circom-oracle.mjs build/circom 40
	cd tests && ../build/tests/witness.answers ../build/circom
