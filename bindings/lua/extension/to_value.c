// Lua values to the core's. Tables are read raw, so no Lua code runs between the conversion and the
// end of the call, and strings need no copy.
#include "binding.h"

#include <stdarg.h>
#include <stdio.h>

char binding_none;

static sg_value convert(lua_State *L, sg_frame *frame, int index, int depth);

SG_PRINTF(3, 4)
_Noreturn static void refuse(lua_State *L, sg_error_kind kind, const char *format, ...) {
    sg_error error = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    binding_raise(L, &error);
}

static sg_value *allocate_items(lua_State *L, sg_frame *frame, size_t count) {
    sg_value *items = sg_arena_take(&frame->arena, count * sizeof *items);
    if (!items)
        refuse(L, SG_MEMORY_ERROR, "out of host memory");
    return items;
}

static sg_value foreign(const char *type_name) {
    return (sg_value){.kind = SG_FOREIGN, .string = type_name};
}

static sg_value convert_number(lua_State *L, int index) {
    int is_whole;
    lua_Integer integer = lua_tointegerx(L, index, &is_whole);
    if (lua_isinteger(L, index))
        return sg_integer(integer);
    return (sg_value){.kind = SG_REAL, .is_whole = is_whole, .real = lua_tonumber(L, index)};
}

static sg_value convert_string(lua_State *L, int index) {
    sg_value value = {.kind = SG_STRING};
    value.string = lua_tolstring(L, index, &value.count);
    return value;
}

static sg_value convert_userdata(lua_State *L, sg_frame *frame, int index) {
    const binding_handle *handle = binding_to_handle(L, index);
    if (!handle)
        return lua_touserdata(L, index) == &binding_none ? sg_nil() : foreign("userdata");
    if (handle->object && !sg_frame_hold(frame, handle->object))
        refuse(L, SG_MEMORY_ERROR, "out of host memory");
    return (sg_value){.kind = handle->object ? SG_OBJECT : SG_CLOSED,
                      .is_ndarray = handle->is_ndarray,
                      .is_scalar = handle->is_scalar,
                      .object = handle->object};
}

typedef struct {
    size_t positions, names;
    const char *a_name;
} key_counts;

static key_counts count_keys(lua_State *L, int table) {
    key_counts keys = {0};
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            keys.names++;
            keys.a_name = lua_tostring(L, -2);
        } else if (lua_isinteger(L, -2) && lua_tointeger(L, -2) > 0) {
            keys.positions++;
        } else {
            refuse(L, SG_TYPE_ERROR,
                   "the keys of a table must be positions from 1 or names, not %.60s",
                   luaL_tolstring(L, lua_absindex(L, -2), NULL));
        }
    }
    return keys;
}

static sg_value convert_sequence(lua_State *L, sg_frame *frame, int table, size_t count,
                                 int depth) {
    sg_value *items = allocate_items(L, frame, count);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(L, table, (lua_Integer)i + 1) == LUA_TNIL)
            refuse(L, SG_VALUE_ERROR, "a table has a hole: position %zu is nil", i + 1);
        items[i] = convert(L, frame, -1, depth + 1);
        lua_pop(L, 1);
    }
    return (sg_value){.kind = SG_SEQUENCE, .count = count, .items = items};
}

static sg_value convert_record(lua_State *L, sg_frame *frame, int table, size_t count, int depth) {
    sg_value *items = allocate_items(L, frame, 2 * count), *next = items;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        *next++ = convert_string(L, -2);
        *next++ = convert(L, frame, -1, depth + 1);
    }
    return (sg_value){.kind = SG_RECORD, .count = count, .items = items};
}

static bool has_metamethod(lua_State *L, int table, const char *name) {
    bool found = luaL_getmetafield(L, table, name) != LUA_TNIL;
    lua_pop(L, found);
    return found;
}

static bool is_complex(lua_State *L, int table) {
    if (!lua_getmetatable(L, table))
        return false;
    lua_getfield(L, BINDING_METATABLES, "complex");
    bool is_ours = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_ours;
}

static double part_of(lua_State *L, int table, const char *name) {
    lua_pushstring(L, name);
    if (lua_rawget(L, table) != LUA_TNUMBER)
        refuse(L, SG_TYPE_ERROR, "the field '%s' of a complex number must be a number", name);
    double part = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return part;
}

static sg_value convert_table(lua_State *L, sg_frame *frame, int table, int depth) {
    if (depth > SG_DEEPEST_HOST_VALUE)
        refuse(L, SG_VALUE_ERROR, "the data is nested too deep, or holds itself");
    luaL_checkstack(L, 6, NULL);
    if (is_complex(L, table))
        return sg_complex(part_of(L, table, "real"), part_of(L, table, "imag"));
    key_counts keys = count_keys(L, table);
    if (keys.names && keys.positions)
        refuse(L, SG_TYPE_ERROR,
               "a table mixes positions with the name '%.60s'; options go in a table of their own",
               keys.a_name);
    if (keys.names)
        return convert_record(L, frame, table, keys.names, depth);
    if (!keys.positions && has_metamethod(L, table, "__index"))
        return foreign("proxy table"); // which would otherwise pass for an empty one
    return convert_sequence(L, frame, table, keys.positions, depth);
}

static sg_value convert(lua_State *L, sg_frame *frame, int index, int depth) {
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return sg_nil();
    case LUA_TBOOLEAN: return sg_boolean(lua_toboolean(L, index));
    case LUA_TNUMBER: return convert_number(L, index);
    case LUA_TSTRING: return convert_string(L, index);
    case LUA_TTABLE: return convert_table(L, frame, lua_absindex(L, index), depth);
    case LUA_TUSERDATA:
    case LUA_TLIGHTUSERDATA: return convert_userdata(L, frame, index);
    default: return foreign(luaL_typename(L, index));
    }
}

sg_value binding_to_value(lua_State *L, sg_frame *frame, int index) {
    return convert(L, frame, index, 0);
}
