# A project that uses Yure. The install suite copies the programs in beside it.
cmake_minimum_required(VERSION 3.18)
project(game C CXX)

function(program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

if(YURE_URL)
  include(FetchContent)
  FetchContent_Declare(yure GIT_REPOSITORY "${YURE_URL}" GIT_TAG main SOURCE_SUBDIR tools/cmake)
  FetchContent_MakeAvailable(yure)
  program(sway-fetched sway.cpp yure::yure)
  program(load-fetched load.c yure::config)
  return()
endif()

find_package(yure 99 QUIET)
if(yure_FOUND)
  message(FATAL_ERROR "Yure passed for a version that it is not")
endif()
find_package(yure 1.0 REQUIRED)

program(sway-shared sway.c yure::yure)
program(sway-static sway.cpp yure::yure-static)
program(load-shared load.cpp yure::config)
program(load-static load.c yure::config-static)
