# find_package(Gantry [COMPONENTS gantry gantrydoc]) gives whichever of these are installed:
#
#   Gantry::gantry, Gantry::gantry_static, gantry_embed_kernels()     the component `gantry`
#   Gantry::gantrydoc, gantry_add_docs()                              the component `gantrydoc`

if(CMAKE_VERSION VERSION_LESS 3.21)
    set(Gantry_FOUND FALSE)
    set(Gantry_NOT_FOUND_MESSAGE "Gantry needs CMake 3.21 or later.")
    return()
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/GantryRuntimeTargets.cmake")
    find_package(Threads QUIET)
    include("${CMAKE_CURRENT_LIST_DIR}/GantryRuntimeTargets.cmake")
    get_target_property(gantry_headers Gantry::gantry INTERFACE_INCLUDE_DIRECTORIES)
    set_target_properties(Gantry::gantry PROPERTIES GANTRY_DEVICE_HEADERS "${gantry_headers}")
    unset(gantry_headers)
    include("${CMAKE_CURRENT_LIST_DIR}/GantryEmbedKernels.cmake")
endif()
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/GantryDocgenTargets.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/GantryDocgenTargets.cmake")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/GantryAddDocs.cmake")

foreach(gantry_component IN LISTS Gantry_FIND_COMPONENTS)
    if(TARGET Gantry::${gantry_component})
        set(Gantry_${gantry_component}_FOUND TRUE)
    elseif(Gantry_FIND_REQUIRED_${gantry_component})
        set(Gantry_FOUND FALSE)
        set(Gantry_NOT_FOUND_MESSAGE "Gantry is installed without the component '${gantry_component}'.")
    endif()
endforeach()
cmake_policy(POP)
