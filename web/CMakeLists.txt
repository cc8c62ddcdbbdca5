# The npm package's WebAssembly module. `make web-package` runs this, and puts the package together.
find_program(WEZK_WASM_OPT wasm-opt HINTS $ENV{EM_BINARYEN_ROOT}/bin REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_executable(wezk_linked ${sources})
set_target_properties(wezk_linked PROPERTIES SUFFIX .wasm)
target_link_libraries(wezk_linked PRIVATE wezk_static wezk::jansson)
# wasm-opt runs below, not here, and needs the functions' names. With the stack first in memory,
# overflowing it traps.
target_link_options(wezk_linked PRIVATE -O1 --profiling-funcs --no-entry -sSTANDALONE_WASM
                    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB LINKER:--stack-first)

# Asyncify lets C wait for a promise, by rewriting every function that can be on the stack when one
# of these imports is called.
set(waiting_imports gpu.find gpu.open gpu.compile gpu.dispatch gpu.wait gpu.mapped host.read
                    host.progress)
# It must assume that any call through a pointer waits. These functions make such calls but never
# wait, and rewriting them would slow the arithmetic.
set(exempt_functions *printf* *qsort* wz_fq* wz_point_* wz_affine_* wz_lines_* wz_pairing*
                     wz_buckets_* wz_operate)
list(JOIN waiting_imports , waiting_imports)
list(JOIN exempt_functions , exempt_functions)

# Defines the target NAME_module, which makes NAME.wasm. Further arguments are for wasm-opt.
function(wezk_add_module name)
  add_custom_command(
    OUTPUT ${name}.wasm
    COMMAND ${WEZK_WASM_OPT} $<TARGET_FILE:wezk_linked> -o ${name}.wasm --enable-bulk-memory
            --enable-sign-ext --enable-nontrapping-float-to-int --enable-mutable-globals
            --asyncify --pass-arg=asyncify-imports@${waiting_imports}
            --pass-arg=asyncify-removelist@${exempt_functions} ${ARGN}
    DEPENDS wezk_linked
    VERBATIM)
  add_custom_target(${name}_module ALL DEPENDS ${name}.wasm)
endfunction()

wezk_add_module(wezk -O2 --strip-debug --strip-producers)
# For the tests: it traps, with a named stack, if a function that was not rewritten ever waits.
wezk_add_module(asserting --pass-arg=asyncify-asserts -O1 --debuginfo)

configure_file(${jansson_SOURCE_DIR}/LICENSE LICENSE.jansson COPYONLY)
