# For FetchContent or add_subdirectory: the static libraries yure::yure and yure::config.
# The project itself is built by premake5.lua.
cmake_minimum_required(VERSION 3.18)
project(yure C)
include(FetchContent)
get_filename_component(top ../.. ABSOLUTE)

# Sets YURE_<name>_DIR to the folder with this header: the system's, or else a fetched release's.
function(yure_find name header repository tag folder)
  find_path(YURE_${name}_DIR ${header})
  if(NOT YURE_${name}_DIR)
    FetchContent_Declare(yure_${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(yure_${name})
    FetchContent_GetProperties(yure_${name} SOURCE_DIR fetched)
    set(YURE_${name}_DIR "${fetched}/${folder}" PARENT_SCOPE)
  endif()
endfunction()

function(yure_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${top}/${folder}/*.c")
  add_library(yure_${name} STATIC ${sources})
  add_library(yure::${name} ALIAS yure_${name})
  target_include_directories(yure_${name} PUBLIC "${top}/include" PRIVATE ${ARGN})
  # Only tools/fuse.sh can join these files, whose private names clash.
  set_target_properties(yure_${name} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  if(MSVC)
    target_compile_options(yure_${name} PRIVATE /fp:precise -D_CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(yure_${name} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -DYURE_EXACT_FLAGS)
    target_link_libraries(yure_${name} PUBLIC m)
  endif()
endfunction()

yure_find(CGLM cglm/struct/vec3.h https://github.com/recp/cglm v0.8.8 include)
yure_find(JSMN jsmn.h https://github.com/zserge/jsmn v1.1.0 .)
yure_library(yure runtime "${top}/runtime" "${YURE_CGLM_DIR}")
yure_library(config tools/config "${top}/tools" "${YURE_JSMN_DIR}")
target_link_libraries(yure_config PUBLIC yure::yure)
