# The contracts of `wezk export solidity`, compiled with solc and run on an EVM.
CHECKS += check-solidity
.PHONY: evm-tools

evm-tools: node
	@cd scripts/evm && ($(NPM_INSTALL))

check-solidity: test-programs node-tools evm-tools
	cd scripts/evm && eslint --config ../node/eslint.config.mjs .
	WEZK=build/wezk WEZK_TOOLS=build/tests node --test-reporter=spec scripts/evm/verifier.test.mjs
