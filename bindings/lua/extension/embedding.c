// The functions of seen_gpu_lua.h.
#include "../include/seen_gpu_lua.h"
#include "binding.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(SEEN_GPU_LUA_MOST_AXES <= SG_MAX_AXES, "A host's buffer has room for every axis.");

static const char share_key, view_key; // Their addresses are keys in the registry.

typedef struct {
    void (*release)(void *context);
    void *context;
} owner;

static void release(owner *o) {
    if (o->release)
        o->release(o->context);
}

void binding_release_returned_owners(void) {
    for (owner *o; (o = sg_host_take_returned()); free(o))
        release(o);
}

// Gives what is wrong with it, or NULL.
static const char *describe(const SeenGpuLuaMemory *memory, sg_host_buffer *buffer) {
    for (sg_dtype dtype = SG_VOID + 1; memory->dtype && dtype < SG_ARRAY_DTYPE_COUNT; dtype++)
        if (strcmp(memory->dtype, sg_dtypes[dtype].name) == 0)
            buffer->dtype = dtype;
    if (!buffer->dtype)
        return "dtype must name an element type, such as \"float32\"";
    if (memory->axes < 0 || memory->axes > SEEN_GPU_LUA_MOST_AXES)
        return "axes must be from 0 to 8";
    int64_t stride = sg_size_of(buffer->dtype);
    if ((uintptr_t)memory->data % sg_scalar_type(buffer->dtype)->alignment)
        return "data is not aligned for its elements";
    for (int axis = buffer->ndim = memory->axes; axis-- > 0;) {
        buffer->shape[axis] = memory->shape[axis];
        buffer->strides[axis] = stride;
        if (memory->shape[axis] < 0 || __builtin_mul_overflow(stride, memory->shape[axis], &stride))
            return "the shape has a negative length, or is too large";
    }
    return memory->data || !stride ? NULL : "data is NULL";
}

static void push_array(lua_State *L, const SeenGpuLuaMemory *memory) {
    owner given = {memory->release, memory->context};
    sg_host_buffer buffer = {.data = memory->data, .writable = true};
    const char *mistake = describe(memory, &buffer);
    if (!mistake && !(lua_checkstack(L, 2) && (buffer.owner = malloc(sizeof given))))
        mistake = "out of memory";
    if (mistake) {
        release(&given);
        luaL_error(L, "seen_gpu_lua_push_array: %s", mistake);
        return;
    }
    *(owner *)buffer.owner = given;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &share_key);
    lua_pushlightuserdata(L, &buffer);
    int status = lua_pcall(L, 1, 1, 0);
    if (!buffer.is_kept) {
        free(buffer.owner);
        release(&given);
    }
    if (status != LUA_OK)
        lua_error(L);
}

// The record of the core's shared_view is on the top of the stack.
static void read_layout(lua_State *L, const sg_object *array, SeenGpuLuaLayout *layout) {
    const int64_t *lengths;
    sg_dtype dtype = sg_host_dtype_of(array);
    layout->dtype = dtype ? sg_dtypes[dtype].name : NULL;
    layout->axes = sg_host_axes(array, &lengths);
    lua_getfield(L, -1, "strides");
    for (int axis = 0; axis < layout->axes; axis++) {
        layout->shape[axis] = lengths[axis];
        lua_rawgeti(L, -1, axis + 1);
        layout->strides[axis] = lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static void *address(lua_State *L, int index, SeenGpuLuaLayout *layout) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 4, NULL);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &view_key);
    lua_pushvalue(L, index);
    lua_call(L, 1, 1);
    if (lua_isnil(L, -1))
        luaL_error(L, "seen_gpu_lua_address: the array is not pinned; make it with sg.pinned");
    if (layout)
        read_layout(L, binding_to_handle(L, index)->object, layout);
    lua_pushcfunction(L, binding_close_handle); // as the caller's own value keeps the memory
    lua_getfield(L, -2, "owner");
    lua_call(L, 1, 0);
    lua_getfield(L, -1, "address");
    void *data = (void *)(intptr_t)lua_tointeger(L, -1); // NOLINT(performance-no-int-to-ptr)
    lua_pop(L, 2);
    return data;
}

void binding_offer_to_embedders(lua_State *L) {
    static const SeenGpuLuaFunctions functions = {push_array, address};
    lua_rawsetp(L, LUA_REGISTRYINDEX, &view_key);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &share_key);
    lua_pushlightuserdata(L, (void *)&functions);
    lua_setfield(L, LUA_REGISTRYINDEX, SEEN_GPU_LUA_FUNCTIONS);
}
