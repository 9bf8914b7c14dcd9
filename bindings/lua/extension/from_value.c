// The core's values and errors to Lua's.
#include "binding.h"

#include <limits.h>

static void push_sequence(lua_State *L, sg_frame *frame, const sg_value *sequence) {
    lua_createtable(L, (int)SG_MIN_OF(sequence->count, INT_MAX), 0);
    for (size_t i = 0; i < sequence->count; i++) {
        binding_push_value(L, frame, &sequence->items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void push_record(lua_State *L, sg_frame *frame, const sg_value *record) {
    lua_createtable(L, 0, (int)record->count);
    for (size_t i = 0; i < record->count; i++) {
        binding_push_value(L, frame, &record->items[2 * i + 1]);
        lua_setfield(L, -2, record->items[2 * i].string);
    }
}

static void push_complex(lua_State *L, const sg_value *value) {
    lua_createtable(L, 0, 2);
    lua_pushnumber(L, value->real);
    lua_setfield(L, -2, "real");
    lua_pushnumber(L, value->imaginary);
    lua_setfield(L, -2, "imag");
    lua_getfield(L, BINDING_METATABLES, "complex");
    lua_setmetatable(L, -2);
}

// The reference is taken last, when nothing can raise any more.
static void push_object(lua_State *L, sg_frame *frame, const sg_value *value) {
    binding_handle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
    *handle = (binding_handle){NULL, value->is_ndarray, value->is_scalar, value->is_shaped};
    lua_getfield(L, BINDING_METATABLES, value->is_ndarray ? "ndarray" : value->object->class->name);
    lua_setmetatable(L, -2);
    handle->object = sg_frame_hand_over(frame, value->object);
}

void binding_push_value(lua_State *L, sg_frame *frame, const sg_value *value) {
    luaL_checkstack(L, 2, NULL);
    switch (value->kind) {
    case SG_BOOLEAN: lua_pushboolean(L, value->integer != 0); break;
    case SG_INTEGER: lua_pushinteger(L, value->integer); break; // a uint64 keeps its bits
    case SG_REAL: lua_pushnumber(L, value->real); break;
    case SG_COMPLEX: push_complex(L, value); break;
    case SG_STRING:
    case SG_BYTES: lua_pushlstring(L, value->string, value->count); break;
    case SG_SEQUENCE: push_sequence(L, frame, value); break;
    case SG_RECORD: push_record(L, frame, value); break;
    case SG_OBJECT: push_object(L, frame, value); break;
    default: lua_pushnil(L);
    }
}

void binding_raise(lua_State *L, const sg_error *error) {
    luaL_checkstack(L, 5, NULL);
    lua_getfield(L, BINDING_HOOKS, "make_error");
    lua_pushstring(L, sg_error_kind_name(error->kind));
    lua_pushstring(L, error->message);
    lua_pushinteger(L, error->line);
    lua_pushinteger(L, error->column);
    lua_call(L, 4, 1);
    lua_error(L);
    __builtin_unreachable();
}
