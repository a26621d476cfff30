# The library as a WebAssembly module, in place of Dependencies.cmake. scripts/web makes the libraries.
set(LUOSHU_WEB_LIBRARIES "" CACHE PATH "Where scripts/web-libraries put them")
set(LUOSHU_THREADS OFF)
set(LUOSHU_JOURNALS OFF)
add_compile_options(-fwasm-exceptions -msimd128 -fexperimental-library -DFMT_HEADER_ONLY)
# Emscripten's own wasm-opt is too old for its compiler, so scripts/web shrinks the module afterwards.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
add_link_options(-fwasm-exceptions -fexperimental-library -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker --no-entry
                 -sEXPORTED_FUNCTIONS=_luoshu_call,_free
                 -sEXPORTED_RUNTIME_METHODS=addFunction,stringToNewUTF8,UTF8ToString -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB
                 -sDYNAMIC_EXECUTION=0 --strip-debug)
include_directories(SYSTEM ${LUOSHU_WEB_LIBRARIES}/include)
set(LUOSHU_LIBRARIES gmp nauty cadical utf8proc)
list(TRANSFORM LUOSHU_LIBRARIES REPLACE "(.+)" "${LUOSHU_WEB_LIBRARIES}/lib/lib\\1.a")
