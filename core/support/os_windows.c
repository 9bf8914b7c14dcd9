// os.h for Windows 10 and later, with the Universal C Runtime.
#define WIN32_LEAN_AND_MEAN
#define _CRT_RAND_S // NOLINT(bugprone-reserved-identifier): it asks for rand_s()
#include "support/os.h"

#include "support/frame.h"
#include "support/fused.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <process.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utime.h>
#include <windows.h>

#include <aclapi.h>
#include <sddl.h>
#include <tlhelp32.h>

#ifndef _UCRT
#error "seengpu needs a MinGW for the Universal C Runtime, such as MSYS2's UCRT64 or llvm-mingw"
#endif

static const char *const vulkan_libraries[] = {"vulkan-1.dll", NULL};

const sg_system_names sg_system = {.separators = "\\/",
                                   .list_separator = ";",
                                   .program_suffix = ".exe",
                                   .compiler = "gcc", // which every MinGW has
                                   .library_flags = "-shared -static-libgcc",
                                   .vulkan_libraries = vulkan_libraries,
                                   .vulkan_advice = "it comes with your GPU's driver",
                                   .cuda_library = "nvcuda.dll"};

// A host may unload a module while our threads live, so it is never really unloaded.
__attribute__((constructor)) static void stay_loaded(void) {
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       (const wchar_t *)&sg_system, &module);
}

// Text and errors

// Bytes that are not UTF-8 give an empty text, which names no file.
static wchar_t *widen(const char *text) {
    int room = (int)strlen(text) + 1;
    wchar_t *wide = SG_SCRATCH(wchar_t, (size_t)room);
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, room))
        *wide = 0;
    return wide;
}

static const char *narrow(const wchar_t *wide) {
    int room = 3 * (int)wcslen(wide) + 1;
    char *text = SG_SCRATCH(char, (size_t)room);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, room, NULL, NULL);
    return text;
}

// Gives `succeeded`. If that is false, errno is set from the system's last error.
static bool with_errno(BOOL succeeded) {
    if (succeeded)
        return true;
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: errno = ENOENT; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: errno = EACCES; break;
    case ERROR_BAD_EXE_FORMAT:
    case ERROR_EXE_MACHINE_TYPE_MISMATCH: errno = ENOEXEC; break;
    default: errno = EIO;
    }
    return false;
}

static void close_handle(void *handle) {
    CloseHandle(handle);
}

static void free_local(void *memory) {
    LocalFree(memory);
}

// The machine

