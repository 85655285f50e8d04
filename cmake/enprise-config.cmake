# The library is static, so its users link what it links. Libraries with no CMake package of their
# own are named by the paths at which the build found them.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)

include(${CMAKE_CURRENT_LIST_DIR}/enprise-targets.cmake)
