#pragma once

namespace testtrace {

struct FileWatch {
    void (*on_path)(const char* path);
    void (*on_process)();
};

/// All of .NET's work with files goes through libSystem.Native. This points that library's imports of `open`,
/// `stat` and their like at functions that tell `watch` first. Returns whether it found them.
bool watch_files(FileWatch watch);

}  // namespace testtrace
