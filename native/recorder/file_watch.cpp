#include "recorder/file_watch.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string_view>
#include <utility>

namespace testtrace {
namespace {

struct Import {
    std::string_view name;
    std::size_t path;  ///< Which argument it is.
};

constexpr auto imports = std::to_array<Import>({{"open", 0},
                                                {"open64", 0},
                                                {"opendir", 0},
                                                {"stat", 0},
                                                {"stat64", 0},
                                                {"lstat", 0},
                                                {"lstat64", 0},
                                                {"__xstat64", 1},
                                                {"__lxstat64", 1},
                                                {"readlink", 0},
                                                {"realpath", 0},
                                                {"access", 0}});

/// Each of them takes three integers or pointers at most, which are passed in registers.
using Function = long (*)(long, long, long);

FileWatch listener;
std::array<Function, imports.size()> originals;

template <std::size_t Index>
long watched(long first, long second, long third) {
    // Process.Start checks in this way that the program exists.
    if (imports[Index].name == "access" && static_cast<int>(second) == X_OK) {
        listener.on_process();
    } else if (const auto path = imports[Index].path == 0 ? first : second; path != 0) {
        listener.on_path(std::bit_cast<const char*>(path));
    }
    return originals[Index](first, second, third);
}

constexpr auto replacements = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array<Function, imports.size()>{watched<Index>...};
}
(std::make_index_sequence<imports.size()>());

template <typename Type>
Type* at(ElfW(Addr) address) {
    return std::bit_cast<Type*>(address);
}

/// Returns whether the library's `open` is watched now.
bool patch(const dl_phdr_info& library) {
    std::array<ElfW(Addr), DT_NUM> dynamic{};
    for (const auto& segment : std::span(library.dlpi_phdr, library.dlpi_phnum)) {
        for (const auto* entry = at<ElfW(Dyn)>(library.dlpi_addr + segment.p_vaddr);
             segment.p_type == PT_DYNAMIC && entry->d_tag != DT_NULL; ++entry) {
            if (entry->d_tag < DT_NUM) {
                dynamic.at(static_cast<std::size_t>(entry->d_tag)) = entry->d_un.d_ptr;
            }
        }
    }
    // glibc has made these addresses absolute, and musl has not.
    const auto address = [&](std::size_t tag) {
        return dynamic.at(tag) + (dynamic.at(tag) < library.dlpi_addr ? library.dlpi_addr : 0);
    };
    const auto page = static_cast<ElfW(Addr)>(::sysconf(_SC_PAGESIZE));
    bool opens = false;
    for (const auto& entry :
         std::span(at<ElfW(Rela)>(address(DT_JMPREL)), dynamic[DT_PLTRELSZ] / sizeof(ElfW(Rela)))) {
        const char* name = at<char>(address(DT_STRTAB)) +
                           at<ElfW(Sym)>(address(DT_SYMTAB))[ELF64_R_SYM(entry.r_info)].st_name;
        const auto index =
            static_cast<std::size_t>(std::ranges::find(imports, name, &Import::name) - imports.begin());
        if (index == imports.size()) {
            continue;
        }
        const auto slot = library.dlpi_addr + entry.r_offset;
        if (::mprotect(at<void>(slot / page * page), page, PROT_READ | PROT_WRITE) != 0) {
            return false;
        }
        // The library is linked to be bound at once, so the slot has its final value.
        originals.at(index) = *at<Function>(slot);
        *at<Function>(slot) = replacements.at(index);
        opens = opens || imports.at(index).name == "open" || imports.at(index).name == "open64";
    }
    return opens && ((dynamic[DT_FLAGS] & DF_BIND_NOW) != 0);
}

}  // namespace

bool watch_files(FileWatch watch) {
    listener = watch;
    const auto visit = [](dl_phdr_info* library, std::size_t /*size*/, void* /*data*/) {
        return std::string_view(library->dlpi_name).ends_with("/libSystem.Native.so") && patch(*library) ? 1
                                                                                                         : 0;
    };
    return ::dl_iterate_phdr(visit, nullptr) == 1;
}

}  // namespace testtrace
