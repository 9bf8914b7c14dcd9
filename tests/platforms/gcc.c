// A gcc.exe for Wine, which hands its work to the MinGW compiler of the Linux beneath.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef char *unix_name_finder(const wchar_t *path);
typedef int unix_runner(char *const *command, int waits);

static void (*function_of(const char *library, const char *name))(void) {
    return (void (*)(void))GetProcAddress(GetModuleHandleA(library), name);
}

// Wine does not pass standard input on.
static void save_input(const wchar_t *path) {
    FILE *file = _wfopen(path, L"wb");
    for (int next; file && (next = getchar()) != EOF;)
        putc(next, file);
    if (file)
        fclose(file);
}

int wmain(int count, wchar_t **words) {
    unix_name_finder *unix_name_of =
        (unix_name_finder *)function_of("kernel32", "wine_get_unix_file_name");
    unix_runner *run = (unix_runner *)function_of("ntdll", "__wine_unix_spawnvp");
    enum { MOST_WORDS = 64, LONGEST_WORD = 256 };
    static char narrow[MOST_WORDS][LONGEST_WORD];
    char *command[MOST_WORDS + 1] = {"x86_64-w64-mingw32-gcc"};
    wchar_t source[MAX_PATH], *output = words[count - 1];
    GetTempFileNameW(L"C:\\windows\\temp", L"c", 0, source);
    save_input(source);
    for (int i = 1; i < count && i < MOST_WORDS; i++) {
        wcstombs(narrow[i], words[i], LONGEST_WORD - 1);
        command[i] = words[i] == output            ? unix_name_of(output)
                     : strcmp(narrow[i], "-") == 0 ? unix_name_of(source)
                                                   : narrow[i];
    }
    int status = run(command, 1);
    DeleteFileW(source);
    return status;
}
