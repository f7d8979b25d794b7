// The query language of xUnit v3: `/assembly/namespace/class/method`. A test runs if any query matches it.
//
// xUnit compares each test with every --filter-not-method, which for thousands of tests costs more than
// running them. Queries say the same as a tree, so that a test meets only the names along its own path:
//
//     /*/(!Shop)                   any other namespace
//     /*/Shop/(!Cart)&(!Tax)       any other class of this namespace
//     /*/Shop/Cart/(!Add)&(!Sum)   any other method of this class
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frameworks/test_name.h"

namespace testtrace {

/// Queries that together match every test but these.
/// None if a test is in no namespace, which no query can say.
std::vector<std::string> xunit_queries_without(std::span<const TestName> tests);

}  // namespace testtrace
