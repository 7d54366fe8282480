# Thimble for one board. `cargo thimble sdk` writes this folder; do not edit it.
#   include(thimble/thimble.cmake)
#   target_link_libraries(game PRIVATE thimble::thimble)
# On the Game Boy Advance, thimble::iwram is the same library as ARM code for IWRAM.

function(thimble_import name file)
    if(TARGET thimble::${name} OR NOT EXISTS "${file}")
        return()
    endif()
    add_library(thimble::${name} STATIC IMPORTED GLOBAL)
    set_target_properties(thimble::${name} PROPERTIES IMPORTED_LOCATION "${file}")
    target_include_directories(thimble::${name} INTERFACE "${CMAKE_CURRENT_LIST_DIR}/include")
    # What the game does not call drops out.
    if(APPLE)
        target_link_options(thimble::${name} INTERFACE LINKER:-dead_strip)
    elseif(NOT MSVC)
        target_link_options(thimble::${name} INTERFACE LINKER:--gc-sections)
    endif()
endfunction()

thimble_import(thimble "${CMAKE_CURRENT_LIST_DIR}/lib/libthimble.a")
thimble_import(iwram "${CMAKE_CURRENT_LIST_DIR}/lib/libthimble-iwram.a")
