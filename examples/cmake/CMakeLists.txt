cmake_minimum_required(VERSION 3.22)
project(queens LANGUAGES CXX)

# An installed enprise, or with -DENPRISE_GIT=URL one that is fetched and built here.
if(ENPRISE_GIT)
  include(FetchContent)
  FetchContent_Declare(enprise GIT_REPOSITORY ${ENPRISE_GIT} GIT_TAG HEAD)
  FetchContent_MakeAvailable(enprise)
else()
  find_package(enprise 1 REQUIRED)
endif()

add_executable(queens queens.cpp)
target_link_libraries(queens PRIVATE enprise::enprise)
