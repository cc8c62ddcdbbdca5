# The rust-rapidsnark crate links rapidsnark's own dependencies by name too. Linker scripts answer to
# all of the names, in a folder of their own so that no other program takes one for the real GMP.
foreach(name rapidsnark fr fq gmp)
  set(script ${PROJECT_BINARY_DIR}/rust-rapidsnark/lib${name}.so)
  file(CONFIGURE OUTPUT ${script} CONTENT "INPUT(../librapidsnark.so)\n")
  install(FILES ${script} DESTINATION ${CMAKE_INSTALL_LIBDIR}/rust-rapidsnark)
endforeach()
