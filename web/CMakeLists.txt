# The npm package's WebAssembly modules. `make web-package` runs this, and puts the package together.
find_program(WEZK_WASM_OPT wasm-opt HINTS $ENV{EM_BINARYEN_ROOT}/bin REQUIRED)

# Asyncify lets C wait for a promise, by rewriting every function that can be on the stack when one
# of these imports is called.
set(waiting_imports gpu.find gpu.open gpu.compile gpu.dispatch gpu.wait gpu.reach gpu.mapped
                    host.read host.progress host.receive)
# It must assume that any call through a pointer waits. These functions make such calls but never
# wait, and rewriting them would slow the arithmetic.
set(exempt_functions *printf* *qsort* wz_fq* wz_point_* wz_affine_* wz_lines_* wz_pairing*
                     wz_buckets_*)
list(JOIN waiting_imports , waiting_imports)
list(JOIN exempt_functions , exempt_functions)

# Makes NAME.wasm from a linked program. Further arguments are for wasm-opt.
function(wezk_rewrite name linked)
  add_custom_command(
    OUTPUT ${name}.wasm
    COMMAND ${WEZK_WASM_OPT} $<TARGET_FILE:${linked}> -o ${name}.wasm --enable-bulk-memory
            --enable-sign-ext --enable-nontrapping-float-to-int --enable-mutable-globals
            --asyncify --pass-arg=asyncify-imports@${waiting_imports}
            --pass-arg=asyncify-removelist@${exempt_functions} ${ARGN}
    DEPENDS ${linked}
    VERBATIM)
  add_custom_target(${name}_module ALL DEPENDS ${name}.wasm)
endfunction()

# Makes NAME.wasm, with the exports in native/FOLDER. For the tests it also makes NAME-asserting.wasm,
# which traps, with a named stack, if a function that was not rewritten ever waits.
function(wezk_add_module name folder)
  file(GLOB sources CONFIGURE_DEPENDS native/*.c native/${folder}/*.c)
  set(linked ${name}_linked)
  add_executable(${linked} ${sources})
  set_target_properties(${linked} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${linked} PRIVATE wezk_static wezk::jansson)
  # wasm-opt runs afterwards, not here, and needs the functions' names. With the stack first in
  # memory, overflowing it traps.
  target_link_options(${linked} PRIVATE -O1 --profiling-funcs --no-entry -sSTANDALONE_WASM
                      -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB LINKER:--stack-first)
  wezk_rewrite(${name} ${linked} -O2 --strip-debug --strip-producers)
  wezk_rewrite(${name}-asserting ${linked} --pass-arg=asyncify-asserts -O1 --debuginfo)
endfunction()

wezk_add_module(ceremony ceremony)
string(APPEND exempt_functions ,wz_operate) # Only the other module computes witnesses.
wezk_add_module(wezk prover)

configure_file(${jansson_SOURCE_DIR}/LICENSE LICENSE.jansson COPYONLY)
