# gantry_embed_kernels(TARGET FILE.cu... [INCLUDE_DIRECTORIES folder...] [DEFINITIONS NAME=VALUE...]
#                      [ARCHITECTURES 80 90...])
#
# Builds each file, and the headers that it includes in quotes, into TARGET. For blur.cu it writes "blur.cu.h", which
# declares
#
#     gantry_module *blur_module(gantry_device *device);
#
# With ARCHITECTURES, nvcc compiles the kernels now, so that the program needs no NVRTC.

function(_gantry_compile_fatbin source fatbin)
    find_program(GANTRY_NVCC nvcc HINTS ${CUDAToolkit_ROOT} ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
    if(NOT GANTRY_NVCC)
        message(FATAL_ERROR "gantry_embed_kernels: ARCHITECTURES needs nvcc, which wasn't found.")
    endif()
    set(folders ${arg_INCLUDE_DIRECTORIES} "$<TARGET_PROPERTY:Gantry::gantry,GANTRY_DEVICE_HEADERS>")
    list(TRANSFORM folders PREPEND -I)
    list(TRANSFORM arg_DEFINITIONS PREPEND -D)
    list(TRANSFORM arg_ARCHITECTURES REPLACE "^(.+)$" "-gencode=arch=compute_\\1,code=[sm_\\1,compute_\\1]")
    add_custom_command(OUTPUT "${fatbin}" DEPENDS "${source}" DEPFILE "${fatbin}.d" VERBATIM
        COMMAND "${GANTRY_NVCC}" -fatbin -std=c++17 ${arg_ARCHITECTURES} ${folders} ${arg_DEFINITIONS}
                -MD -MF "${fatbin}.d" -o "${fatbin}" "${source}")
endfunction()

function(gantry_embed_kernels target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INCLUDE_DIRECTORIES;DEFINITIONS;ARCHITECTURES")
    if(NOT TARGET ${target} OR NOT arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "gantry_embed_kernels: give a target, and then its .cu files.")
    endif()
    list(TRANSFORM arg_INCLUDE_DIRECTORIES REPLACE "^([^/].*)$" "${CMAKE_CURRENT_SOURCE_DIR}/\\1")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/gantry-kernels-${target}")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GantryWriteKernels.cmake")

    foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source FILENAME file)
        cmake_path(GET source STEM LAST_ONLY stem)
        string(MAKE_C_IDENTIFIER "${stem}_module" function)
        get_target_property(taken ${target} GANTRY_EMBEDDED)
        if(function IN_LIST taken)
            message(FATAL_ERROR "gantry_embed_kernels: two files of ${target} would both give ${function}().")
        endif()
        set_property(TARGET ${target} APPEND PROPERTY GANTRY_EMBEDDED ${function})

        file(CONFIGURE OUTPUT "${folder}/${file}.h" CONTENT [[
#pragma once
#include <gantry/gantry.h>
#ifdef __cplusplus
extern "C"
#endif
gantry_module *${function}(gantry_device *device);
]])
        set(fatbin "")
        if(arg_ARCHITECTURES)
            set(fatbin "${folder}/${function}.fatbin")
            _gantry_compile_fatbin("${source}" "${fatbin}")
        endif()
        set(output "${folder}/${function}.c")
        get_property(enabled GLOBAL PROPERTY ENABLED_LANGUAGES)
        if(NOT "C" IN_LIST enabled)
            set(output "${folder}/${function}.cpp")
        endif()
        add_custom_command(OUTPUT "${output}" DEPENDS "${source}" ${fatbin} "${script}" DEPFILE "${output}.d"
            COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${source}" "-DFUNCTION=${function}" "-DOUTPUT=${output}"
                    "-DFATBIN=${fatbin}" "-DFOLDERS=${arg_INCLUDE_DIRECTORIES}" "-DDEFINITIONS=${arg_DEFINITIONS}"
                    -P "${script}"
            COMMENT "Embedding ${file}" VERBATIM)
        target_sources(${target} PRIVATE "${output}")
    endforeach()
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()