double sg_seconds(void) {
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

uint64_t sg_random_bits(void) {
    unsigned high = 0, low = 0;
    rand_s(&high);
    rand_s(&low);
    return (uint64_t)high << 32 | low;
}

// The mask covers one group of up to 64 processors, and is 0 for a process that spans several.
int sg_available_cores(void) {
    DWORD_PTR allowed = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? __builtin_popcountll(allowed)
                   : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

uint64_t sg_physical_memory(void) {
    static _Atomic uint64_t bytes;
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    if (!bytes && GlobalMemoryStatusEx(&status))
        bytes = status.ullTotalPhys;
    return bytes;
}

// In place of the C library's.

float fmaf(float a, float b, float c) {
    return sg_fused_float(a, b, c);
}

double fma(double a, double b, double c) {
    return sg_fused_double(a, b, c);
}

// Numbers as text

static _locale_t plain_locale;

__attribute__((constructor)) static void make_plain_locale(void) {
    plain_locale = _create_locale(LC_ALL, "C");
}

double sg_parse_plainly(const char *digits, bool single) {
    if (!single)
        return _strtod_l(digits, NULL, plain_locale);
    _CRT_FLOAT value = {0};
    _atoflt_l(&value, (char *)digits, plain_locale);
    return value.f;
}

static void print_with_locale(char *out, size_t size, const char *format, ...) {
    enum { TIES_TO_EVEN = 0x20 }; // _CRT_INTERNAL_PRINTF_STANDARD_ROUNDING, in newer headers
    va_list arguments;
    va_start(arguments, format);
    __stdio_common_vsprintf(_CRT_INTERNAL_PRINTF_STANDARD_SNPRINTF_BEHAVIOR | TIES_TO_EVEN, out,
                            size, format, plain_locale, arguments);
    va_end(arguments);
}

void sg_print_plainly(char *out, size_t size, bool has_exponent, int decimals, double value) {
    print_with_locale(out, size, has_exponent ? "%.*e" : "%.*f", decimals, value);
}

// Memory

void *sg_map_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void sg_unmap_pages(void *data, size_t size) {
    (void)size;
    VirtualFree(data, 0, MEM_RELEASE);
}

void *sg_aligned_allocate(size_t alignment, size_t size) {
    return _aligned_malloc(size, alignment);
}

void sg_aligned_free(void *data) {
    _aligned_free(data);
}

// Threads. An sg_thread is the system's handle.

typedef struct {
    void (*body)(void *);
    void *context;
} errand;

static unsigned __stdcall run_thread(void *context) {
    errand own = *(errand *)context;
    free(context);
    own.body(own.context);
    return 0;
}

sg_thread *sg_start_thread(size_t stack, void (*body)(void *), void *context) {
    errand *given = stack <= UINT_MAX ? malloc(sizeof *given) : NULL;
    if (!given)
        return NULL;
    *given = (errand){body, context};
    uintptr_t handle = _beginthreadex(NULL, (unsigned)stack, run_thread, given,
                                      STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!handle)
        free(given);
    return (sg_thread *)handle; // NOLINT(performance-no-int-to-ptr)
}

void sg_join_thread(sg_thread *thread) {
    if (thread)
        WaitForSingleObject(thread, INFINITE);
    sg_detach_thread(thread);
}

void sg_detach_thread(sg_thread *thread) {
    if (thread)
        CloseHandle(thread);
}

void sg_yield_thread(void) {
    SwitchToThread();
}

// The system lists a process's threads in the order of their making.
static DWORD find_first_thread(void) {
    HANDLE threads = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread = {.dwSize = sizeof thread};
    BOOL has_more = Thread32First(threads, &thread);
    while (has_more && thread.th32OwnerProcessID != GetCurrentProcessId())
        has_more = Thread32Next(threads, &thread);
    CloseHandle(threads);
    return thread.th32ThreadID;
}

bool sg_is_main_thread(void) {
    static _Atomic DWORD first;
    if (!first)
        first = find_first_thread();
    return first == GetCurrentThreadId();
}

void sg_reset_mutex(sg_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void sg_lock_mutex(sg_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void sg_unlock_mutex(sg_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void sg_reset_wakeup(sg_wakeup *wakeup) {
    InitializeConditionVariable((CONDITION_VARIABLE *)wakeup);
}

void sg_wake_one(sg_wakeup *wakeup) {
    WakeConditionVariable((CONDITION_VARIABLE *)wakeup);
}

void sg_wake_all(sg_wakeup *wakeup) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)wakeup);
}

void sg_wait(sg_wakeup *wakeup, sg_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)wakeup, (SRWLOCK *)mutex, INFINITE, 0);
}

void sg_wait_a_slice(sg_wakeup *wakeup, sg_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)wakeup, (SRWLOCK *)mutex,
                              (DWORD)(SG_WAIT_SLICE_SECONDS * 1000), 0);
}

// Ctrl-C. The C runtime calls the handler on a new thread, and forgets it as it does so.

typedef void (*signal_handler)(int);

static SRWLOCK ctrl_c_lock = SRWLOCK_INIT;
static void (*ctrl_c_listener)(void); // NULL while we are not overhearing
static _Atomic(signal_handler) hosts_handler;

static void on_ctrl_c(int number);

static bool put_handler_in_front(void) {
    signal_handler handler = signal(SIGINT, SIG_GET);
    if (handler == SIG_DFL || handler == SIG_IGN || handler == SIG_ERR)
        return false;
    if (handler != on_ctrl_c)
        hosts_handler = handler;
    return signal(SIGINT, on_ctrl_c) != SIG_ERR;
}

// A host's handler that wants the next press too puts itself back, and so behind ours again.
// NOLINTBEGIN(bugprone-signal-handler): it interrupts no thread, so it may take a lock
static void on_ctrl_c(int number) {
    hosts_handler(number);
    AcquireSRWLockExclusive(&ctrl_c_lock);
    if (ctrl_c_listener) {
        put_handler_in_front();
        ctrl_c_listener();
    }
    ReleaseSRWLockExclusive(&ctrl_c_lock);
}
// NOLINTEND(bugprone-signal-handler)

