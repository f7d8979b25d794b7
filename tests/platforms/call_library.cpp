// call_library LIBRARY [NAME VALUE]...
//
// Loads the shared library as the MSBuild task does, sends it one request, and prints the answer as lines.
#include <algorithm>
#include <iostream>

#include "api/testtrace.h"
#include "support/environment.h"
#include "support/terminal.h"

#ifdef _WIN32
#include "support/windows/win32.h"
#define LOAD(path) ::LoadLibraryW(path)
#define FIND ::GetProcAddress
#else
#include <dlfcn.h>
#define LOAD(path) ::dlopen(path, RTLD_NOW)
#define FIND ::dlsym
#endif

int main(int count, char** values) {
    testtrace::prepare_streams();
    const auto words = testtrace::program_arguments(count, values);
    auto* library = LOAD(testtrace::to_path(words.at(1)).c_str());
    if (library == nullptr) {
        std::cerr << words[1] << " does not load\n";
        return 1;
    }
    std::string request;
    for (const auto& word : std::span(words).subspan(2)) {
        request.append(word).push_back(0);
    }
    auto* execute = reinterpret_cast<void*>(FIND(library, "testtrace_execute"));
    reinterpret_cast<decltype(&testtrace_execute)>(execute)(
        nullptr, request.data(), request.size(), [](const char* fields, std::size_t size) {
            for (bool is_name = true; const char c : std::string_view(fields, size)) {
                std::cout << (c != 0 ? c : is_name ? '=' : '\n');
                is_name = is_name != (c == 0);
            }
        });
}
