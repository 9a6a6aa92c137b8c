# libgantry: the runtime, the emulator and the algorithms, compiled once for a shared and a static library.

find_package(Threads REQUIRED)
set(kernels "${PROJECT_SOURCE_DIR}/kernels")
set(public_folders "${CMAKE_CURRENT_SOURCE_DIR}/include" "${kernels}/include")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c emulator/*.c "${kernels}/src/*.c")
add_library(gantry_objects OBJECT ${sources})
set_target_properties(gantry_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(gantry_objects PRIVATE ${public_folders})
target_compile_definitions(gantry_objects PRIVATE
    GANTRY_DETAIL_NO_SITES GT_VERSION="${PROJECT_VERSION}" GT_TOOLKIT_LIBRARIES="${CudaHeaders_LIBRARY_DIR}")
target_compile_options(gantry_objects PRIVATE "-iquote${CMAKE_CURRENT_SOURCE_DIR}/src" -fno-semantic-interposition)
target_link_libraries(gantry_objects PRIVATE CudaHeaders::CudaHeaders)
gantry_strict_warnings(gantry_objects)

# Embeds the files under BASE that match the patterns, as the table NAME.
function(embed name base)
    list(TRANSFORM ARGN PREPEND "${base}/")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    gantry_embed_files(gantry_objects ${name} "${base}" ${files})
endfunction()

embed(gantry_device_headers "${CMAKE_CURRENT_SOURCE_DIR}/device" *.cuh)
embed(gantry_launch_headers "${CMAKE_CURRENT_SOURCE_DIR}/src/headers" *.cuh)
embed(gantry_standard_headers "${CMAKE_CURRENT_SOURCE_DIR}/src/cuda/standard" *)
embed(gantry_emulator_prelude "${CMAKE_CURRENT_SOURCE_DIR}/emulator/prelude" *)
embed(gantry_algorithm_sources "${kernels}/src" *.cu)
embed(gantry_algorithm_headers "${kernels}/src/headers" *.cuh)

add_library(gantry SHARED $<TARGET_OBJECTS:gantry_objects>)
add_library(gantry_static STATIC $<TARGET_OBJECTS:gantry_objects>)
set_target_properties(gantry PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(gantry_static PROPERTIES OUTPUT_NAME gantry)

# The script hides what the visibility flag can't, such as NVTX's symbols.
target_link_options(gantry PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")

foreach(library gantry gantry_static)
    add_library(Gantry::${library} ALIAS ${library})
    foreach(folder IN LISTS public_folders)
        target_include_directories(${library} INTERFACE "$<BUILD_INTERFACE:${folder}>")
    endforeach()
    target_compile_features(${library} INTERFACE c_std_11)
    target_link_libraries(${library} PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)
endforeach()
