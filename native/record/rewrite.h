// Putting probes into a method's IL. They call fixed addresses, so the assembly needs no new reference.
//
//     any method    if (cell == 0) hit(number); ...
//     a call        begin(account); call; end(account)
//     a root        window = enter(account, kind); try { ... } finally { exit(window, result); }
#pragma once

#include <functional>

#include "image/il.h"
#include "record/probes.h"

namespace testtrace {

struct ProbeTargets {
    const std::uint8_t* cells;  ///< One for each method. A hit is of no interest while its cell is set.
    using Call = void (*)(std::uint32_t);
    Call hit;
    Call begin;
    Call end;
    Call complete;
    // These hold the addresses, which the managed hook fills in later.
    const void* enter;
    const void* exit;

    /// The token of a stand-alone signature in the module that is being rewritten.
    std::function<Token(std::string_view)> signature;
};

struct Rewritten {
    std::string body;  ///< With its header and its exception clauses.
    /// The old and the new offset of each instruction, by which stack traces keep their lines.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> offsets;
};

/// `probes` are those of this method, which must have IL.
Rewritten rewrite(const Assembly& assembly, MethodDef method, MethodNumber number,
                  std::span<const Probe> probes, const ProbeTargets& targets);

}  // namespace testtrace
