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

static const char *find_program(const char *name) {
    if (strchr(name, '/'))
        return disk_is_file(name) && access(name, X_OK) == 0 ? name : NULL;
    Words folders = split(variable("PATH"), ":");
    if (strcmp(name, "nvcc") == 0)
        WORDS_ADD(&folders, pool_format("%s/bin", variable("CUDA_PATH")), pool_format("%s/bin", variable("CUDA_HOME")),
                  "/usr/local/cuda/bin", "/opt/cuda/bin");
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
}

/* A header for the host's compiler may include <cuda.h>, and gantrydoc finds the toolkit when it parses one. */
static void add_toolkit_headers(Words *command) {
    const char *nvcc = find_program("nvcc");
    if (nvcc)
        words_add(command, pool_format("-idirafter%.*s../include", (int)(strlen(nvcc) - strlen("nvcc")), nvcc));
}

static const char *toolchain_key(const Toolchain *toolchain) {
    Words parts = {0};
    words_add_all(&parts, toolchain->compile.items);
    for (const char *const *name = compilers_variables; *name; name++)
        words_add(&parts, variable(*name));
    return digest_words(parts);
}

Toolchain toolchain_find(const Plan *plan, ProgramLanguage language, const Gpu *gpu) {
    Words command = compiler_command(plan, language);
    Toolchain toolchain = {
        .name = command.items[0], .suffix = languages[language].suffix, .ending = languages[language].ending};
    if (!(command.items[0] = find_program(toolchain.name)))
        return toolchain;
    for (size_t i = 0; i < command.count; i++)
        if (find_program(command.items[i]))
            words_add(&toolchain.tools, find_program(command.items[i]));
    bool is_nvcc = language == PROGRAM_CUDA && !any_contains(command, "clang");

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
        add_toolkit_headers(&command);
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

const char *toolchain_library_path(const Plan *plan) {
    Words folders = {0};
    for (const char *const *flag = plan->link_flags; flag && *flag; flag++) {
        const char *slash = strrchr(*flag, '/');
        if (strncmp(*flag, "-L/", 3) == 0 && !strstr(*flag, "/stubs"))
            words_add(&folders, *flag + 2);
        else if (**flag == '/' && slash && strstr(slash, ".so"))
            words_add(&folders, pool_copy(*flag, (size_t)(slash - *flag)));
    }
    words_add_all(&folders, split(variable("LD_LIBRARY_PATH"), ":").items);
    return pool_format("LD_LIBRARY_PATH=%s", words_join(folders, ":"));
}
