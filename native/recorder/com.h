// As much of COM and of the runtime's profiling interfaces (corprof.idl, cor.h) as the recorder needs.
#pragma once

#include <array>
#include <cstdint>

namespace testtrace::com {

using Result = std::int32_t;
inline constexpr Result ok = 0;
inline constexpr auto no_interface = static_cast<Result>(0x80004002);
/// From `Initialize`: go on without a profiler, and log nothing.
inline constexpr auto cancel_activation = static_cast<Result>(0x80131375);

struct Guid {
    std::uint32_t first;
    std::uint16_t second;
    std::uint16_t third;
    std::array<std::uint8_t, 8> rest;

    bool operator==(const Guid&) const = default;
};

inline constexpr Guid callback_2{
    0x8A8CC829, 0xCCF2, 0x49FE, {0xBB, 0xAE, 0x0F, 0x02, 0x22, 0x28, 0x07, 0x1A}};
inline constexpr Guid profiler_info{
    0x28B5557D, 0x3F3F, 0x48B4, {0x90, 0xB2, 0x5F, 0x9E, 0xEA, 0x2F, 0x6C, 0x48}};
inline constexpr Guid metadata_emit{
    0xBA3FEE4C, 0xECB9, 0x4E41, {0x83, 0xB7, 0x18, 0x3F, 0xA4, 0x1C, 0xD8, 0x59}};

// clang-format off
/// Places in the tables of methods.
enum Slot : std::uint8_t {
    QueryInterface = 0, Release = 2,
    CreateInstance = 3,                                                                          // IClassFactory
    Initialize = 3, ModuleLoadFinished = 14, JitCompilationStarted = 23,                         // ICorProfilerCallback
    JitCachedFunctionSearchStarted = 25, JitInlining = 28, CallbackCount = 80,
    GetFunctionInfo = 15, SetEventMask = 16, GetModuleInfo = 20, GetModuleMetaData = 21,         // ICorProfilerInfo
    GetIlFunctionBody = 22, GetIlFunctionBodyAllocator = 23, SetIlFunctionBody = 24, SetIlInstrumentedCodeMap = 29,
    Alloc = 3,                                                                                   // IMethodMalloc
    GetTokenFromSig = 23,                                                                        // IMetaDataEmit
};
// clang-format on

inline constexpr std::uint32_t module_loads = 0x4;
inline constexpr std::uint32_t compilations = 0x20;
inline constexpr std::uint32_t cache_searches = 0x20000;

using Method = void (*)();

struct Object {
    const Method* table;

    template <typename Returned = Result, typename... Arguments>
    Returned call(Slot slot, Arguments... arguments) {
        return reinterpret_cast<Returned (*)(Object*, Arguments...)>(table[slot])(this, arguments...);
    }
};

/// COR_IL_MAP
struct MappedOffset {
    std::uint32_t before;
    std::uint32_t after;
    std::int32_t is_accurate;
};

}  // namespace testtrace::com
