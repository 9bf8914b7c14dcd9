// For programs that embed Lua 5.4: sharing memory with the arrays of its module `seengpu`.
//
// There is nothing to link. These functions `require` the module, and raise Lua errors as those of
// lauxlib.h do. In C++, include Lua's own headers first.
#ifndef SEEN_GPU_LUA_H
#define SEEN_GPU_LUA_H

#include <lauxlib.h>
#include <lua.h>

#include <stdint.h>

#define SEEN_GPU_LUA_MOST_AXES 8

// The program's memory: elements in C order, aligned to their size.
typedef struct {
    void *data;
    const char *dtype; // such as "float32"
    int axes;
    int64_t shape[SEEN_GPU_LUA_MOST_AXES];
    // If it is not NULL, it is called once with `context`, when no array, view or graph uses the
    // memory any more. That may be on any thread that uses the module, and it must not call Lua.
    void (*release)(void *context);
    void *context;
} SeenGpuLuaMemory;

typedef struct {
    const char *dtype; // NULL for structs. The text is never freed.
    int axes;
    int64_t shape[SEEN_GPU_LUA_MOST_AXES], strides[SEEN_GPU_LUA_MOST_AXES]; // strides in bytes
} SeenGpuLuaLayout;

// What the module leaves in the registry. Later versions only add to its end.
typedef struct {
    void (*push_array)(lua_State *L, const SeenGpuLuaMemory *memory);
    void *(*address)(lua_State *L, int index, SeenGpuLuaLayout *layout);
} SeenGpuLuaFunctions;

#define SEEN_GPU_LUA_FUNCTIONS "seengpu.embedding"

static inline const SeenGpuLuaFunctions *seen_gpu_lua_functions(lua_State *L) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, SEEN_GPU_LUA_FUNCTIONS) == LUA_TNIL) {
        lua_getglobal(L, "require");
        lua_pushliteral(L, "seengpu");
        lua_call(L, 1, 0);
        lua_pop(L, 1);
        lua_getfield(L, LUA_REGISTRYINDEX, SEEN_GPU_LUA_FUNCTIONS);
    }
    const void *functions = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!functions)
        luaL_error(L, "the module seengpu is older than seen_gpu_lua.h");
    return (const SeenGpuLuaFunctions *)functions;
}

// Pushes an array whose elements are that memory, which stays the program's. It must stay valid
// until `release` is called or, with none, until the Lua state is closed. If the memory is refused,
// `release` is called before the error is raised.
static inline void seen_gpu_lua_push_array(lua_State *L, const SeenGpuLuaMemory *memory) {
    seen_gpu_lua_functions(L)->push_array(L, memory);
}

// The address of the first element of the pinned array at `index`, or of one that was pushed above.
// It stays valid for as long as that Lua value is neither collected nor closed. `layout` may be
// NULL.
static inline void *seen_gpu_lua_address(lua_State *L, int index, SeenGpuLuaLayout *layout) {
    return seen_gpu_lua_functions(L)->address(L, index, layout);
}

#endif
