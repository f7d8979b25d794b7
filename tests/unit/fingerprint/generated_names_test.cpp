#include "fingerprint/generated_names.h"

#include <doctest/doctest.h>

namespace testtrace {
namespace {

std::string file_local(char path_hash, const std::string& name) {
    return "<Price>F" + std::string(64, path_hash) + "__" + name;
}

TEST_CASE("generated names: ordinals, lines and path hashes do not count") {
    CHECK(stable_name("<Sum>b__3_0") == stable_name("<Sum>b__12_1"));
    CHECK(stable_name("<Sum>d__4") == stable_name("<Sum>d__5"));
    CHECK(stable_name("<Sum>g__Local|2_0") == stable_name("<Sum>g__Local|10_3"));
    CHECK(stable_name("<<Sum>b__1_0>d") == stable_name("<<Sum>b__2_0>d"));
    CHECK(stable_name("<>c__DisplayClass2_0") == stable_name("<>c__DisplayClass3_1"));
    CHECK(stable_name("<>f__AnonymousType0`2") == stable_name("<>f__AnonymousType7`2"));
    CHECK(stable_name("scaled@12") == stable_name("scaled@14-2"));
    CHECK(stable_name("VB$StateMachine_1_Load") == stable_name("VB$StateMachine_2_Load"));
    CHECK(stable_name(file_local('A', "Helper")) == stable_name(file_local('3', "Helper")));
}

TEST_CASE("generated names: what the user wrote counts") {
    CHECK(stable_name("<Sum1>b__3_0") != stable_name("<Sum2>b__3_0"));
    CHECK(stable_name("<Sum>g__Step1|2_0") != stable_name("<Sum>g__Step2|2_0"));
    CHECK(stable_name("<>f__AnonymousType0`1") != stable_name("<>f__AnonymousType0`2"));
    CHECK(stable_name("step1@12") != stable_name("step2@12"));
    CHECK(stable_name(file_local('A', "Helper1")) != stable_name(file_local('A', "Helper2")));
}

TEST_CASE("generated names: anonymous and file-local types are not plumbing") {
    CHECK(is_hidden("<>c__DisplayClass2_0"));
    CHECK(is_hidden("<Sum>d__4"));
    CHECK_FALSE(is_hidden("<>f__AnonymousType0`2"));
    CHECK_FALSE(is_hidden(file_local('A', "Helper")));
    CHECK_FALSE(is_hidden("Order"));
}

}  // namespace
}  // namespace testtrace
