/**
 * @file
 * Modules: CUDA C++ that is compiled at run time, or code that was built ahead of it.
 *
 * What is compiled is cached on disk, by its source, the headers that it includes, its options and the compiler.
 */
#ifndef GANTRY_MODULE_H
#define GANTRY_MODULE_H

#include <gantry/error.h>
#include <gantry/type.h>

GANTRY_BEGIN_C

/**
 * How to compile or load. Zero or NULL means the default, and each list ends in NULL, as GANTRY_LIST() makes it.
 *
 * An image heeds only `name`, `key`, `relocatable` and, if it is PTX, `max_registers`, `line_info` and `debug`.
 */
typedef struct gantry_module_options {
    size_t struct_size;                 ///< Set by GANTRY_MODULE_OPTIONS().
    const char *name;                   ///< What messages call the module, or a generated kernel.
    const char *const *defines;         ///< Macros, as "NAME" or "NAME=VALUE".
    const char *const *include_folders; ///< Where to look for headers, before the toolkit's own folder.
    const char *const *headers;         ///< Headers in memory: for each, its name as it is included, and then its text.
    const char *const *kernels;         ///< Templates to instantiate now, such as "scale<float>".
    const char *const *flags;           ///< Further options for NVRTC, one to a string.
    const char *key;    ///< The device keeps the module under this, and gives it to later calls that have the same.
    int max_registers;  ///< The most that a thread may use.
    bool checked;       ///< Views check their indices. `GANTRY_CHECKED=1` in the environment does this for all.
    bool fast_math;     ///< Faster and less exact arithmetic.
    bool line_info;     ///< Keep line numbers, for profilers and compute-sanitizer.
    bool debug;         ///< Don't optimise, and keep all that cuda-gdb needs.
    bool relocatable;   ///< It is a part for gantry_module_link(), and can't run alone.
    bool no_disk_cache; ///< Neither read the disk cache nor write to it.
} gantry_module_options;

/** Where a module's code came from. */
typedef enum gantry_origin {
    GANTRY_ORIGIN_COMPILER = 0,   ///< It was compiled or linked just now.
    GANTRY_ORIGIN_DISK_CACHE = 1, ///< It had been compiled before.
    GANTRY_ORIGIN_IMAGE = 2       ///< It was given, already compiled.
} gantry_origin;

/**
 * Gives a pointer to a gantry_module_options with the named fields set. C++ needs them in the struct's order.
 *
 * ```c
 * const char *source = "__global__ void clear(int *x) { *x = 0; }";
 * gantry_module *module = gantry_module_compile(gpu, source, GANTRY_MODULE_OPTIONS(.name = "tidying"));
 * if (!gantry_module_kernel(module, "clean"))
 *     puts(gantry_last_error());
 * gantry_clear_error(); // hide
 * // Output:
 * // tidying has no kernel named clean; it has clear
 * ```
 */
#define GANTRY_MODULE_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_module_options, __VA_ARGS__)

/**
 * Gives a list of strings that ends in NULL.
 *
 * ```c
 * const char *const *defines = GANTRY_LIST("TILE=16", "PERIODIC");
 * printf("%s %d\n", defines[1], defines[2] == NULL);
 * // Output:
 * // PERIODIC 1
 * ```
 */
#define GANTRY_LIST(...) GANTRY_DETAIL_ARRAY(const char *, __VA_ARGS__, NULL)

/**
 * Compiles CUDA C++. An error's message has the place of this call, and then the compiler's log.
 *
 * The source may include Gantry's device headers, the toolkit's, and stand-ins for `stdint.h`, `stddef.h`,
 * `stdbool.h`, `math.h`, `float.h` and `limits.h`. A function with no `__device__` is taken to have it.
 *
 * @param device  The device.
 * @param source  The source.
 * @param options Options, or NULL.
 * @return The module, to be freed with gantry_module_free(). NULL if it doesn't compile, when gantry_last_error() has
 *         the compiler's messages, or if no NVRTC suits the GPU.
 *
 * ```c
 * gantry_module *module = gantry_module_compile(gpu, "__global__ void clear(int *x) { *x = 0; }", NULL);
 * puts(module ? "compiled" : gantry_last_error());
 * gantry_module_free(module);
 * // Output:
 * // compiled
 * ```
 */
