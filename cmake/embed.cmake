# Turns each of FILES, relative to ROOT, into a string in OUT/wgsl.c, declared in OUT/wgsl.h.
set(header "/* Generated from the .wgsl files. */\n#ifndef WZ_WGSL_H\n#define WZ_WGSL_H\n")
set(source "/* Generated from the .wgsl files. */\n#include \"wgsl.h\"\n")
foreach(file ${FILES})
  string(REGEX REPLACE "\\.wgsl$" "" name "wz_wgsl_${file}")
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${ROOT}/${file} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND header "extern const char ${name}[];\n")
  string(APPEND source "const char ${name}[] = {${bytes}0};\n")
endforeach()
file(WRITE ${OUT}/wgsl.c "${source}")
# Left alone when it is unchanged, so that editing a kernel recompiles one file.
file(CONFIGURE OUTPUT ${OUT}/wgsl.h CONTENT "${header}#endif\n" @ONLY)
