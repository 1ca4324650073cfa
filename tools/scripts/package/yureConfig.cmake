# find_package(yure) gives these targets:
#   yure::yure     yure::yure-static      the runtime
#   yure::config   yure::config-static    rig files and settings, with the runtime
#   yure::fit                             makes a rig file for a character

if(TARGET yure::yure)
  return()
endif()

function(_yure_import target kind file)
  get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(yure::${target} ${kind} IMPORTED)
  set_target_properties(yure::${target} PROPERTIES
    IMPORTED_LOCATION "${prefix}/lib/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
    INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

_yure_import(yure SHARED libyure.so.@VERSION@)
_yure_import(yure-static STATIC libyure.a m)
_yure_import(config SHARED libyure-config.so.@VERSION@ yure::yure)
_yure_import(fit SHARED libyure-fit.so.@VERSION@ yure::yure)
_yure_import(config-static STATIC libyure-config.a yure::yure-static)
