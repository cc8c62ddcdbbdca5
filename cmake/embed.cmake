# Turns each of FILES, relative to ROOT and named *.KIND, into a string in OUT/KIND.c, declared in
# OUT/KIND.h.
string(TOUPPER "WZ_${KIND}_H" guard)
set(header "/* Generated from the .${KIND} files. */\n#ifndef ${guard}\n#define ${guard}\n")
set(source "/* Generated from the .${KIND} files. */\n#include \"${KIND}.h\"\n")
foreach(file ${FILES})
  string(REGEX REPLACE "\\.${KIND}$" "" name "wz_${KIND}_${file}")
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${ROOT}/${file} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND header "extern const char ${name}[];\n")
  string(APPEND source "const char ${name}[] = {${bytes}0};\n")
endforeach()
file(WRITE ${OUT}/${KIND}.c "${source}")
# Left alone when it is unchanged, so that editing a kernel recompiles one file.
file(CONFIGURE OUTPUT ${OUT}/${KIND}.h CONTENT "${header}#endif\n" @ONLY)
