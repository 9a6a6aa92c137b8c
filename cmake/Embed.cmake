# gantry_embed_files(TARGET NAME BASE FILE...)
#
# Builds files into TARGET. It writes NAME.h, which TARGET's sources include, and which declares
#
#     extern const struct NAME_file { const char *path; const char *text; size_t size; } NAME[];
#
# Each path is relative to BASE, each text ends in a NUL that the size leaves out, and a NULL path ends the table.

if(CMAKE_SCRIPT_MODE_FILE)
    set(arrays "")
    set(rows "")
    set(index 0)
    foreach(file IN LISTS FILES)
        file(READ "${file}" hex HEX)
        string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
        string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
        file(RELATIVE_PATH path "${BASE}" "${file}")
        string(APPEND arrays "static const unsigned char file${index}[] = {\n${bytes}0};\n")
        string(APPEND rows "    {\"${path}\", (const char *)file${index}, sizeof file${index} - 1},\n")
        math(EXPR index "${index} + 1")
    endforeach()
    file(WRITE "${OUTPUT}"
         "#include \"${NAME}.h\"\n${arrays}const struct ${NAME}_file ${NAME}[] = {\n${rows}    {NULL, NULL, 0}};\n")
    return()
endif()

function(gantry_embed_files target name base)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
    file(CONFIGURE OUTPUT "${folder}/${name}.h" CONTENT [[
#pragma once
#include <stddef.h>
extern const struct ${name}_file { const char *path; const char *text; size_t size; } ${name}[];
]])
    add_custom_command(OUTPUT "${folder}/${name}.c"
        COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DBASE=${base}" "-DFILES=${ARGN}" "-DOUTPUT=${folder}/${name}.c"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding ${name}" VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${name}.c")
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()
