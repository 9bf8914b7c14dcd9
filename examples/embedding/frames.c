// A game's frame loop, with its simulation in Lua. Usage: frames SCRIPT [FRAMES [HEAP_MEGABYTES]]
//
// The program owns the particles, and Lua moves them where they lie. Lua owns a pinned picture, and
// the program reads it where it lies.
#include <lualib.h>
#include <seen_gpu_lua.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { PARTICLES = 100000, WARM_UP = 100 };

static double milliseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static long peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The array frees the memory once Lua has no more use for it.
static float *push_places(lua_State *L) {
    float *places = calloc(PARTICLES, 2 * sizeof *places);
    seen_gpu_lua_push_array(
        L, &(SeenGpuLuaMemory){places, "float32", 2, {2, PARTICLES}, free, places});
    return places;
}

// Where a game would draw. The counts of the picture's cells add up to the particles.
static void check_picture(lua_State *L, const int32_t *cells, const SeenGpuLuaLayout *layout) {
    int64_t total = 0;
    for (int64_t i = 0; i < layout->shape[0] * layout->shape[1]; i++)
        total += cells[i];
    if (total != PARTICLES)
        luaL_error(L, "the picture has %I particles", (lua_Integer)total);
}

static void print_times(double *times, int count) {
    qsort(times, (size_t)count, sizeof *times, by_size);
    printf("A frame takes %.2f ms at the median, %.2f at the 99.9th percentile and %.2f at worst\n",
           times[count / 2], times[count - 1 - count / 1000], times[count - 1]);
}

// (script, frames, megabytes)
static int play(lua_State *L) {
    int frames = (int)luaL_checkinteger(L, 2);
    luaL_argcheck(L, frames > WARM_UP, 2, "there must be over 100 frames");
    double *times = lua_newuserdatauv(L, (size_t)frames * sizeof *times, 0);
    if (luaL_loadfile(L, lua_tostring(L, 1)) != LUA_OK)
        lua_error(L);
    float *places = push_places(L);
    lua_pushvalue(L, 3);
    lua_call(L, 2, 2); // The frame's function and the picture stay on the stack, and so stay alive.
    SeenGpuLuaLayout layout;
    const int32_t *cells = seen_gpu_lua_address(L, -1, &layout);

    for (int frame = 0; frame < frames; frame++) {
        double start = milliseconds();
        places[frame % PARTICLES] = 0.9F; // The player puts one somewhere else.
        lua_pushvalue(L, -2);
        lua_pushnumber(L, frame / 60.0);
        lua_call(L, 1, 0);
        check_picture(L, cells, &layout);
        times[frame] = milliseconds() - start;
        if (frame == frames / 4 || frame == frames - 1)
            printf("After %d frames, memory has peaked at %ld MiB\n", frame + 1, peak_megabytes());
    }
    printf("The last particle is at %a\n", places[PARTICLES - 1]);
    print_times(times + WARM_UP, frames - WARM_UP);
    return 0;
}

int main(int count, char **words) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    lua_pushcfunction(L, play);
    lua_pushstring(L, count > 1 ? words[1] : "swarm.lua");
    lua_pushstring(L, count > 2 ? words[2] : "1000");
    lua_pushstring(L, count > 3 ? words[3] : "0");
    int status = lua_pcall(L, 3, 0, 0);
    if (status != LUA_OK)
        fprintf(stderr, "%s\n", luaL_tolstring(L, -1, NULL));
    lua_close(L);
    return status != LUA_OK;
}
