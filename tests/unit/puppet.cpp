// The program that the tests of processes start. It does as its arguments say.
#include "puppet.h"

#include <cstdlib>
#include <iostream>
#include <thread>

#include "support/process.h"
#include "support/terminal.h"

namespace testtrace {
namespace {

int play(const std::vector<std::string>& part) {
    prepare_streams();
    const auto& name = part.at(1);
    const std::vector words(part.begin() + 2, part.end());
    if (name == "echo") {
        for (const auto& word : words) {
            std::cout << '[' << word << ']';
        }
    } else if (name == "variables") {
        for (const auto& word : words) {
            std::cout << '[' << environment_variable(word).value_or("unset") << ']';
        }
    } else if (name == "folder") {
        std::cout << to_text(std::filesystem::current_path().filename());
    } else if (name == "flood") {
        const std::string flood(std::stoul(words.at(0)), '\n');
        std::cerr << flood;
        std::cout << flood;
    } else if (name == "exit") {
        return std::stoi(words.at(0));
    } else if (name == "lock") {
        const FolderLock lock(to_path(words.at(0)));
        std::cout << own_process_id() << std::endl;  // NOLINT(performance-avoid-endl): somebody waits for it.
        std::this_thread::sleep_for(std::chrono::minutes(2));
    } else if (name == "become") {
        become(puppet(words), {.environment = {"PUPPET_ROLE=understudy"}});
    } else if (name == "start") {
        return run_process(puppet(words)).status;
    } else {
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

}  // namespace
}  // namespace testtrace

int main(int count, char** values) {
    return testtrace::play(testtrace::program_arguments(count, values));
}
