#include "support/terminal.h"

#include <fcntl.h>
#include <io.h>

#include <cstdlib>

#include "support/interruption.h"
#include "support/windows/win32.h"

namespace testtrace {
namespace {

HANDLE handle_of(std::FILE* stream) {
    return std::bit_cast<HANDLE>(::_get_osfhandle(::_fileno(stream)));
}

BOOL note_interruption(DWORD event) {
    is_interrupted = true;
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

}  // namespace

void prepare_streams() {
    // The console is the shell's too. Test processes follow its code page, and so write UTF-8 to our pipes.
    static const auto code_page = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { ::SetConsoleOutputCP(code_page); });
    ::_setmode(::_fileno(stdin), _O_BINARY);
    for (auto* stream : {stdout, stderr}) {
        ::_setmode(::_fileno(stream), _O_BINARY);
        if (DWORD mode = 0; ::GetConsoleMode(handle_of(stream), &mode) != 0) {
            ::SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
}

std::optional<std::size_t> terminal_columns(std::FILE* stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (::GetConsoleScreenBufferInfo(handle_of(stream), &screen) == 0) {
        return std::nullopt;
    }
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

Path file_behind(std::FILE* stream) {
    if (::GetFileType(handle_of(stream)) != FILE_TYPE_DISK) {
        return {};
    }
    std::wstring file(longest_text, 0);
    file.resize(::GetFinalPathNameByHandleW(handle_of(stream), file.data(), longest_text, 0));
    std::error_code unknown;
    return std::filesystem::canonical(file, unknown);
}

void catch_interruptions() {
    ::SetConsoleCtrlHandler(note_interruption, TRUE);
}

}  // namespace testtrace
