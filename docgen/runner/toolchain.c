/* The commands that compile and link one language on this machine. */

#include "toolchain.h"

#include "digest.h"
#include "disk.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The linker puts this around `main`, so that it also follows an early return and an example's own `main`. Without it, a
 * program whose every CUDA call fails can still exit with 0. */
static const char cuda_ending[] =
    "#include <stdio.h>\n"
    "extern \"C\" int __real_main(int, char **, char **);\n"
    "extern \"C\" int __wrap_main(int count, char **arguments, char **environment) {\n"
    "    int status = __real_main(count, arguments, environment);\n"
    "    cudaError_t error = cudaGetLastError();\n"
    "    if (error == cudaSuccess)\n"
    "        error = cudaDeviceSynchronize();\n"
    "    if (status != 0 || error == cudaSuccess)\n"
    "        return status;\n"
    "    fprintf(stderr, \"a CUDA error was left over: %s\\n\", cudaGetErrorString(error));\n"
    "    return 1;\n"
    "}\n";

static const struct {
    const char *variable, *usual, *suffix, *ending;
} languages[PROGRAM_LANGUAGES] = {
    [PROGRAM_C] = {"CC", "cc", "c", ""},
    [PROGRAM_CXX] = {"CXX", "c++", "cpp", ""},
    [PROGRAM_CUDA] = {"CUDACXX", "nvcc", "cu", cuda_ending},
};

static const char *const compilers_variables[] = {
    "CPATH",      "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
    "NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",  NULL};

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static Words split(const char *text, const char *separators) {
    Words words = {0};
    char *rest = pool_copy(text, strlen(text));
    for (const char *word; (word = strsep(&rest, separators));)
        if (*word)
            words_add(&words, word);
    return words;
}

const char *toolchain_find_program(const char *name) {
    if (strchr(name, '/'))
        return disk_is_file(name) && access(name, X_OK) == 0 ? name : NULL;
    Words folders = split(variable("PATH"), ":");
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = pool_format("%s/%s", folders.items[i], name);
        if (disk_is_file(path) && access(path, X_OK) == 0)
            return path;
    }
    return NULL;
}

static Words compiler_command(const Plan *plan, ProgramLanguage language) {
    Words command = {0};
    words_add_all(&command, plan->compilers[language]);
    if (!command.count)
        command = split(variable(languages[language].variable), " ");
    if (!command.count && language == PROGRAM_CUDA && plan->nvcc && *plan->nvcc)
        words_add(&command, plan->nvcc);
    if (!command.count)
        words_add(&command, languages[language].usual);
    return command;
}

static bool any_contains(Words words, const char *part) {
    return strstr(words_join(words, " "), part);
}

/* nvcc passes gcc's flags on, but has a -Werror of its own, and writes code that -pedantic objects to. */
static const char *for_nvcc(const char *flag) {
    if (strcmp(flag, "-Werror") == 0 || strncmp(flag, "-Werror=", strlen("-Werror=")) == 0)
        return pool_format("-Xcompiler=%s", flag);
    return flag[0] == '-' && strstr(flag, "pedantic") && !strchr(flag, '=') ? NULL : flag;
}

static void add_nvcc_flags(Words *command, const Gpu *gpu) {
    /* Code for another architecture would be compiled again by the driver at each start. */
    if (gpu->present && !any_contains(*command, "compute_") && !any_contains(*command, "-arch"))
        words_add(command, pool_format("-arch=sm_%d%d", gpu->major, gpu->minor));
    WORDS_ADD(command, "--forward-unknown-to-host-compiler", "--extended-lambda");
    /* Sketches are full of errors that don't count. */
    WORDS_ADD(command, "-Xcudafe", "--error_limit=1000");
}

