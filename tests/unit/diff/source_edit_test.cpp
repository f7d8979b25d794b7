#include "diff/source_edit.h"

#include <doctest/doctest.h>

namespace testtrace {
namespace {

constexpr auto widens = "widens";

/// The first lines of the changed and added bodies, as `2 +5`.
std::string outcome(std::string_view source, const ChangedFile& file, bool with_documentation = false) try {
    std::string result;
    for (const auto& body : edited_bodies(source, file, with_documentation)) {
        if (body.kind != EditedBody::Moved) {
            result.append(result.empty() ? "" : " ").append(body.kind == EditedBody::Added ? "+" : "");
            result += std::to_string(body.start.line);
        }
    }
    return result;
} catch (const Error&) {
    return widens;
}

/// `«old»new»` marks an edit. The diff replaces the whole file, which must make no difference.
std::string edit(std::string_view marked, bool with_documentation = false) {
    std::string earlier;
    std::string current;
    for (bool more = true; more;) {
        const auto take = [&](std::string_view mark) {
            const auto part = marked.substr(0, marked.find(mark));
            more = part.size() < marked.size();
            marked.remove_prefix(part.size() + (more ? mark.size() : 0));
            return part;
        };
        const auto common = take("«");
        earlier.append(common).append(take("»"));
        current.append(common).append(take("»"));
    }
    Hunk hunk{1};
    for (const auto line : raw_lines(earlier)) {
        hunk.lines.push_back("-" + std::string(line));
    }
    for (const auto line : raw_lines(current)) {
        hunk.lines.push_back("+" + std::string(line));
    }
    return outcome(current, {.hunks = {hunk}}, with_documentation);
}

std::string member(const std::string& marked) {
    return edit("namespace N; class C {\n" + marked + "\nvoid Other() { }\n}");
}

TEST_CASE("source edit: a body is told from the declaration on its line") {
    for (const auto* code :
         {"int F() => «1»2»;", "int F() { «Log(); »»return 1; }", "int P { get => «1»2»; set { } }",
          "int P { get; set { «a»b»(); } }", "int P { get; } = «1»2»;", "(int A, int B) P => (1, «1»2»);",
          "static readonly Func<int, int, int> F = new Func<int, int, int>((a, b) => «a»b»);",
          "C(int a) : base(«a»0») { }", "C() : this(1) => «a»b»();",
          "T F<T>() where T : class, new() { «a»b»(); }",
          "public static bool operator ==(C a, C b) => «true»false»;", "int this[int i] => «1»2»;",
          "void F() { const int local = «1»2»; }", "record R(int A) { int F() => «1»2»; }",
          "extension(string s) { int F() => «1»2»; }", "int F() «=> 1;»{ return 2; }»"}) {
        CAPTURE(code);
        CHECK(member(code) == "2");
    }
}

TEST_CASE("source edit: whatever other code may depend on widens") {
    for (const auto* code : {"const int A = «1»2»;",
                             "enum E { A«», B» }",
                             "enum E { A = «1»2» }",
                             "int F(int a = «1»2») => a;",
                             "«override»new» int F() => 1;",
                             "[A(«1»2»)] void F() { }",
                             "«[SetUp] »»void F() { }",
                             "«void F() { }»»",
                             "«»int field;»",
                             "int a = 1, «b»c»;",
                             "int a = 1«», b = 2»;",
                             "int X «=»=>» 1;",
                             "int P { get; «set; »»}",
                             "(int A, int B) P { get; «set;»init;» }",
                             "int set { get; «set; »»}",
                             "class D : «A»B» { }",
                             "record R(int A) { const int B = «1»2»; }",
                             "class D<T>(int a) where T : class { const int B = «1»2»; }",
                             "extension<T>(T s) where T : new() { «static »»void F() { } }",
                             "record R() : Base(«1»2»);",
                             "«void A() { } void B() { }»void B() { } void A() { }»",
                             "void F() {«» } const int A = 1; void G() {» }",
                             "«»partial void F() { }»",
                             "«»[Conditional(\"A\")] void F(int a) { }»",
                             "«»~C() { }»",
                             "«»public static implicit operator int(C c) => 1;»",
                             "«»int P => 1;»",
                             "void F() {\n«»#nullable disable\n»}"}) {
        CAPTURE(code);
        CHECK(member(code) == widens);
    }
    CHECK(edit("using «A»B»;\nclass C { }") == widens);
    CHECK(edit("using X = «A»B»;\nclass C { }") == widens);
    CHECK(edit("«»#define A\n»class C { }") == widens);
    CHECK(edit("class C { }\n«class D { }»»") == widens);
    CHECK(edit("var limit = «1»2»;\nRun(limit);") == widens);
}

TEST_CASE("source edit: a new method is a change to that method") {
    CHECK(member("«»[Fact]\npublic void F()\n{\n}»") == "+4");
    CHECK(member("int F() => «1»G()»;\n«»int G() => 2;»") == "2 +3");
}

TEST_CASE("source edit: comments and layout between members change nothing") {
    CHECK(member("// «a»b»\n«»#region R\n#endregion\n»int«  » »F() => 1;").empty());
    CHECK(edit("/// «a»b»\nclass C { }").empty());
    CHECK(edit("/// «a»b»\nclass C { }", true) == widens);
    // [CallerArgumentExpression] sees the layout of a body.
    CHECK(member("void F() => G(a« »»+ b);") == "2");
}

TEST_CASE("source edit: brackets in literals and comments are not structure") {
    for (const std::string text :
         {R"("{")", R"('{')", R"('\'' + "{")", R"("\"{")", R"(@"\" + "{""")", R"($"{{ {(a ? "}" : "{")}")",
          R"($"{a:0 '} {{")", R"(""" "{" """)", R"($$"""{ {{"}"}} """)", "$@\"{a}\n{{\"", "1 /* { */",
          "1 // {\n", "$\"\" + \"{\""}) {
        CAPTURE(text);
        CHECK(member("object F() { return " + text + " + «1»2»; } const int A = 1;") == "2");
        CHECK(member("object F() { return " + text + "; } const int A = «1»2»;") == widens);
    }
}

TEST_CASE("source edit: text whose structure or lines are uncertain widens") {
    CHECK(member("void F() {\n#if A\n«a»b»();\n#else\nc();\n#endif\n}") == "2");
    CHECK(member("#if A\nvoid F() {\n#else\nvoid G() {\n#endif\n«a»b»(); } }") == widens);
    CHECK(member("#line 9\nint F() => «1»2»;") == widens);
    CHECK(member("int G() => 1;\rint F() => «1»2»;") == widens);
    CHECK(member("string F() => «\"\"»\"»;") == widens);
}

TEST_CASE("source edit: a diff must be of the current text") {
    const ChangedFile file{.hunks = {{2, {"-int F() => 1;", "+int F() => 2;"}}}};
    CHECK(outcome("\xEF\xBB\xBF"
                  "class C {\r\nint F() => 2;\r\n}",
                  file) == "2");
    CHECK(outcome("class C {\nint F() => 3;\n}", file) == widens);
    CHECK(outcome("class C { }", file) == widens);
}

TEST_CASE("source edit: listed lines must lie wholly in one body") {
    constexpr auto source = "class C {\nint F()\n{\n\nreturn 1;\n}\n\nint G() => 2;\n}";
    CHECK(outcome(source, {.ranges = {{5, 5}}}) == "3");
    CHECK(outcome(source, {.ranges = {{4, 4}, {3, 6}}}) == "3");
    for (const LineRange range : {LineRange{2, 5}, {7, 7}, {8, 8}, {5, 8}, {0, 0}, {10, 10}}) {
        CAPTURE(range.first);
        CHECK(outcome(source, {.ranges = {range}}) == widens);
    }
    CHECK(outcome(source, {}) == widens);
}

}  // namespace
}  // namespace testtrace
