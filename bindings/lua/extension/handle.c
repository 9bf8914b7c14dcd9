// The userdata that wraps an object of the core.
#include "binding.h"

static const char handle_mark; // its address is a key in the metatable of every handle

binding_handle *binding_to_handle(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index))
        return NULL;
    bool is_handle = lua_rawgetp(L, -1, &handle_mark) != LUA_TNIL;
    lua_pop(L, 2);
    return is_handle ? lua_touserdata(L, index) : NULL;
}

int binding_close_handle(lua_State *L) {
    binding_handle *handle = binding_to_handle(L, 1);
    if (handle && handle->object) {
        sg_drop(handle->object);
        handle->object = NULL;
    }
    return 0;
}

// A new metatable, for the package to add the methods to.
void binding_push_metatable(lua_State *L, const sg_class *class) {
    lua_newtable(L);
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, &handle_mark);
    lua_pushfstring(L, "seengpu.%s", class->name);
    lua_setfield(L, -2, "__name");
    lua_pushcfunction(L, binding_close_handle);
    lua_setfield(L, -2, "__gc");
}