static void add_host_flags(Words *command, const Plan *plan, bool is_clang) {
    /* A header for the host's compiler may include <cuda.h>, as it could when gantrydoc parsed it. */
    for (const char *const *folder = plan->toolkit_folders; folder && *folder; folder++)
        words_add(command, pool_format("-idirafter%s", *folder));
    if (is_clang)
        words_add(command, "-ferror-limit=1000");
}

static void add_back_end(Words *command, Words *link, const Plan *plan) {
    WORDS_ADD(command, "-D__host__=", "-D__device__=", "-D__forceinline__=inline");
    words_add_all(command, plan->host_compile_flags);
    words_add_all(link, plan->host_link_flags);
}

static const char *toolchain_key(const Toolchain *toolchain) {
    Words parts = {0};
    words_add_all(&parts, toolchain->compile.items);
    for (const char *const *name = compilers_variables; *name; name++)
        words_add(&parts, variable(*name));
    return digest_words(parts);
}

Toolchain toolchain_find(const Plan *plan, ProgramLanguage language, const Gpu *gpu, bool for_host) {
    Words command = compiler_command(plan, language);
    Toolchain toolchain = {
        .name = command.items[0], .suffix = languages[language].suffix, .ending = languages[language].ending};
    if (!(command.items[0] = toolchain_find_program(toolchain.name)))
        return toolchain;
    for (size_t i = 0; i < command.count; i++)
        if (toolchain_find_program(command.items[i]))
            words_add(&toolchain.tools, toolchain_find_program(command.items[i]));
    bool is_clang = any_contains(command, "clang"), is_nvcc = language == PROGRAM_CUDA && !is_clang;
    toolchain.is_nvcc = is_nvcc;
    toolchain.can_precompile = language == PROGRAM_CXX;

    /* What old C compilers only warn of is most often an example that has fallen behind its library. */
    if (language == PROGRAM_C)
        WORDS_ADD(&command, "-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types",
                  "-Werror=int-conversion");
    /* With line tables, the linker names the line of a missing function. GNU ld misreads those of DWARF 5. */
    if (!is_nvcc)
        WORDS_ADD(&command, "-gdwarf-4", "-g1", "-pthread");
    for (const char *const *flag = plan->compile_flags[language]; flag && *flag; flag++)
        WORDS_ADD(&command, is_nvcc ? for_nvcc(*flag) : *flag);
    if (is_nvcc)
        add_nvcc_flags(&command, gpu);
    else
        add_host_flags(&command, plan, is_clang);
    if (for_host && language != PROGRAM_CUDA)
        add_back_end(&command, &toolchain.link, plan);
    WORDS_ADD(&command, "-UNDEBUG", "-Wuninitialized", "-Wno-error=uninitialized");

    words_add_all(&toolchain.link, plan->link_flags);
    WORDS_ADD(&toolchain.link, "-lm", "-Xlinker", "--trace");
    if (language == PROGRAM_CUDA)
        WORDS_ADD(&toolchain.link, "-Xlinker", "--wrap=main");
    toolchain.found = true;
    toolchain.compile = command;
    toolchain.key = toolchain_key(&toolchain);
    return toolchain;
}

const char *toolchain_suffix(ProgramLanguage language) {
    return languages[language].suffix;
}

static void add_library_folders(Words *folders, const char *const *flags) {
    for (const char *const *flag = flags; flag && *flag; flag++) {
        const char *slash = strrchr(*flag, '/');
        if (strncmp(*flag, "-L/", 3) == 0 && !strstr(*flag, "/stubs"))
            words_add(folders, *flag + 2);
        else if (**flag == '/' && slash && strstr(slash, ".so"))
            words_add(folders, pool_copy(*flag, (size_t)(slash - *flag)));
    }
}

const char *toolchain_library_path(const Toolchain *toolchain) {
    Words folders = {0};
    add_library_folders(&folders, toolchain->link.items);
    words_add_all(&folders, split(variable("LD_LIBRARY_PATH"), ":").items);
    return pool_format("LD_LIBRARY_PATH=%s", words_join(folders, ":"));
}
