# Builds the peers' programs into $(BIN), where compare.py looks for them. See README.md.
BUILD ?= ../../build-peers
NVCC ?= nvcc
CUDA_ARCH ?= native

BIN := $(BUILD)/bin
CRATES := $(BUILD)/crates
SPPARK_PROGRAMS := $(foreach curve,bn254 bls12-381,\
	$(foreach work,msm-g1 msm-g2 ntt,$(BIN)/sppark-$(work)-$(curve)))

# sppark finishes each MSM on the host, with blst: give it the fast x86-64 instructions.
BLST_FLAGS := -O2 $(if $(filter x86_64,$(shell uname -m)),-D__ADX__)
SPPARK_COMMON := $(BUILD)/all_gpus.o $(BUILD)/blst_server.o $(BUILD)/blst_assembly.o
SPPARK_INPUTS := $(wildcard sppark/*.hpp) $(SPPARK_COMMON)
SPPARK_NVCC := $(NVCC) -std=c++17 -arch=$(CUDA_ARCH) $(BLST_FLAGS) -I$(CRATES)/sppark/sppark \
	-I$(CRATES)/blst/blst/src -DTAKE_RESPONSIBILITY_FOR_ERROR_MESSAGE \
	-Xcompiler -Wno-subobject-linkage
FEATURE_bn254 := -DFEATURE_BN254
FEATURE_bls12-381 := -DFEATURE_BLS12_381

.PHONY: all
all: $(SPPARK_PROGRAMS)

$(BIN)/sppark-msm-g1-%: sppark/msm.cu $(SPPARK_INPUTS) | $(BIN)
	$(SPPARK_NVCC) $(FEATURE_$*) -DGROUP=1 -o $@ $< $(SPPARK_COMMON)

$(BIN)/sppark-msm-g2-%: sppark/msm.cu $(SPPARK_INPUTS) | $(BIN)
	$(SPPARK_NVCC) $(FEATURE_$*) -DGROUP=2 -o $@ $< $(SPPARK_COMMON)

$(BIN)/sppark-ntt-%: sppark/ntt.cu $(SPPARK_INPUTS) | $(BIN)
	$(SPPARK_NVCC) $(FEATURE_$*) -o $@ $< $(SPPARK_COMMON)

$(BUILD)/all_gpus.o: $(CRATES)/fetched
	$(SPPARK_NVCC) -c -o $@ $(CRATES)/sppark/sppark/util/all_gpus.cpp

$(BUILD)/blst_server.o: $(CRATES)/fetched
	$(CC) $(BLST_FLAGS) -fno-builtin -fPIC -c -o $@ $(CRATES)/blst/blst/src/server.c

$(BUILD)/blst_assembly.o: $(CRATES)/fetched
	$(CC) $(BLST_FLAGS) -fPIC -c -o $@ $(CRATES)/blst/blst/build/assembly.S

$(CRATES)/fetched: sppark/Cargo.lock
	cargo vendor --quiet --locked --manifest-path sppark/Cargo.toml $(CRATES)
	touch $@

$(BIN):
	mkdir -p $@