bool sg_start_overhearing_ctrl_c(void (*listener)(void)) {
    AcquireSRWLockExclusive(&ctrl_c_lock);
    bool is_in_front = put_handler_in_front();
    ctrl_c_listener = is_in_front ? listener : NULL;
    ReleaseSRWLockExclusive(&ctrl_c_lock);
    return is_in_front;
}

void sg_stop_overhearing_ctrl_c(void) {
    AcquireSRWLockExclusive(&ctrl_c_lock);
    ctrl_c_listener = NULL;
    if (signal(SIGINT, SIG_GET) == on_ctrl_c)
        signal(SIGINT, hosts_handler);
    ReleaseSRWLockExclusive(&ctrl_c_lock);
}

// Processes

void sg_call_around_forks(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
    (void)before;
    (void)in_parent;
    (void)in_child;
}

void sg_skip_earlier_exit_handlers(void) {
    SG_UNREACHABLE(); // only a forked child asks
}

const char *sg_variable(const char *name) {
    const wchar_t *value = _wgetenv(widen(name));
    return value ? narrow(value) : NULL;
}

static void free_variables(void *block) {
    FreeEnvironmentStringsW(block);
}

const char *const *sg_all_variables(void) {
    SG_LIST(const char *) variables = {0};
    wchar_t *block = GetEnvironmentStringsW();
    if (block)
        sg_defer(free_variables, block);
    for (const wchar_t *entry = block; entry && *entry; entry += wcslen(entry) + 1)
        SG_PUSH(sg_scratch(), variables, narrow(entry));
    SG_PUSH(sg_scratch(), variables, NULL);
    return variables.items;
}

// A program's C runtime splits its command line, and backslashes count only before a quote.
static void add_quoted(sg_text *line, const char *word) {
    sg_text_add(line, line->length ? " \"" : "\"");
    while (*word) {
        size_t backslashes = strspn(word, "\\");
        sg_text_put(line, word, backslashes);
        if (word[backslashes] == '"' || !word[backslashes])
            sg_text_put(line, word, backslashes);
        word += backslashes;
        if (*word == '"')
            sg_text_add(line, "\\");
        if (*word)
            sg_text_put(line, word++, 1);
    }
    sg_text_add(line, "\"");
}

static HANDLE handle_to_inherit(FILE *file) {
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file)); // NOLINT(performance-no-int-to-ptr)
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

// With a hidden console of its own, which Ctrl-C does not reach, and no handles but these two.
static bool create_process(const wchar_t *program, wchar_t *line, HANDLE files[2],
                           PROCESS_INFORMATION *made) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = files[0],
                                            .hStdOutput = files[1],
                                            .hStdError = files[1]},
                            .lpAttributeList = (void *)SG_SCRATCH(uint64_t, size)};
    if (!with_errno(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)))
        return false;
    bool is_made = with_errno(UpdateProcThreadAttribute(start.lpAttributeList, 0,
                                                        PROC_THREAD_ATTRIBUTE_HANDLE_LIST, files,
                                                        2 * sizeof(HANDLE), NULL, NULL) &&
                              CreateProcessW(program, line, NULL, NULL, TRUE,
                                             CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, NULL,
                                             NULL, &start.StartupInfo, made));
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return is_made;
}

bool sg_spawn(intptr_t *child, const char *const *command, FILE *input, FILE *output) {
    sg_text line = {0};
    add_quoted(&line, command[0]);
    for (const char *const *word = command + 1; *word; word++)
        add_quoted(&line, *word);
    HANDLE files[] = {handle_to_inherit(input), handle_to_inherit(output)};
    PROCESS_INFORMATION made = {0};
    if (!create_process(widen(command[0]), widen(line.data), files, &made))
        return false;
    CloseHandle(made.hThread);
    *child = (intptr_t)made.hProcess;
    return true;
}

bool sg_await_child(intptr_t child) {
    HANDLE process = (HANDLE)child; // NOLINT(performance-no-int-to-ptr)
    DWORD status = 0;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return status == 0;
}

// Libraries

static const wchar_t *full_path(const wchar_t *path) {
    DWORD room = GetFullPathNameW(path, 0, NULL, NULL);
    wchar_t *full = SG_SCRATCH(wchar_t, room + 1);
    GetFullPathNameW(path, room, full, NULL);
    return full;
}

