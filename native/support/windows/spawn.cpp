#include "support/windows/spawn.h"

#include "support/environment.h"
#include "support/error.h"
#include "support/quoting.h"
#include "support/text.h"

namespace testtrace {
namespace {

std::wstring environment_block(const std::vector<std::string>& edits) {
    auto variables = environment_with(edits);
    std::ranges::sort(variables, {},
                      [](const std::string& one) { return lower_case(one.substr(0, one.find('='))); });
    std::wstring block;
    for (const auto& variable : variables) {
        block.append(to_wide(variable)).push_back(0);
    }
    block.push_back(0);
    return block;
}

Descriptor inheritable(HANDLE stream) {
    HANDLE copy = nullptr;
    if (stream == nullptr) {
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        copy = ::CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                             &inherited, OPEN_EXISTING, 0, nullptr);
    } else {
        ::DuplicateHandle(::GetCurrentProcess(), stream, ::GetCurrentProcess(), &copy, 0, TRUE,
                          DUPLICATE_SAME_ACCESS);
    }
    return own(copy);
}

class Attributes {
public:
    Attributes() {
        constexpr DWORD most = 2;
        SIZE_T size = 0;
        ::InitializeProcThreadAttributeList(nullptr, most, 0, &size);
        storage_.resize(size);
        ::InitializeProcThreadAttributeList(list(), most, 0, &size);
    }
    Attributes(const Attributes&) = delete;
    Attributes& operator=(const Attributes&) = delete;
    ~Attributes() { ::DeleteProcThreadAttributeList(list()); }

    /// The handles must stay where they are.
    bool set(DWORD_PTR attribute, std::span<HANDLE> handles) {
        return ::UpdateProcThreadAttribute(list(), 0, attribute, handles.data(), handles.size_bytes(),
                                           nullptr, nullptr) != 0;
    }

    LPPROC_THREAD_ATTRIBUTE_LIST list() {
        return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage_.data());
    }

private:
    std::vector<std::byte> storage_;
};

}  // namespace

Pipe::Pipe() {
    constexpr DWORD capacity = 1 << 20;
    std::array<HANDLE, 2> ends{};
    if (::CreatePipe(ends.data(), &ends[1], nullptr, capacity) == 0) {
        throw_system_error("cannot make a pipe");
    }
    reader = own(ends[0]);
    writer = own(ends[1]);
}

bool Pipe::read_into(std::string& text) const {
    DWORD count = 0;
    if (::PeekNamedPipe(handle_of(reader), nullptr, 0, nullptr, &count, nullptr) == 0 || count == 0) {
        return false;
    }
    const auto size = text.size();
    text.resize(size + count);
    ::ReadFile(handle_of(reader), &text[size], count, &count, nullptr);
    text.resize(size + count);
    return count > 0;
}

Descriptor make_job(DWORD limits) {
    auto job = own(::CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION rules{};
    rules.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | limits;
    if (::SetInformationJobObject(handle_of(job), JobObjectExtendedLimitInformation, &rules, sizeof rules) ==
        0) {
        throw_system_error("cannot make a job object");
    }
    return job;
}

Descriptor spawn(std::vector<std::string> command, const ProcessOptions& options, Start start) {
    const auto what = "cannot start " + command.at(0);
    const auto file = find_program(command[0]).make_preferred();
    if (file.empty()) {
        throw Error(what, "it is not on the PATH");
    }
    command[0] = from_wide(file.native());
    auto line = to_wide(join_command_line(command));
    auto variables = environment_block(options.environment);
    const auto folder = Path(options.folder).make_preferred();

    std::array<Descriptor, 3> copies;
    std::ranges::transform(start.streams, copies.begin(), inheritable);
    std::ranges::transform(copies, start.streams.begin(),
                           [](const Descriptor& copy) { return handle_of(copy); });
    Attributes attributes;
    STARTUPINFOEXW setup{.StartupInfo = {.cb = sizeof setup,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = start.streams[0],
                                         .hStdOutput = start.streams[1],
                                         .hStdError = start.streams[2]},
                         .lpAttributeList = attributes.list()};
    PROCESS_INFORMATION started{};
    // Without the list, the program would also inherit the pipes that other threads are handing on.
    if (!attributes.set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, start.streams) ||
        (start.job != nullptr && !attributes.set(PROC_THREAD_ATTRIBUTE_JOB_LIST, {&start.job, 1})) ||
        ::CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE,
                         start.flags | EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT,
                         variables.data(), folder.empty() ? nullptr : folder.c_str(), &setup.StartupInfo,
                         &started) == 0) {
        throw_system_error(what);
    }
    ::CloseHandle(started.hThread);
    return own(started.hProcess);
}

std::optional<int> wait_for(const Descriptor& process, DWORD milliseconds) {
    if (::WaitForSingleObject(handle_of(process), milliseconds) == WAIT_TIMEOUT) {
        return std::nullopt;
    }
    DWORD code = EXIT_FAILURE;
    ::GetExitCodeProcess(handle_of(process), &code);
    return static_cast<int>(code);
}

}  // namespace testtrace
