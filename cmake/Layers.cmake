# quod_layer(FOLDER USES ... [PRIVATE ...]) makes src/FOLDER one static library.
#
# src/ itself is on no include path. Each layer exports a directory that holds only a link to its own folder, so
# `#include "rules/game.h"` compiles only in a target that uses `rules`.
function(quod_layer folder)
  cmake_parse_arguments(layer "" "" "USES;PRIVATE" ${ARGN})
  string(REPLACE "/" "_" name "quod_${folder}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  add_library(${name} STATIC ${sources})

  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  get_filename_component(parent ${view}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${folder} ${view}/${folder} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${view} ${PROJECT_SOURCE_DIR}/include)

  foreach(used IN LISTS layer_USES)
    string(REPLACE "/" "_" lower "quod_${used}")
    if(TARGET ${lower})
      set(used ${lower})
    endif()
    target_link_libraries(${name} PUBLIC ${used})
  endforeach()
  target_link_libraries(${name} PRIVATE ${layer_PRIVATE})
endfunction()
