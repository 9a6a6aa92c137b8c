# Writes the C file for one .cu file of gantry_embed_kernels(). Every text goes in as bytes, so none needs escaping.

cmake_minimum_required(VERSION 3.21)
set(arrays "")
set(count 0)

# Defines an array of the bytes and a final zero, and gives an expression for it.
macro(add_array hex result)
    string(REGEX REPLACE "(................................)" "\\1\n" bytes "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
    math(EXPR count "${count} + 1")
    string(APPEND arrays "__attribute__((aligned(8))) static const unsigned char bytes${count}[] = {\n${bytes}0};\n")
    set(${result} "(const char *)bytes${count}")
endmacro()

# Follows the includes in quotes. One that isn't found may be in a branch that is off, so the compiler is left to judge.
set(headers "")
set(names "")
set(files "${SOURCE}")
set(waiting "${SOURCE}")
while(waiting)
    list(POP_FRONT waiting including)
    cmake_path(GET including PARENT_PATH beside)
    file(READ "${including}" text)
    string(REGEX MATCHALL "#[ \t]*include[ \t]*\"[^\";\n]+\"" lines "${text}")
    list(TRANSFORM lines REPLACE "^[^\"]*\"(.*)\"$" "\\1")
    foreach(name IN LISTS lines)
        unset(header)
        find_file(header "${name}" PATHS "${beside}" ${FOLDERS} NO_DEFAULT_PATH NO_CACHE)
        if(NOT header)
            continue()
        endif()
        cmake_path(NORMAL_PATH header)
        if(name IN_LIST names)
            if(NOT header IN_LIST files)
                message(FATAL_ERROR "${including}: \"${name}\" means ${header} here, but another file elsewhere.")
            endif()
            continue()
        endif()
        list(APPEND names "${name}")
        list(APPEND files "${header}")
        list(APPEND waiting "${header}")
        string(HEX "${name}" hex)
        add_array("${hex}" name_text)
        file(READ "${header}" hex HEX)
        add_array("${hex}" header_text)
        string(APPEND headers "${name_text}, ${header_text}, ")
    endforeach()
endwhile()

set(defines "")
foreach(definition IN LISTS DEFINITIONS)
    string(HEX "${definition}" hex)
    add_array("${hex}" text)
    string(APPEND defines "${text}, ")
endforeach()

cmake_path(GET SOURCE FILENAME file)
string(HEX "${file}" hex)
add_array("${hex}" name)
file(READ "${SOURCE}" hex HEX)
add_array("${hex}" source)

set(load "")
if(FATBIN)
    file(READ "${FATBIN}" hex HEX)
    add_array("${hex}" image)
    # The emulator can't run machine code, so it still gets the source.
    set(load "    if (device && !gantry_device_get_info(device)->emulated)
        return gantry_module_load(device, bytes${count}, sizeof bytes${count} - 1, &options);\n")
endif()

file(WRITE "${OUTPUT}" "#include <gantry/gantry.h>
#include <string.h>
${arrays}
#ifdef __cplusplus
extern \"C\"
#endif
gantry_module *${FUNCTION}(gantry_device *device);

gantry_module *${FUNCTION}(gantry_device *device) {
    const char *const headers[] = {${headers}NULL};
    const char *const defines[] = {${defines}NULL};
    gantry_module_options options;
    memset(&options, 0, sizeof options);
    options.struct_size = sizeof options;
    options.name = ${name};
    options.headers = headers;
    options.defines = defines;
${load}    return gantry_module_compile(device, ${source}, &options);
}
")

list(PREPEND files "${OUTPUT}:")
list(TRANSFORM files REPLACE "([ #])" "\\\\\\1")
list(JOIN files " " rule)
file(WRITE "${OUTPUT}.d" "${rule}\n")
