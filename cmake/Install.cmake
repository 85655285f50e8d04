# The library with its CMake package, and the .deb. Each program installs itself.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/enprise)
install(TARGETS enprise EXPORT enprise_targets)
install(DIRECTORY include/enprise TYPE INCLUDE)
install(EXPORT enprise_targets NAMESPACE enprise:: FILE enprise-targets.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(enprise-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/enprise-config.cmake ${PROJECT_BINARY_DIR}/enprise-config-version.cmake
        DESTINATION ${package_folder})
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The enprise maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Covers, packs and counts placements of chess and fairy pieces, with proof.
This package holds the command, its board in the browser and the C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only programs that link the static library need the development packages.
file(STRINGS scripts/packages development REGEX "^build lib.*-dev")
list(TRANSFORM development REPLACE "^build +" "")
list(FILTER development EXCLUDE REGEX "cli11|httplib")
list(JOIN development ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