#define gantry_module_compile(device, source, options)                                                                 \
    gantry_module_compile_at(device, source, options, GANTRY_HERE(NULL))

/**
 * Does what gantry_module_compile() does, with the place for messages given.
 *
 * @param device  The device to compile for.
 * @param source  CUDA C++, which is copied.
 * @param options Options, or NULL.
 * @param site    Where the call was made, which an error begins with, or NULL.
 * @return The module, to be freed with gantry_module_free(); or NULL, as from gantry_module_compile().
 *
 * ```c
 * gantry_site site = {"pipeline.py", 12, NULL};
 * if (!gantry_module_compile_at(gpu, "not CUDA", NULL, &site))
 *     printf("%.15s\n", gantry_last_error());
 * gantry_clear_error(); // hide
 * // Output:
 * // pipeline.py:12:
 * ```
 */
GANTRY_API gantry_module *gantry_module_compile_at(gantry_device *device, const char *source,
                                                   const gantry_module_options *options, const gantry_site *site);

/**
 * Compiles a `.cu` file, which may include the headers beside it. Errors name the file and the line.
 *
 * @param device  The device to compile for.
 * @param path    The file, which is read before the call returns.
 * @param options Options, or NULL.
 * @return The module, to be freed with gantry_module_free(). NULL if the file can't be read or doesn't compile;
 *         gantry_last_error() says why.
 *
 * ```c
 * FILE *file = fopen("clear.cu", "w"); // hide
 * fputs("__global__ void clear(int *x) { *x = 0; }", file); // hide
 * fclose(file); // hide
 * gantry_module *module = gantry_module_compile_file(gpu, "clear.cu", NULL);
 * puts(module ? "compiled" : gantry_last_error());
 * gantry_module_free(module);
 * // Output:
 * // compiled
 * ```
 */
GANTRY_API gantry_module *gantry_module_compile_file(gantry_device *device, const char *path,
                                                     const gantry_module_options *options);

/**
 * Loads PTX, a cubin or a fatbin, which needs no NVRTC. The emulator loads only images that it made itself.
 *
 * An image doesn't say what types its kernels take, so only sizes are checked: see gantry_module_kernel_typed().
 *
 * @param device  The device.
 * @param image   The bytes, which are copied. PTX needs no NUL at its end.
 * @param size    How many there are.
 * @param options Options, or NULL.
 * @return The module, to be freed with gantry_module_free(). NULL if the image is cut short, has no code for this GPU,
 *         or is newer than the driver; gantry_last_error() says why.
 *
 * ```c
 * gantry_module *built = gantry_module_compile(gpu, "__global__ void clear(int *x) { *x = 0; }", NULL);
 * size_t size;
 * const void *image = gantry_module_image(built, &size);
 * gantry_module *loaded = gantry_module_load(gpu, image, size, NULL);
 * puts(loaded ? "loaded" : gantry_last_error());
 * // Output:
 * // loaded
 * ```
 */
GANTRY_API gantry_module *gantry_module_load(gantry_device *device, const void *image, size_t size,
                                             const gantry_module_options *options);

/**
 * Does what gantry_module_load() does, from a file such as `nvcc -fatbin` writes.
 *
 * @param device  The device to load it on.
 * @param path    The file, which is read before the call returns.
 * @param options Options, or NULL.
 * @return The module, to be freed with gantry_module_free(). NULL if the file can't be read, or gantry_module_load()
 *         would fail; gantry_last_error() says why.
 *
 * ```c
 * gantry_module *built = gantry_module_compile(gpu, "__global__ void clear(int *x) { *x = 0; }", NULL); // hide
 * size_t size; // hide
 * const void *image = gantry_module_image(built, &size); // hide
 * FILE *file = fopen("clear.cubin", "wb"); // hide
 * fwrite(image, 1, size, file); // hide
 * fclose(file); // hide
 * gantry_module_free(built); // hide
 * gantry_module *module = gantry_module_load_file(gpu, "clear.cubin", NULL);
 * puts(module ? "loaded" : gantry_last_error());
 * gantry_module_free(module);
 * // Output:
 * // loaded
 * ```
 */
