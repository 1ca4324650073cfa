# A project that uses an installed Yure. The install suite copies the programs in beside it.
cmake_minimum_required(VERSION 3.13)
project(game C CXX)

find_package(yure 99 QUIET)
if(yure_FOUND)
  message(FATAL_ERROR "Yure passed for a version that it is not")
endif()
find_package(yure 1.0 REQUIRED)

function(program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

program(sway-shared sway.c yure::yure)
program(sway-static sway.cpp yure::yure-static)
program(load-shared load.cpp yure::config)
program(load-static load.c yure::config-static)
