# Runs gantrydoc for gantry_add_docs(), with the flags that its probe recorded: to build the site or, under CTest, to add
# a test for each example.

cmake_policy(VERSION 3.21)

# Gives the flags as one text, quoted as for a shell, which is how gantrydoc reads a list.
function(_gantry_quote flags result)
    list(TRANSFORM flags REPLACE "'" "'\\\\''")
    list(TRANSFORM flags REPLACE "^(.+)$" "'\\1'")
    list(JOIN flags " " text)
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

# The parser gets only what changes a header's meaning: clang may not know the rest of another compiler's flags.
function(_gantry_flag_arguments result)
    file(STRINGS "${gantry_folder}/compile.txt" flags ENCODING UTF-8)
    file(STRINGS "${gantry_folder}/link.txt" link ENCODING UTF-8)
    set(parse "")
    set(compile "")
    set(previous "")
    foreach(flag IN LISTS flags)
        if(flag MATCHES "^-([IDU]|std=|isystem|include)" OR previous MATCHES "^-(isystem|include)$")
            list(APPEND parse "${flag}")
        else()
            list(APPEND compile "${flag}")
        endif()
        set(previous "${flag}")
    endforeach()
    _gantry_quote("${compile}" compile)
    _gantry_quote("${link}" link)
    set(${result} "--set=examples.compile_flags=${compile}" "--set=examples.link_flags=${link}" -- ${parse} PARENT_SCOPE)
endfunction()

function(_gantry_add_example_tests)
    set(test "${gantry_program}" test ${gantry_arguments})
    set(status 1)
    if(EXISTS "${gantry_folder}/link.txt")
        _gantry_flag_arguments(flags)
        execute_process(COMMAND ${test} --list ${flags} WORKING_DIRECTORY "${gantry_source}"
                        OUTPUT_VARIABLE listing ERROR_QUIET RESULT_VARIABLE status)
    endif()
    if(NOT status EQUAL 0)
        # A test that fails in the same way shows why.
        if(EXISTS "${gantry_folder}/link.txt")
            add_test("${gantry_target}/examples" ${test} --list ${flags})
            set_tests_properties("${gantry_target}/examples" PROPERTIES WORKING_DIRECTORY "${gantry_source}")
        else()
            add_test("${gantry_target}/examples" "${gantry_target}_NOT_BUILT")
        endif()
        return()
    endif()
    string(REGEX REPLACE "\t[^\n]*" "" listing "${listing}")
    string(REGEX MATCHALL "[^\n]+" ids "${listing}")
    foreach(id IN LISTS ids)
        add_test("${gantry_target}/${id}" ${test} --filter "${id}" ${flags})
        set_tests_properties("${gantry_target}/${id}" PROPERTIES WORKING_DIRECTORY "${gantry_source}" LABELS examples
                             SKIP_REGULAR_EXPRESSION "it needs a GPU, and there is none|: skipped: ")
    endforeach()
endfunction()

if(gantry_build)
    _gantry_flag_arguments(flags)
    execute_process(COMMAND "${gantry_program}" build -o "${gantry_output}" ${gantry_arguments} ${flags}
                    WORKING_DIRECTORY "${gantry_source}" COMMAND_ERROR_IS_FATAL ANY)
else()
    _gantry_add_example_tests()
endif()
