# Under pip this builds the Python module. By itself it builds the core's own tests.
cmake_minimum_required(VERSION 3.20)
project(sprouts_rl LANGUAGES CXX)

option(SPROUTS_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# A target is compiled as one file, since the standard headers cost more than any file of ours.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each target as one file")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

set(csrc ${CMAKE_CURRENT_SOURCE_DIR}/sprouts_rl/csrc)
if(MSVC)
  set(warnings /W3 $<$<BOOL:${SPROUTS_WERROR}>:/WX>)
  set(avx2 /arch:AVX2)
  set(avx512 /arch:AVX512)
  add_compile_options(/bigobj /utf-8)
else()
  set(warnings -Wall -Wextra -Wshadow $<$<BOOL:${SPROUTS_WERROR}>:-Werror>)
  set(no_exceptions -fno-exceptions)
  set(same_rounding -ffp-contract=off)  # So that the solver visits the same nodes on Arm.
  set(avx2 -mavx2 -mfma)
  set(avx512 -mavx512f)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND warnings -Wno-subobject-linkage)  # It takes an included .cpp file for a header.
endif()
find_package(Threads REQUIRED)

# The core: no Python, no exceptions.
set(parts game drawing solver proofs net search bot protocol)
if(NOT SKBUILD)
  list(APPEND parts standalone)
endif()
list(TRANSFORM parts REPLACE ".+" "${csrc}/\\0/*.cpp")
file(GLOB core_sources CONFIGURE_DEPENDS ${parts})
list(REMOVE_ITEM core_sources ${csrc}/net/kernels.cpp)
add_library(sprouts_core STATIC ${core_sources})
target_include_directories(sprouts_core PUBLIC ${csrc})
target_compile_options(sprouts_core PRIVATE ${warnings} ${no_exceptions} ${same_rounding})

function(add_kernels name)
  add_library(${name} OBJECT ${csrc}/net/kernels.cpp)
  target_include_directories(${name} PRIVATE ${csrc})
  target_compile_definitions(${name} PRIVATE SPROUTS_KERNELS=${name})
  target_compile_options(${name} PRIVATE ${warnings} ${no_exceptions} ${ARGN})
  target_sources(sprouts_core PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

add_kernels(kPortableKernels)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  add_kernels(kAvx2Kernels ${avx2})
  add_kernels(kAvx512Kernels ${avx512})
  target_compile_definitions(sprouts_core PRIVATE SPROUTS_X86_KERNELS)
endif()

if(NOT SKBUILD)
  enable_testing()
  add_subdirectory(tests/core)
  return()
endif()

# A top-level module, because a source tree would shadow one inside the package.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
file(GLOB binding_sources CONFIGURE_DEPENDS ${csrc}/bindings/*.cpp)
nanobind_add_module(_sprouts_core NB_SUPPRESS_WARNINGS ${binding_sources})
# Asking importlib.metadata for it would take a tenth of an engine's start-up.
target_compile_definitions(_sprouts_core PRIVATE SPROUTS_VERSION="${SKBUILD_PROJECT_VERSION}")
target_link_libraries(_sprouts_core PRIVATE sprouts_core Threads::Threads)
target_compile_options(_sprouts_core PRIVATE ${warnings})
nanobind_add_stub(core_stub MODULE _sprouts_core OUTPUT _sprouts_core.pyi
                  PYTHON_PATH $<TARGET_FILE_DIR:_sprouts_core> DEPENDS _sprouts_core)

install(TARGETS _sprouts_core LIBRARY DESTINATION .)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_sprouts_core.pyi
        DESTINATION _sprouts_core-stubs RENAME __init__.pyi)
if(NOT SKBUILD_STATE STREQUAL "editable")
  install(DIRECTORY configs checkpoints suites DESTINATION sprouts_rl/_data)
endif()