GANTRY_API gantry_module *gantry_module_load_file(gantry_device *device, const char *path,
                                                  const gantry_module_options *options);

/**
 * Links modules into one. Kernels from the parts that were compiled here keep their checked types.
 *
 * @param parts   Modules of one device, compiled or loaded with `.relocatable = true`. They can be freed afterwards.
 * @param count   How many there are.
 * @param options Options, or NULL.
 * @return The module, to be freed with gantry_module_free(). NULL if a part isn't relocatable, or a symbol is missing
 *         or defined twice; gantry_last_error() says why.
 *
 * ```c
 * const gantry_module_options *part = GANTRY_MODULE_OPTIONS(.relocatable = true);
 * gantry_module *parts[] = {
 *     gantry_module_compile(gpu, "__device__ int triple(int x) { return 3 * x; }", part),
 *     gantry_module_compile(gpu, "__device__ int triple(int); __global__ void use(int *x) { *x = triple(*x); }", part),
 * };
 * gantry_module *linked = gantry_module_link(parts, 2, NULL);
 * puts(linked ? "linked" : gantry_last_error());
 * // Output:
 * // linked
 * ```
 */
GANTRY_API gantry_module *gantry_module_link(gantry_module *const *parts, size_t count,
                                             const gantry_module_options *options);

/**
 * Frees a module without waiting. Its kernels and globals stay usable.
 *
 * The driver waits for all running kernels when it unloads code, so that is put off until a later sync.
 *
 * @param module The module, or NULL.
 *
 * ```c
 * gantry_module *module = gantry_module_compile(gpu, "__global__ void clear(int *x) { *x = 0; }", NULL);
 * gantry_kernel *clear = gantry_module_kernel(module, "clear");
 * gantry_module_free(module);
 * puts(gantry_kernel_get_info(clear)->name);
 * gantry_kernel_free(clear);
 * // Output:
 * // clear
 * ```
 */
GANTRY_API void gantry_module_free(gantry_module *module);

/**
 * Finds a kernel, for gantry_launch(). It needn't be `extern "C"`, but can't be overloaded.
 *
 * A template that the module's options didn't list is compiled now, unless it uses the module's globals. In an image, a
 * template or a kernel in a namespace goes by its mangled symbol.
 *
 * @param module The module.
 * @param name   The kernel as C++ names it: "blur", "filters::blur" or "scale<float>".
 * @return The kernel, to be freed with gantry_kernel_free(). NULL if the module has no such kernel, when
 *         gantry_last_error() lists those that it has.
 *
 * ```c
 * const char *source = "template <typename T> __global__ void twice(T *x) { *x *= 2; }";
 * gantry_module *module = gantry_module_compile(gpu, source, NULL);
 * gantry_kernel *twice = gantry_module_kernel(module, "twice<double>");
 * double value = 1.5;
 * gantry_buffer *x = gantry_buffer_from(stream, &value, 1);
 * gantry_launch(stream, twice, GANTRY_SHAPE(.grid = {1}, .block = {1}), x);
 * gantry_download(stream, x, &value, 1);
 * gantry_stream_sync(stream);
 * printf("%g\n", value);
 * // Output:
 * // 3
 * ```
 */
GANTRY_API gantry_kernel *gantry_module_kernel(gantry_module *module, const char *name);

