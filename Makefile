# A thin front to CMake. Each target installs the packages that it lacks; GANTRY_NO_INSTALL=1 prints the command instead.

PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600
JOBS ?= $(shell nproc)

GANTRYDOC := build/bin/gantrydoc
SETTINGS := --config site/gantrydoc.ini
CTEST := ctest --output-on-failure --no-tests=error -j $(JOBS)

export PATH := $(CURDIR)/.deps/bin:$(PATH)
export GANTRY_CACHE_DIR ?= $(CURDIR)/build/kernel-cache
export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
MAKEFLAGS += --no-print-directory

.PHONY: docs test slow-test sanitize examples gpu-test bench fuzz lint install package clean gantrydoc
.NOTPARALLEL:

docs: gantrydoc
	$(GANTRYDOC) build $(SETTINGS)

gantrydoc:
	@tools/setup compiler generator formulas
	@tools/configure build
	cmake --build build --target gantrydoc

# The suites, then every documented example: on a GPU where there is one, and otherwise on the emulator. The runtime's
# suites then run again under the emulator's checker, as the examples do wherever they are emulated.
test:
	@tools/setup compiler generator formulas tests cuda
	@tools/configure build
	cmake --build build
	GANTRY_TEST_NVRTC=1 $(CTEST) --test-dir build -LE slow
	@if tools/setup --have cuda; then \
	    GANTRY_DEVICE=emulator GANTRY_EMULATOR_CHECK=all $(CTEST) --test-dir build -L '^(runtime|kernels)$$' -LE slow && \
	    GANTRY_EMULATOR_CHECK=all $(GANTRYDOC) test $(SETTINGS) --cache build/example-cache; \
	else \
	    echo "The runtime's tests and examples were skipped, because there is no CUDA toolkit. Install it and set"; \
	    echo "CUDA_PATH, or put micromamba or conda on the PATH, and \`make test\` takes the parts from conda-forge."; \
	fi

# The tests that drive other programs, such as a browser, Sphinx and CPack, and the checks on Gantry's own site.
slow-test: gantrydoc
	@tools/setup tests cuda consumers node
	@tools/configure build
	cmake --build build
	$(GANTRYDOC) build $(SETTINGS) --strict
	$(GANTRYDOC) check $(SETTINGS) --min-coverage 100
	$(CTEST) --test-dir build -L slow

sanitize:
	@tools/setup compiler generator tests cuda
	@tools/configure build/asan -DGANTRY_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=Debug
	cmake --build build/asan
	$(CTEST) --test-dir build/asan -LE slow
	@tools/configure build/tsan -DGANTRY_SANITIZE=thread -DCMAKE_BUILD_TYPE=Debug -DGANTRY_BUILD_DOCGEN=OFF
	cmake --build build/tsan --target runtime_threads
	$(CTEST) --test-dir build/tsan -R runtime/threads

examples: gantrydoc
	$(GANTRYDOC) test $(SETTINGS) --export build/examples

# A GPU machine may lack the generator's libraries, and then uses the build/examples that `make examples` left.
gpu-test:
	@nvidia-smi -L >/dev/null 2>&1 || { echo "This needs a GPU, and there is none. \`make test\` runs on the emulator." >&2; false; }
	@if tools/setup --have generator || [ ! -d build/examples ]; then $(MAKE) examples; fi
	@tools/configure build
	cmake --build build
	env -u GANTRY_DEVICE GANTRY_REQUIRE_GPU=1 $(CTEST) --test-dir build -L '^(runtime|kernels)$$'
	rm -rf build/examples-run/results build/examples-run/report.json
	cmake -S build/examples -B build/examples-run -DGANTRYDOC_REQUIRE_GPU=ON --log-level=WARNING
	cmake --build build/examples-run
	$(CTEST) --test-dir build/examples-run; status=$$?; cp build/examples-run/report.json site/receipts.json && exit $$status

bench:
	@tools/bench

fuzz:
	@tools/setup compiler generator cuda fuzz
	@tools/fuzz $(FUZZ_SECONDS)

lint:
	@tools/setup compiler generator cuda linters node
	@tools/lint

install:
	@tools/setup compiler generator formulas cuda
	@tools/configure build
	cmake --build build --target installed
	cmake --install build --prefix "$(PREFIX)"

package:
	@tools/setup compiler generator cuda packaging
	@tools/configure build
	cmake --build build --target installed
	cpack --config build/CPackConfig.cmake -B build/packages

clean:
	rm -rf build
