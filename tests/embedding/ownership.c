// Runs the script that it is given, with seen_gpu_lua.h as globals. For test_embedding.py.
#include <lualib.h>
#include <seen_gpu_lua.h>

#include <stdio.h>

static double memory[6];
static int releases;

static void count_release(void *counter) {
    ++*(int *)counter;
}

// (dtype, rows, columns, the bytes to misalign it by)
static int wrap(lua_State *L) {
    SeenGpuLuaMemory given = {.data = (char *)memory + luaL_optinteger(L, 4, 0),
                              .dtype = lua_tostring(L, 1),
                              .axes = 2,
                              .shape = {lua_tointeger(L, 2), lua_tointeger(L, 3)},
                              .release = count_release,
                              .context = &releases};
    seen_gpu_lua_push_array(L, &given);
    return 1;
}

// (array) -> its first element, its type, the length and stride of its first axis
static int inspect(lua_State *L) {
    SeenGpuLuaLayout layout;
    lua_pushnumber(L, *(const double *)seen_gpu_lua_address(L, 1, &layout));
    lua_pushstring(L, layout.dtype);
    lua_pushinteger(L, layout.shape[0]);
    lua_pushinteger(L, layout.strides[0]);
    return 4;
}

// (position, a number to put there or nil) -> the element, and the releases so far
static int element(lua_State *L) {
    double *found = &memory[lua_tointeger(L, 1)];
    *found = luaL_optnumber(L, 2, *found);
    lua_pushnumber(L, *found);
    lua_pushinteger(L, releases);
    return 2;
}

int main(int count, char **words) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    lua_register(L, "wrap", wrap);
    lua_register(L, "inspect", inspect);
    lua_register(L, "element", element);
    if (count != 2 || luaL_dostring(L, words[1]))
        fprintf(stderr, "%s\n", luaL_tolstring(L, -1, NULL));
    lua_close(L);
    printf("%d\n", releases);
    return 0;
}
