/* A stand-in for the course's GUI: gui.exe byte|message MOVE...
 * It hosts the named pipe, sends each move, and prints each message that it gets on a line.
 * Like the real GUI, it takes one read for one whole message. */

#include <stdio.h>
#include <string.h>
#include <windows.h>

static BOOL print_message(HANDLE pipe) {
    char message[1024];
    DWORD length = 0;
    if (!ReadFile(pipe, message, sizeof message, &length, NULL)) return FALSE;
    return length > 0 && message[length - 1] == '\0' && puts(message) >= 0;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    DWORD mode = strcmp(argv[1], "message") == 0 ? PIPE_TYPE_MESSAGE | PIPE_READMODE_MESSAGE : 0;
    const char *name = "\\\\.\\pipe\\chessPipe";
    HANDLE pipe = CreateNamedPipeA(name, PIPE_ACCESS_DUPLEX, mode, 1, 1024, 1024, 0, NULL);
    if (pipe == INVALID_HANDLE_VALUE) return 1;
    if (!ConnectNamedPipe(pipe, NULL) && GetLastError() != ERROR_PIPE_CONNECTED) return 1;
    if (!print_message(pipe)) return 1;
    for (int index = 2; index < argc; index++) {
        DWORD written = 0;
        if (!WriteFile(pipe, argv[index], (DWORD)strlen(argv[index]) + 1, &written, NULL)) return 1;
        if (!print_message(pipe)) return 1;
    }
    return 0;
}
