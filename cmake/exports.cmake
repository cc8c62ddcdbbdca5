# Lists for the linker what wezk's DLL exports: the functions that the headers mark WEZK_API. A mark
# in the code would also make every program that links the static library export them.
file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/wezk/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
set(exports EXPORTS)
foreach(header ${public_headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "\nWEZK_API[^(]*" declarations "${text}")
  list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
  list(APPEND exports ${declarations})
endforeach()
list(JOIN exports "\n" exports)
file(CONFIGURE OUTPUT ${generated}/wezk.def CONTENT "${exports}\n")
target_sources(wezk_shared PRIVATE ${generated}/wezk.def)