/**
 * Finds a kernel in an image, and gives it the types that the image lacks, so that arguments are checked in full.
 *
 * @param module     The module. If it has its source, the compiler's types stand and only the names are taken.
 * @param name       The kernel's name.
 * @param parameters Its parameters in plain C: numbers, structs, and pointers to them. Their sizes are checked.
 * @return The kernel, to be freed with gantry_kernel_free(). NULL if there is none, or its parameters differ in number
 *         or size; gantry_last_error() says why.
 *
 * ```c
 * gantry_module *built = gantry_module_compile(gpu, "__global__ void clear(int *x) { *x = 0; }", NULL); // hide
 * size_t size; // hide
 * const void *image = gantry_module_image(built, &size); // hide
 * gantry_module *module = gantry_module_load(gpu, image, size, NULL);
 * gantry_kernel *clear = gantry_module_kernel_typed(module, "clear", "int *counter");
 * puts(gantry_kernel_parameter(clear, 0));
 * // Output:
 * // int *counter
 * ```
 */
GANTRY_API gantry_kernel *gantry_module_kernel_typed(gantry_module *module, const char *name, const char *parameters);

/**
 * Returns a `__device__` or `__constant__` variable as a buffer.
 *
 * @param module The module.
 * @param name   The variable's name, or its mangled symbol if it is in a namespace.
 * @param type   The type of the variable, or of its elements. Only the size can be checked.
 * @return A buffer, to be freed with gantry_buffer_free(). NULL if there is no such variable, or its size is no
 *         multiple of the type's; gantry_last_error() says why.
 *
 * ```c
 * gantry_module *module = gantry_module_compile(gpu, "__constant__ float weights[3] = {1, 2, 1};", NULL);
 * gantry_buffer *weights = gantry_module_global(module, "weights", GANTRY_TYPE(float));
 * float seen[3];
 * gantry_download(stream, weights, seen, 3);
 * gantry_stream_sync(stream);
 * printf("%g %g %g\n", seen[0], seen[1], seen[2]);
 * // Output:
 * // 1 2 1
 * ```
 */
GANTRY_API gantry_buffer *gantry_module_global(gantry_module *module, const char *name, gantry_type type);

/**
 * Returns the warnings from building a module, or "". They last as long as it does.
 *
 * @param module The module, or NULL. The log of one that failed is in gantry_last_error().
 * @return The text. It never fails.
 *
 * ```c gpu
 * gantry_module *module = gantry_module_compile(gpu, "#warning unfinished\n", NULL);
 * printf("%d\n", strstr(gantry_module_log(module), "unfinished") != NULL);
 * gantry_module_free(module);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API const char *gantry_module_log(const gantry_module *module);

/**
 * Returns a module's compiled code, which gantry_module_load() takes on a GPU of the same architecture.
 *
 * Of templates, it has only those that the options listed.
 *
 * @param module The module, which owns the bytes.
 * @param size   Where to put their number.
 * @return The bytes; NULL and a size of 0, with an error, if @p module is NULL.
 *
 * ```c
 * gantry_module *module = gantry_module_compile(gpu, "__global__ void clear(int *x) { *x = 0; }", NULL);
 * size_t size;
 * const char *image = gantry_module_image(module, &size);
 * printf("%.3s\n", size > 4 ? image + 1 : "");
 * gantry_module_free(module);
 * // Output:
 * // ELF
 * ```
 */
GANTRY_API const void *gantry_module_image(const gantry_module *module, size_t *size);

/**
 * Tells where a module's code came from.
 *
 * @param module A compiled, loaded or linked module.
 * @return The origin; #GANTRY_ORIGIN_COMPILER, and no error, for NULL.
 *
 * ```c
 * const char *source = "__global__ void clear(int *x) { *x = 0; }";
 * gantry_module *module = gantry_module_compile(gpu, source, GANTRY_MODULE_OPTIONS(.no_disk_cache = true));
 * printf("%d\n", gantry_module_origin(module) == GANTRY_ORIGIN_COMPILER);
 * gantry_module_free(module);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API gantry_origin gantry_module_origin(const gantry_module *module);

GANTRY_END_C

#endif
