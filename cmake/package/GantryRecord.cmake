# cmake -DFOLDER=... -P GantryRecord.cmake -- COMMAND... runs the compile or link command of gantry_add_docs()'s probe,
# and writes its flags to FOLDER/compile.txt or FOLDER/link.txt, one on each line.

cmake_minimum_required(VERSION 3.21)
set(command "")
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 5 ${last})
    list(APPEND command "${CMAKE_ARGV${index}}")
endforeach()
execute_process(COMMAND ${command} COMMAND_ERROR_IS_FATAL ANY)

list(SUBLIST command 1 -1 words)
set(flags "")
set(skip FALSE)
foreach(word IN LISTS words)
    if(skip)
        set(skip FALSE)
    elseif(word MATCHES "^-(o|c|MT|MF)$")
        set(skip TRUE)
    # NDEBUG would turn an example's assertions off.
    elseif(NOT word MATCHES "^-MD$|^-DNDEBUG$|^-Wl,--dependency-file|probe\\.c(pp)?\\.o$")
        if(NOT word MATCHES "^-" AND EXISTS "${CMAKE_CURRENT_BINARY_DIR}/${word}")
            cmake_path(ABSOLUTE_PATH word BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
        endif()
        string(APPEND flags "${word}\n")
    endif()
endforeach()

if("-c" IN_LIST command)
    file(WRITE "${FOLDER}/compile.txt" "${flags}")
else()
    file(WRITE "${FOLDER}/link.txt" "${flags}")
endif()
