# Compiles the text of games/*.quod into the target, so that the program needs no files beside it.
function(quod_embed_games target)
  file(GLOB games CONFIGURE_DEPENDS games/*.quod)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${games})
  set(entries "")
  foreach(game IN LISTS games)
    get_filename_component(name ${game} NAME_WE)
    file(READ ${game} text)
    string(APPEND entries "    {\"${name}\", R\"quod(${text})quod\"},\n")
  endforeach()
  set(generated ${PROJECT_BINARY_DIR}/generated/library_entries.cpp)
  file(CONFIGURE OUTPUT ${generated} @ONLY CONTENT [=[
#include "lang/library.h"

std::span<const quod::LibraryEntry> quod::library_entries() {
  static constexpr LibraryEntry kEntries[] = {
@entries@  };
  return kEntries;
}
]=])
  target_sources(${target} PRIVATE ${generated})
endfunction()
