# The test card, which tests put in VK_DRIVER_FILES. It keeps count across Vulkan's instances, so it
# is never unloaded.
find_library(LAVAPIPE vulkan_lvp REQUIRED)
add_library(cards.driver MODULE cards/driver/card.c)
set_target_properties(cards.driver PROPERTIES PREFIX "")
target_include_directories(cards.driver PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(cards.driver PRIVATE LAVAPIPE="${LAVAPIPE}")
target_link_options(cards.driver PRIVATE LINKER:-z,nodelete)
target_link_libraries(cards.driver PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
file(GENERATE OUTPUT cards.driver.json CONTENT "{\"file_format_version\": \"1.0.1\", \"ICD\":
  {\"api_version\": \"1.3.0\", \"library_path\": \"$<TARGET_FILE:cards.driver>\"}}\n")

foreach(program cards.slow cards.small cards.tiers)
  add_dependencies(${program} cards.driver)
  target_compile_definitions(${program} PRIVATE CARD_DRIVER="${CMAKE_CURRENT_BINARY_DIR}/cards.driver")
endforeach()
