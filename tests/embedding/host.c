// A program that embeds Lua, as a game would, for `make test-sanitizers`. It runs the script that
// it is given, in which the table `host` starts other states on threads and makes allocations fail.
#include <lauxlib.h>
#include <lualib.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { MOST_THREADS = 16 };

int luaopen_seengpu_core(lua_State *L);

// Failing allocations. The linker sends the core's here.

static _Thread_local struct {
    lua_Integer countdown, length; // to the first failure, and of the run of them
    bool is_for_lua;
} shortage;

static bool fails(bool is_for_lua) {
    return shortage.length && is_for_lua == shortage.is_for_lua && --shortage.countdown <= 0 &&
           shortage.length--;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
#define WRAP(name, parameters, arguments, failure)               \
    void *__real_##name parameters;                              \
    void *__wrap_##name parameters {                             \
        return fails(false) ? failure : __real_##name arguments; \
    }
WRAP(malloc, (size_t size), (size), NULL)
WRAP(calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(realloc, (void *data, size_t size), (data, size), NULL)
WRAP(aligned_alloc, (size_t unit, size_t size), (unit, size), NULL)
WRAP(mmap, (void *at, size_t size, int access, int flags, int file, off_t offset),
     (at, size, access, flags, file, offset), MAP_FAILED)

static void *allocate_for_lua(void *unused, void *data, size_t old_size, size_t size) {
    (void)unused;
    if (size)
        return (!data || size > old_size) && fails(true) ? NULL : __real_realloc(data, size);
    free(data);
    return NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

// host.short_of_memory("core" or "lua", n, length, f): calls f, in which allocation n and the next
// length - 1 fail. Gives whether any did, and what pcall would.
static int short_of_memory(lua_State *L) {
    shortage.is_for_lua = luaL_checkoption(L, 1, NULL, (const char *[]){"core", "lua", NULL});
    shortage.countdown = luaL_checkinteger(L, 2);
    shortage.length = luaL_checkinteger(L, 3);
    int status = lua_pcall(L, 0, 1, 0);
    shortage.length = 0;
    lua_pushboolean(L, shortage.countdown <= 0);
    lua_pushboolean(L, status == LUA_OK);
    lua_rotate(L, -3, 2);
    return 3;
}

// States

static lua_State *new_state(void);

typedef struct {
    pthread_t thread;
    const char *code;
    int number;
    bool succeeded;
} job;

static bool finish(lua_State *L, int status) {
    if (status != LUA_OK)
        fprintf(stderr, "%s\n", luaL_tolstring(L, -1, NULL));
    lua_close(L);
    return status == LUA_OK;
}

static void *run_job(void *context) {
    job *j = context;
    lua_State *L = new_state();
    int status = luaL_loadstring(L, j->code);
    if (status == LUA_OK) {
        lua_pushinteger(L, j->number);
        status = lua_pcall(L, 1, 0, 0);
    }
    j->succeeded = finish(L, status);
    return NULL;
}

// host.in_threads(count, code): each thread runs the code with its number, in a state of its own.
static int in_threads(lua_State *L) {
    job jobs[MOST_THREADS];
    int count = (int)luaL_checkinteger(L, 1), failures = 0;
    luaL_argcheck(L, count <= MOST_THREADS, 1, "too many threads");
    for (int i = 0; i < count; i++) {
        jobs[i] = (job){.code = luaL_checkstring(L, 2), .number = i + 1};
        if (pthread_create(&jobs[i].thread, NULL, run_job, &jobs[i]) != 0)
            abort();
    }
    for (int i = 0; i < count; i++) {
        pthread_join(jobs[i].thread, NULL);
        failures += !jobs[i].succeeded;
    }
    return failures ? luaL_error(L, "%d threads failed", failures) : 0;
}

// host.add(address, n): adds to the int64 there, as one step, and gives what it held. With no
// address it is a word that all states share.
static int add(lua_State *L) {
    static atomic_llong common;
    atomic_llong *word = lua_isnil(L, 1) ? &common : (atomic_llong *)luaL_checkinteger(L, 1);
    lua_pushinteger(L, atomic_fetch_add(word, luaL_checkinteger(L, 2)));
    return 1;
}

static lua_State *new_state(void) {
    static const luaL_Reg functions[] = {{"short_of_memory", short_of_memory},
                                         {"in_threads", in_threads},
                                         {"add", add},
                                         {NULL, NULL}};
    lua_State *L = lua_newstate(allocate_for_lua, NULL);
    luaL_openlibs(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_seengpu_core);
    lua_setfield(L, -2, "seengpu.core");
    luaL_newlib(L, functions);
    lua_setglobal(L, "host");
    lua_settop(L, 0);
    return L;
}

int main(int count, char **words) {
    lua_State *L = new_state();
    return !finish(L,
                   count == 2 ? luaL_dofile(L, words[1]) : luaL_dostring(L, "error 'no script'"));
}
