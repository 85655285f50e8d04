find_package(CLI11 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
add_executable(enprise_cli ${cli_sources})
set_target_properties(enprise_cli PROPERTIES
  OUTPUT_NAME enprise
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(enprise_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(enprise_cli PRIVATE ENPRISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(enprise_cli PRIVATE enprise ${enprise_libraries} CLI11::CLI11)
