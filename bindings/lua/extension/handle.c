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
        binding_release_returned_owners();
    }
    return 0;
}

// A new metatable, for the package to add the methods to.
void binding_push_metatable(lua_State *L, const char *name) {
    lua_newtable(L);
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, &handle_mark);
    lua_pushfstring(L, "seengpu.%s", name);
    lua_setfield(L, -2, "__name");
    lua_pushcfunction(L, binding_close_handle);
    lua_setfield(L, -2, "__gc");
}

static const binding_handle *open_array(lua_State *L) {
    const binding_handle *handle = binding_to_handle(L, 1);
    bool is_array =
        handle && handle->object && handle->object->class == sg_host_classes[SG_HOST_ARRAY_CLASS];
    return is_array ? handle : NULL;
}

int binding_known_axes(lua_State *L) {
    luaL_checkstack(L, SG_MAX_AXES + 1, NULL);
    const binding_handle *handle = open_array(L);
    if (!handle || !handle->is_shaped)
        return 0;
    const int64_t *lengths;
    int ndim = sg_host_axes(handle->object, &lengths);
    lua_pushinteger(L, ndim);
    for (int axis = 0; axis < ndim; axis++)
        lua_pushinteger(L, lengths[axis]);
    return ndim + 1;
}

int binding_known_dtype(lua_State *L) {
    const binding_handle *handle = open_array(L);
    sg_dtype dtype = handle ? sg_host_dtype_of(handle->object) : SG_VOID;
    if (!dtype)
        return 0;
    lua_pushstring(L, sg_dtypes[dtype].name);
    return 1;
}