// A bare name is not looked for in the current folder, where anyone may have left a file.
void *sg_shared_object_open(const char *name) {
    const wchar_t *path =
        strpbrk(name, sg_system.separators) ? full_path(widen(name)) : widen(name);
    return LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

const char *sg_shared_object_failure(void) {
    return sg_format("Windows error %lu", GetLastError());
}

void sg_shared_object_close(void *library) {
    if (library)
        FreeLibrary(library);
}

void (*sg_shared_object_function(void *library, const char *name))(void) {
    return (void (*)(void))GetProcAddress(library, name);
}

// Files. A new one takes its permissions from its folder.

FILE *sg_open_file(const char *path, sg_file_use use) {
    static const wchar_t *const modes[] = {[SG_READ_FILE] = L"rbN",
                                           [SG_WRITE_FILE] = L"wbN",
                                           [SG_NEW_FILE] = L"wbxN",
                                           [SG_NEW_PRIVATE_FILE] = L"wbxN"};
    const wchar_t *wide = widen(path);
    errno = *path ? EILSEQ : ENOENT;
    FILE *file = *wide ? _wfopen(wide, modes[use]) : NULL;
    int cause = errno;
    sg_file_facts facts;
    bool is_folder = !file && sg_examine_file(path, &facts) && facts.kind == SG_FOLDER;
    errno = is_folder ? EISDIR : cause; // for which the runtime says that permission is denied
    return file;
}

int64_t sg_seek_file(FILE *file, int64_t offset, int origin) {
    return _fseeki64(file, offset, origin) == 0 ? _ftelli64(file) : -1;
}

void sg_close_descriptor(int descriptor) {
    _close(descriptor);
}

// With no access, so that it stands in nobody's way. It follows links.
static HANDLE open_to_examine(const char *path) {
    return CreateFileW(widen(path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

bool sg_examine_file(const char *path, sg_file_facts *facts) {
    HANDLE file = open_to_examine(path);
    if (!with_errno(file != INVALID_HANDLE_VALUE))
        return false;
    BY_HANDLE_FILE_INFORMATION found = {0};
    bool is_on_disk =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found);
    CloseHandle(file);
    bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    facts->kind = !is_on_disk ? SG_SPECIAL_FILE : is_folder ? SG_FOLDER : SG_REGULAR_FILE;
    facts->size = (int64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    facts->changed_at =
        (int64_t)found.ftLastWriteTime.dwHighDateTime << 32 | found.ftLastWriteTime.dwLowDateTime;
    return true;
}

bool sg_is_absolute(const char *path) {
    bool has_drive = path[0] && path[1] == ':';
    return strspn(path + (has_drive ? 2 : 0), sg_system.separators) >= (has_drive ? 1 : 2);
}

// A batch file would be given to a shell, which reads its arguments as commands.
bool sg_may_run(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && _stricmp(suffix, sg_system.program_suffix) == 0;
}

bool sg_may_write(const char *path) {
    enum { WRITING = 2 };
    return _waccess(widen(path), WRITING) == 0;
}

const char *sg_resolve_links(const char *path) {
    enum { LONGEST_PATH = 32768 };
    wchar_t *resolved = SG_SCRATCH(wchar_t, LONGEST_PATH);
    HANDLE file = open_to_examine(path);
    if (!with_errno(file != INVALID_HANDLE_VALUE))
        return NULL;
    bool has_name = GetFinalPathNameByHandleW(file, resolved, LONGEST_PATH, VOLUME_NAME_DOS);
    CloseHandle(file);
    return has_name ? narrow(resolved) : path;
}

void sg_touch_file(const char *path) {
    _wutime(widen(path), NULL);
}

// Of a file or a folder: its owner and who may do what. NULL if they cannot be read.
static PSECURITY_DESCRIPTOR read_permissions(const char *path, PSID *owner, ACL **grants) {
    PSECURITY_DESCRIPTOR found;
    if (GetNamedSecurityInfoW(widen(path), SE_FILE_OBJECT,
                              OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, owner, NULL,
                              grants, NULL, &found) != ERROR_SUCCESS)
        return NULL;
    sg_defer(free_local, found);
    return found;
}

// Some file systems have none, so a failure is no error.
bool sg_copy_permissions(const char *from, const char *to) {
    PSID owner;
    ACL *grants;
    PSECURITY_DESCRIPTOR permissions = read_permissions(from, &owner, &grants);
    if (permissions)
        SetFileSecurityW(widen(to), DACL_SECURITY_INFORMATION, permissions);
    return true;
}

bool sg_rename_file(const char *from, const char *to) {
    return with_errno(MoveFileExW(widen(from), widen(to), MOVEFILE_REPLACE_EXISTING));
}

bool sg_remove_file(const char *path) {
    return with_errno(DeleteFileW(widen(path)));
}

// Folders

const char *sg_users_cache_folder(void) {
    const char *folder = sg_variable("LOCALAPPDATA");
    return folder && sg_is_absolute(folder) ? folder : NULL;
}

static PSID this_user(void) {
    enum { ROOM = sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE };
    TOKEN_USER *user = (TOKEN_USER *)SG_SCRATCH(uint64_t, ROOM);
    HANDLE token;
    DWORD size;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return NULL;
    sg_defer(close_handle, token);
    return GetTokenInformation(token, TokenUser, user, ROOM, &size) ? user->User.Sid : NULL;
}

// It inherits nothing, and passes on full control for the user, the system and administrators.
void sg_make_private_folder(const char *path) {
    PSID user = this_user();
    char *name;
    if (!user || !ConvertSidToStringSidA(user, &name))
        return;
    sg_defer(free_local, name);
    const char *grants = sg_format("D:P(A;OICI;FA;;;%s)(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)", name);
    SECURITY_ATTRIBUTES attributes = {.nLength = sizeof attributes};
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorA(
            grants, SDDL_REVISION_1, &attributes.lpSecurityDescriptor, NULL))
        return;
    sg_defer(free_local, attributes.lpSecurityDescriptor);
    CreateDirectoryW(widen(path), &attributes);
}

static bool is_trusted(PSID who, PSID user) {
    return EqualSid(who, user) || IsWellKnownSid(who, WinLocalSystemSid) ||
           IsWellKnownSid(who, WinBuiltinAdministratorsSid) ||
           IsWellKnownSid(who, WinCreatorOwnerSid) || IsWellKnownSid(who, WinCreatorOwnerRightsSid);
}

// Whether anyone else has one of these rights, or can grant them. With no list, everyone has all.
static bool may_others(const char *path, ACCESS_MASK rights) {
    PSID user = this_user(), owner;
    ACL *grants;
    if (!user || !read_permissions(path, &owner, &grants) || !owner || !grants ||
        !is_trusted(owner, user))
        return true;
    for (DWORD i = 0; i < grants->AceCount; i++) {
        ACCESS_ALLOWED_ACE *grant;
        if (GetAce(grants, i, (void **)&grant) &&
            grant->Header.AceType == ACCESS_ALLOWED_ACE_TYPE &&
            (grant->Mask & (rights | GENERIC_ALL | WRITE_DAC | WRITE_OWNER)) &&
            !is_trusted(&grant->SidStart, user))
            return true;
    }
    return false;
}

bool sg_is_private_folder(const char *path) {
    DWORD kind = GetFileAttributesW(widen(path)); // all ones if there is none
    return (kind & FILE_ATTRIBUTE_DIRECTORY) && !(kind & FILE_ATTRIBUTE_REPARSE_POINT) &&
           !may_others(path, GENERIC_WRITE | FILE_ADD_FILE | FILE_DELETE_CHILD | DELETE);
}

bool sg_may_others_replace_files(const char *path) {
    return may_others(path, FILE_DELETE_CHILD);
}

static void close_listing(void *listing) {
    FindClose(listing);
}

const char *const *sg_list_folder(const char *path) {
    SG_LIST(const char *) names = {0};
    WIN32_FIND_DATAW file;
    HANDLE listing = FindFirstFileW(widen(sg_format("%s\\*", path)), &file);
    if (listing != INVALID_HANDLE_VALUE) {
        sg_defer(close_listing, listing);
        do
            SG_PUSH(sg_scratch(), names, narrow(file.cFileName));
        while (FindNextFileW(listing, &file));
    }
    SG_PUSH(sg_scratch(), names, NULL);
    return names.items;
}
